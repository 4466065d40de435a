// The extension's entry. It wakes for files that may be ours, but starts the server only for one that is.
import * as vscode from "vscode";
import { type ClientContext, createContext, isOurs } from "./context";
import { FEATURES } from "./features";

let context: ClientContext | undefined;

export function activate(extension: vscode.ExtensionContext): void {
  const created = createContext(extension);
  context = created;
  for (const register of FEATURES) register(created);
  const startFor = (document: vscode.TextDocument): void => {
    if (isOurs(document)) void created.start();
  };
  created.own(vscode.workspace.onDidOpenTextDocument(startFor));
  vscode.workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  if (context?.client.isRunning()) await context.client.stop();
}
