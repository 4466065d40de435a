// The shell of a webview's page: it may load the extension's style sheets and one script, and nothing else.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { ClientContext } from "./context";

/** Markup and paths in the extension. None of it may be the user's text. */
export interface Page {
  readonly title: string;
  readonly script: string;
  readonly styleSheets: readonly string[];
  /** With its opening tag, and without its closing one. */
  readonly body: string;
}

export function showPage({ extension }: ClientContext, panel: vscode.WebviewPanel, page: Page): void {
  const { webview } = panel;
  const inExtension = (file: string): vscode.Uri => vscode.Uri.joinPath(extension.extensionUri, file);
  const urlOf = (file: string): string => webview.asWebviewUri(inExtension(file)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  panel.iconPath = inExtension("client/media/icon.png");
  webview.options = { enableScripts: true, localResourceRoots: ["dist", "client/media"].map(inExtension) };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${page.title}</title>
  ${page.styleSheets.map((file) => `<link rel="stylesheet" href="${urlOf(file)}">`).join("\n  ")}
</head>
${page.body}
  <script nonce="${nonce}" src="${urlOf(page.script)}"></script>
</body>
</html>`;
}
