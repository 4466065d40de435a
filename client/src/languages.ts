// Gives our languages to files that share an extension with others. The manifest cannot: it would take all of them.
import path from "node:path";
import * as vscode from "vscode";
import { claimedLanguage, isSharedName } from "./claims";
import { type ClientContext, isOurs } from "./context";

const OPENING = new vscode.Range(0, 0, 200, 0);
const OPENING_LENGTH = 10_000;

export function registerLanguageClaims({ own }: ClientContext): void {
  // A document is claimed once, so that a language which the user picks afterwards stays.
  const settled = new WeakSet<vscode.TextDocument>();
  const consider = (document: vscode.TextDocument): void => {
    const name = path.posix.basename(document.uri.path);
    if (settled.has(document) || !isSharedName(name)) return;
    const opening = document.getText(OPENING).slice(0, OPENING_LENGTH);
    if (opening.trim() === "") return;
    settled.add(document);
    const language = claimedLanguage(name, opening);
    if (language && !isOurs(document) && !isAssociated(document)) {
      void vscode.languages.setTextDocumentLanguage(document, language);
    }
  };
  own(
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidChangeTextDocument(({ document }) => consider(document)),
  );
  vscode.workspace.textDocuments.forEach(consider);
}

/** Whether the user's `files.associations` names the file. There, a pattern without a slash is for the name alone. */
function isAssociated(document: vscode.TextDocument): boolean {
  const associations = vscode.workspace.getConfiguration("files", document).get<object>("associations", {});
  return Object.keys(associations).some(
    (glob) => vscode.languages.match({ pattern: glob.includes("/") ? glob : `**/${glob}` }, document) > 0,
  );
}
