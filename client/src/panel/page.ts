// The tree panel's page, before client/webview fills it. It holds none of the user's text.
import { randomUUID } from "node:crypto";

const SCRIPT = "dist/webview.js";
const STYLE_SHEETS = ["client/media/drawing.css", "client/media/panel.css"];

/** `urlOf` takes a path in the extension, and `source` is what a security policy calls the origin of such URLs. */
export function pageHtml(urlOf: (file: string) => string, source: string): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${source}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Tree</title>
  ${STYLE_SHEETS.map((file) => `<link rel="stylesheet" href="${urlOf(file)}">`).join("\n  ")}
</head>
<body class="loading">
  <p id="empty">Put the cursor in a tree, or in its annotation.</p>
  <main id="scene">
    <header id="heading"></header>
    <div id="tree" role="tree" aria-orientation="horizontal" aria-describedby="hints" tabindex="0"><div id="sheet" role="none"></div></div>
    <div id="message" aria-hidden="true"></div>
    <div id="status"><p id="selection"></p><div id="tools" role="group" aria-label="View"></div></div>
    <section id="sentence" aria-label="Sentence" tabindex="0"><ul id="warnings"></ul><div id="rows"></div></section>
    <aside id="roleset" aria-label="Roleset" tabindex="0"></aside>
    <footer id="hints"></footer>
  </main>
  <dialog id="keys" aria-label="Keys"></dialog>
  <div id="announcer" role="log" aria-live="polite"></div>
  <script nonce="${nonce}" src="${urlOf(SCRIPT)}"></script>
</body>
</html>`;
}
