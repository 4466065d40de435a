// The one place that knows the annotator's cursor, runs actions there in order, and says what state they leave.
import * as vscode from "vscode";
import type { Cursor } from "../../server/src/protocol";
import {
  type Action,
  ActionRequest,
  FillingNotification,
  type Outcome,
  StateNotification,
  StateRequest,
  type WorkbenchState,
} from "../../server/src/protocol/workbench";
import { type ClientContext, isOurs, openDocument } from "./context";

export interface WorkbenchView extends WorkbenchState {
  /** The URIs of those `files` that have unsaved changes. */
  readonly unsaved: readonly string[];
}

/** An action, or a way to ask the user for one once the actions before it are done. */
export type Intent = Action | ((view: WorkbenchView, cursor: Cursor) => Promise<Action | undefined>);

const workbenches = new WeakMap<ClientContext, Workbench>();

export function workbenchOf(context: ClientContext): Workbench {
  const workbench = workbenches.get(context) ?? new Workbench(context);
  workbenches.set(context, workbench);
  return workbench;
}

export class Workbench {
  /** That of the last of our editors to have been active. It stays while a panel has the keyboard. */
  cursor: Cursor | undefined;
  view: WorkbenchView | undefined;
  private readonly changes = new vscode.EventEmitter<WorkbenchView | undefined>();
  private readonly outcomes = new vscode.EventEmitter<Outcome>();
  readonly onChange = this.changes.event;
  readonly onOutcome = this.outcomes.event;
  private acting: Promise<unknown> = Promise.resolve();
  private updating: Promise<void> | undefined;
  private isOutdated = false;
  /** How many of the cursors that actions have set the editor has yet to confirm. */
  private unconfirmed = 0;

  constructor(private readonly context: ClientContext) {
    context.own(
      this.changes,
      this.outcomes,
      context.onRefresh(() => this.update()),
      context.client.onNotification(StateNotification, () => this.update()),
      vscode.window.onDidChangeActiveTextEditor(() => this.follow()),
      vscode.window.onDidChangeTextEditorSelection(() => this.follow()),
      // Deferred, so that the language client has seen the change too.
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => this.concerns(document) && queueMicrotask(() => this.update()),
      ),
      vscode.workspace.onDidSaveTextDocument((document) => this.concerns(document) && this.update()),
      vscode.workspace.onDidCloseTextDocument((document) => this.concerns(document) && this.update()),
    );
    this.follow();
  }

  /** Each action starts from where the one before left the cursor, however fast the keys come. */
  act(intent: Intent): Promise<Outcome | undefined> {
    const done = this.acting.then(() => this.run(intent));
    this.acting = done.catch(() => {});
    return done;
  }

  /** Puts the cursor there. The keyboard stays with a panel that has it. */
  async goTo(cursor: Cursor): Promise<void> {
    const { activeTextEditor: active, visibleTextEditors: visible } = vscode.window;
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(cursor.uri));
    const { client } = this.context;
    const position = client.protocol2CodeConverter.asPosition(cursor.position);
    const selection = new vscode.Selection(position, position);
    const shows = (uri: string | undefined): vscode.TextEditor | undefined =>
      [...(active ? [active] : []), ...visible].find((own) => uri && own.document === openDocument(uri));
    let editor = shows(cursor.uri);
    if (active ? editor !== active : !editor && cursor.uri !== this.cursor?.uri) {
      const { viewColumn = vscode.ViewColumn.One } = editor ?? shows(this.cursor?.uri) ?? active ?? {};
      editor = await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus: !active });
    }
    this.cursor = cursor;
    if (!editor) return;
    editor.selection = selection;
    editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    // Until the editor has answered, it still reports earlier cursors, and the next action must not start from those.
    this.unconfirmed++;
    void vscode.commands.executeCommand("noop").then(() => {
      this.unconfirmed--;
      this.follow();
    });
  }

  private follow(): void {
    const editor = vscode.window.activeTextEditor;
    if (this.unconfirmed > 0 || !editor || !isOurs(editor.document)) return;
    this.cursor = this.context.cursorOf(editor);
    void this.update();
  }

  /** One question at a time, so that a held key never builds a queue. Resolves when `view` is current. */
  update(): Promise<void> {
    this.isOutdated = true;
    this.updating ??= this.ask();
    return this.updating;
  }

  private async ask(): Promise<void> {
    while (this.isOutdated) {
      this.isOutdated = false;
      const state = await (this.cursor && this.context.request(StateRequest, this.cursor));
      const unsaved = state?.files.filter((uri) => openDocument(uri)?.isDirty) ?? [];
      this.view = state ? { ...state, unsaved } : undefined;
      this.changes.fire(this.view);
    }
    this.updating = undefined;
  }

  private concerns(document: vscode.TextDocument): boolean {
    return isOurs(document) || (this.view?.files.some((uri) => openDocument(uri) === document) ?? false);
  }

  private async send(cursor: Cursor, action: Action): Promise<Outcome | null> {
    const cancelling = new vscode.CancellationTokenSource();
    const answer = this.context.request(ActionRequest, { cursor, action }, cancelling.token);
    let report: ((percentage: number) => void) | undefined;
    // The progress shows only once the work has begun, which may be after a question.
    const listener = this.context.client.onNotification(FillingNotification, ({ percentage }) => {
      if (report) return report(percentage);
      const options = {
        location: vscode.ProgressLocation.Notification,
        title: "Labelling the file",
        cancellable: true,
      };
      void vscode.window.withProgress(options, (progress, token) => {
        let shown = 0;
        report = (next) => {
          progress.report({ increment: next - shown });
          shown = next;
        };
        token.onCancellationRequested(() => cancelling.cancel());
        return answer;
      });
    });
    return answer.finally(() => vscode.Disposable.from(listener, cancelling).dispose());
  }

  private async run(intent: Intent): Promise<Outcome | undefined> {
    if (!this.cursor) return undefined;
    await this.context.start();
    const { cursor } = this;
    if (typeof intent === "function") await this.update();
    const action = typeof intent === "function" ? this.view && (await intent(this.view, cursor)) : intent;
    const outcome = action && (await this.send(cursor, action));
    if (!outcome) return undefined;
    if (outcome.cursor) await this.goTo(outcome.cursor);
    this.outcomes.fire(outcome);
    void this.update();
    return outcome;
  }
}
