// Hosts the tree panel's page: shows it the workbench's state, and passes its keys on as the workbench's actions.
import path from "node:path";
import * as vscode from "vscode";
import { type Drawing, DrawingRequest, type Folds, type Room, type Subject } from "../../../server/src/protocol/panel";
import { type Action, type Outcome, ROLE_KEYS } from "../../../server/src/protocol/workbench";
import type { ClientContext } from "../context";
import { showPage } from "../page";
import { type Workbench, workbenchOf } from "../workbench";
import { History, showTrees } from "./history";
import { type Memento, PANEL_COMMANDS, type Place, type Scene, type ToExtension, type ToPage } from "./messages";
import { TREE_PAGE } from "./page";

/** The sentence of the workbench's view, if it has one. */
export function subjectOf({ view, cursor }: Workbench, folds: Folds | undefined): Subject | undefined {
  if (!view?.sentence || !cursor) return undefined;
  const { selected, focus } = view.sentence;
  // The cursor may be ahead of the view. But from annotation it is the only way to trees that are not open.
  const position = cursor.uri === view.trees ? selected.range.start : cursor.position;
  return { cursor: { uri: cursor.uri, position }, focus, folds };
}

function fileName(uri: string): string {
  return path.posix.basename(vscode.Uri.parse(uri).path);
}

export class TreePanel {
  folds: Folds | undefined;
  private readonly workbench: Workbench;
  private readonly history: History;
  /** Absent until the page has loaded, and once the panel is closed. */
  private room: Room | undefined;
  private drawing: Drawing | undefined;
  private drawn: Promise<void> = Promise.resolve();
  private isWaiting = false;

  constructor(
    private readonly context: ClientContext,
    readonly panel: vscode.WebviewPanel,
  ) {
    this.workbench = workbenchOf(context);
    this.history = new History(this.workbench);
    showPage(context, panel, TREE_PAGE);
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: ToExtension) => this.receive(message)),
      this.workbench.onChange(() => this.redraw()),
      vscode.workspace.onDidChangeTextDocument((change) => this.history.note(change)),
      panel.onDidChangeViewState(() => this.redraw()),
    );
    panel.onDidDispose(() => {
      this.room = undefined;
      listeners.dispose();
    });
  }

  /** VS Code restores the text's cursor, but the server has forgotten the focus. */
  restore(memento: Memento): void {
    const { workbench } = this;
    this.folds = memento.folds;
    if (workbench.cursor && JSON.stringify(workbench.cursor) !== JSON.stringify(memento.cursor)) return;
    workbench.cursor = memento.cursor;
    const refocus = async (): Promise<void> => {
      await workbench.goTo(memento.cursor);
      // An action waits for the model, which knows the predicates.
      await workbench.act(async ({ sentence }) => sentence && { kind: "select", node: sentence.selected.node });
      await this.returnTo(async () => memento);
      await workbench.update();
    };
    // A drawing before then would drop the folds. If the file has gone, the panel is left empty.
    this.drawn = refocus().catch(() => {});
  }

  /** All three steps join the queue of actions at once, so that no later key comes between them. */
  private returnTo(find: () => Promise<Place | undefined>): Promise<unknown> {
    let place: Place | undefined;
    this.inTurn(async () => {
      place = await find();
      if (place) await this.workbench.goTo(place.cursor);
    });
    let node: number | undefined;
    void this.workbench.act(async ({ sentence }) => {
      const predicate = sentence?.predicates.find(({ word }) => word === place?.focus && word !== sentence.focus);
      node = predicate && sentence?.selected.node;
      return predicate && { kind: "focus", word: predicate.word };
    });
    return this.workbench.act(async () => (node === undefined ? undefined : { kind: "select", node }));
  }

  private async act(action: Action): Promise<void> {
    const outcome = await this.workbench.act(action);
    // The tree itself shows, and tells a screen reader, where the selection has gone.
    const isEvident = outcome?.cursor && ["move", "select", "focus"].includes(action.kind);
    this.report(isEvident ? {} : outcome);
  }

  private report(outcome: Outcome | undefined): void {
    if (outcome) this.post({ kind: "outcome", outcome });
  }

  /** Runs after the actions before it, and before those after it. */
  private inTurn(job: () => Promise<void>): void {
    void this.workbench.act(() => job().then(() => undefined));
  }

  private receive(message: ToExtension): unknown {
    const { workbench, panel } = this;
    switch (message.kind) {
      case "room":
        this.room = message.room;
        return this.redraw();
      case "act":
        return this.act(message.action);
      case "roleKey":
        return Object.hasOwn(ROLE_KEYS, message.key) && this.act({ kind: "setRole", role: ROLE_KEYS[message.key] });
      case "command":
        return (
          PANEL_COMMANDS.includes(message.command) &&
          vscode.commands
            .executeCommand<Outcome | undefined>(`rolecall.${message.command}`)
            .then((outcome) => this.report(outcome))
        );
      case "undo":
      case "redo": {
        const { kind } = message;
        return this.returnTo(async () => {
          const place = workbench.view && (await this.history.travel(kind, workbench.view.trees, panel));
          this.report({ message: place && (kind === "undo" ? "Undone." : "Redone.") });
          return place;
        });
      }
      case "showText":
        return workbench.cursor && showTrees(workbench.cursor.uri, panel, false);
      case "fold":
        return this.refold(({ folds, folded }) => {
          const node = message.node ?? workbench.view?.sentence?.selected.node ?? 0;
          return { ...folds, byUser: { ...folds.byUser, [node]: !folded.includes(node) } };
        });
      case "unfoldAll":
        return this.refold(({ folds, phrases }) => ({ ...folds, byUser: {}, visited: phrases }));
      case "foldToFit":
        return this.refold(() => undefined);
    }
  }

  private refold(change: (drawing: Drawing) => Folds | undefined): void {
    this.inTurn(async () => {
      await this.redraw();
      if (this.drawing) this.folds = change(this.drawing);
      await this.redraw();
    });
  }

  /** One drawing at a time and at most one waiting, so that a held key never builds a queue. */
  private redraw(): Promise<void> {
    if (this.isWaiting) return this.drawn;
    this.isWaiting = true;
    this.drawn = this.drawn.then(async () => {
      this.isWaiting = false;
      if (this.room && this.panel.visible) this.post({ kind: "show", scene: await this.scene(this.room) });
    });
    return this.drawn;
  }

  private async scene(room: Room): Promise<Scene | undefined> {
    const { view, cursor } = this.workbench;
    const { folds } = this;
    const subject = subjectOf(this.workbench, folds);
    if (!view?.sentence || !cursor || !subject) return undefined;
    const { sentence, progress, blind } = view;
    const drawing = await this.context.request(DrawingRequest, {
      ...subject,
      selected: sentence.selected.node,
      room,
    });
    this.drawing = drawing ?? undefined;
    if (!drawing) return undefined;
    if (this.folds === folds) this.folds = drawing.folds;
    const memento = { cursor, focus: sentence.focus, folds: drawing.folds };
    return {
      file: fileName(view.trees),
      sentence,
      drawing,
      progress,
      unsaved: view.unsaved.map(fileName),
      blind,
      memento,
    };
  }

  private post(message: ToPage): void {
    if (this.room) void this.panel.webview.postMessage(message);
  }
}
