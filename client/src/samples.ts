// Opens a copy of the bundled samples, which can be labelled and saved without changing the extension.
import { cp } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import type { ClientContext } from "./context";

export function registerSamples({ command, extension }: ClientContext): void {
  command("rolecall.openSample", async () => {
    const folder = path.join(extension.globalStorageUri.fsPath, "samples");
    await cp(extension.asAbsolutePath("client/media/samples"), folder, { recursive: true, force: false });
    await vscode.window.showTextDocument(vscode.Uri.file(path.join(folder, "harbour.mrg")));
  });
}
