// Undo and redo from the panel, which go back to the predicate that they change.
import * as vscode from "vscode";
import { openDocument } from "../context";
import type { Workbench } from "../workbench";
import type { Place } from "./messages";

const GROUPS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

function focusGroup(column: vscode.ViewColumn | undefined): string {
  return `workbench.action.focus${GROUPS[(column ?? 1) - 1] ?? "Last"}EditorGroup`;
}

export class History {
  /** For each companion, where the user was at each of its edits. */
  private readonly places = new WeakMap<vscode.TextDocument, { done: Place[]; undone: Place[] }>();
  private travelledTo: Place | undefined;

  constructor(private readonly workbench: Workbench) {}

  note({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    const { view, cursor } = this.workbench;
    if (contentChanges.length === 0 || !cursor || !view?.files.some((uri) => openDocument(uri) === document)) return;
    const { done, undone } = this.places.get(document) ?? { done: [], undone: [] };
    this.places.set(document, { done, undone });
    if (reason === undefined) {
      done.push({ cursor, focus: view.sentence?.focus });
      undone.length = 0;
      return;
    }
    const [from, to] = reason === vscode.TextDocumentChangeReason.Undo ? [done, undone] : [undone, done];
    this.travelledTo = from.pop();
    if (this.travelledTo) to.push(this.travelledTo);
  }

  /** Every labelling edit is on the trees' undo stack. Gives the place of the edit, if it is known. */
  async travel(command: "undo" | "redo", trees: string, panel: vscode.WebviewPanel): Promise<Place | undefined> {
    const { viewColumn } = await showTrees(trees, panel, true);
    this.travelledTo = undefined;
    // VS Code undoes only in the editor that has the keyboard. Run as one, these leave no time to type into the text.
    const commands = [focusGroup(viewColumn), command, focusGroup(panel.viewColumn)];
    await vscode.commands.executeCommand("runCommands", { commands });
    return this.travelledTo;
  }
}

/** Shows a document where it is already, but never in place of the panel if the panel is to keep the keyboard. */
export function showTrees(
  uri: string,
  panel: vscode.WebviewPanel,
  preserveFocus: boolean,
): Thenable<vscode.TextEditor> {
  const target = vscode.Uri.parse(uri);
  const holder = vscode.window.tabGroups.all.find(
    ({ tabs, viewColumn }) =>
      !(preserveFocus && viewColumn === panel.viewColumn) &&
      tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === target.toString()),
  );
  const other = panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  return vscode.window.showTextDocument(target, { viewColumn: holder?.viewColumn ?? other, preserveFocus });
}
