// The tree panel's page, before client/webview fills it.
import type { Page } from "../page";

export const TREE_PAGE: Page = {
  title: "Tree",
  script: "dist/webview.js",
  styleSheets: ["client/media/drawing.css", "client/media/panel.css"],
  body: `<body class="loading">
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
  <div id="announcer" role="log" aria-live="polite"></div>`,
};
