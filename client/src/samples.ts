// Opens a copy of the bundled samples, which can be labelled and saved without changing the extension.
import { cp } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import type { ClientContext } from "./context";

export function registerSamples({ command, extension }: ClientContext): void {
  command("rolecall.openSample", async () => {
    const folder = path.join(extension.globalStorageUri.fsPath, "samples");
    await cp(extension.asAbsolutePath("client/media/samples"), folder, { recursive: true, force: false });
    // The walkthrough, which is no text editor, must stay in view.
    const isBeside = !vscode.window.activeTextEditor && vscode.window.tabGroups.activeTabGroup.activeTab !== undefined;
    const viewColumn = isBeside ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const sample = vscode.Uri.file(path.join(folder, "harbour.mrg"));
    await vscode.window.showTextDocument(sample, { viewColumn, preview: false });
  });
}
