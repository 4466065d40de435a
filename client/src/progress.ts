// Shows how the work stands: progress and unsaved files in the status bar, each action's outcome, and the selected node.
import path from "node:path";
import * as vscode from "vscode";
import { type ClientContext, isOurs, openDocument } from "./context";
import { withoutIcons } from "./status";
import { type WorkbenchView, workbenchOf } from "./workbench";

const MESSAGE_MS = 6_000;

export function registerProgress(context: ClientContext): void {
  const workbench = workbenchOf(context);
  const progress = createItem("progress", "Rolecall Progress", "rolecall.nextUnlabelled", 3);
  const unsaved = createItem("unsaved", "Rolecall Unsaved Annotation", "rolecall.save", 2);
  const blind = createItem("blind", "Rolecall Blind Mode", "rolecall.toggleBlind", 1);
  const outline = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.selectionHighlightBackground"),
    outline: "1px dotted",
    outlineColor: new vscode.ThemeColor("focusBorder"),
  });
  let message: vscode.Disposable | undefined;
  /** The node is outlined only where an action put the cursor, and so never while the text is being typed. */
  let arrival: string | undefined;

  function show(): void {
    const active = vscode.window.activeTextEditor;
    const view = active && !isOurs(active.document) ? undefined : workbench.view;
    const names = view?.unsaved.map((uri) => path.posix.basename(vscode.Uri.parse(uri).path)).join(", ");
    setItem(progress, view && describeProgress(view), "Predicates done. Click to go to the next unlabelled one.");
    setItem(unsaved, names && `$(circle-filled) ${withoutIcons(names)} unsaved`, "Click to save.");
    setItem(blind, view?.blind ? "$(eye-closed) Blind" : undefined, "Suggestions are hidden. Click to show them.");
    const range = arrival === JSON.stringify(workbench.cursor) ? view?.sentence?.selected.range : undefined;
    for (const editor of vscode.window.visibleTextEditors) {
      const isShown = view && range && editor.document === openDocument(view.trees);
      editor.setDecorations(outline, isShown ? [context.client.protocol2CodeConverter.asRange(range)] : []);
    }
  }

  context.own(
    progress,
    unsaved,
    blind,
    outline,
    workbench.onChange(show),
    vscode.window.onDidChangeActiveTextEditor(show),
    workbench.onOutcome((outcome) => {
      if (outcome.cursor) arrival = JSON.stringify(outcome.cursor);
      message?.dispose();
      // A refusal has a notification of its own.
      if (!outcome.message || outcome.refused) return;
      message = vscode.window.setStatusBarMessage(withoutIcons(outcome.message), MESSAGE_MS);
    }),
  );
}

function describeProgress({ progress }: WorkbenchView): string | undefined {
  if (!progress || progress.total === 0) return undefined;
  const { title, done, total, marked } = progress;
  const text = `${withoutIcons(title)} ${done}/${total}${marked > 0 ? `, ${marked} marked` : ""}`;
  return `$(${done === total ? "pass" : "checklist"}) ${text}`;
}

function createItem(id: string, name: string, command: string, priority: number): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Left, priority);
  return Object.assign(item, { name, command });
}

function setItem(item: vscode.StatusBarItem, text: string | undefined, tooltip: string): void {
  if (!text) item.hide();
  else Object.assign(item, { text, tooltip }).show();
}
