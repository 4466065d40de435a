// The tree panel in a real editor: selection both ways, labelling by keys, undo, reload, themes and exports.
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";
import { sample } from "../harness/samples";

const HARBOUR = sample("harbour.mrg");

function node(editor: Editor, name: string | RegExp): Locator {
  return editor.webview().getByRole("treeitem", { name, exact: true });
}

function expectText(editor: Editor, selector: string, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match(await editor.webview().locator(selector).innerText(), pattern), 30_000);
}

/** Waits for the node that a screen reader is told of, and for the keyboard to be with the tree. */
function expectSelected(editor: Editor, pattern: RegExp, hasKeyboard = true): Promise<void> {
  return eventually(async () => {
    const tree = editor.webview().getByRole("tree");
    const selected = tree.locator(`#${await tree.getAttribute("aria-activedescendant")}[aria-selected="true"]`);
    assert.match((await selected.getAttribute("aria-label", { timeout: 2_000 })) ?? "", pattern);
    assert.equal(await tree.evaluate((own) => document.hasFocus() && document.activeElement === own), hasKeyboard);
  }, 30_000);
}

async function showTree(editor: Editor, file: string, word: string): Promise<void> {
  await editor.open(file);
  await editor.keys("Control+B");
  await editor.cursor(word);
  await editor.page.getByRole("button", { name: /^Show Tree/ }).click();
  await expectSelected(editor, new RegExp(`V, ${word}$`));
}

export async function selectsLabelsUndoesAndReloads(editor: Editor): Promise<void> {
  await editor.workspace({ "harbour.mrg": HARBOUR });
  await showTree(editor, "harbour.mrg", "bought");
  await expectText(editor, "#announcer", /buy\.01, suggested\. ARG0, The baker/);

  await node(editor, /^NP-TMP/).click();
  await expectSelected(editor, /^NP-TMP, suggested ARGM-TMP/);
  await editor.keys("Escape");
  await editor.status("editor.selection").filter({ hasText: "Ln 6, Col 10" }).waitFor();
  await editor.cursor("baker");
  await expectSelected(editor, /^NN, baker/, false);
  await editor.keys("Control+K", "v");
  await expectSelected(editor, /^NN, baker/);

  // Without a pause: each key must act where the one before left the selection.
  await editor.keys("ArrowUp", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowRight", "3", "ArrowRight", "l");
  await expectSelected(editor, /^NP-TMP, ARGM-LOC/);
  await node(editor, /^PP-CLR, ARG3/).waitFor();
  await expectText(editor, "#heading", /unsaved/);
  await editor.keys("Delete");
  await expectSelected(editor, /^NP-TMP, last/);
  await editor.keys("Control+Z");
  await expectSelected(editor, /^NP-TMP, ARGM-LOC/);
  await editor.keys("Control+Y");
  await expectSelected(editor, /^NP-TMP, last/);
  await editor.keys("Space");
  await editor.pick("ARGM-MNR");
  await expectSelected(editor, /^NP-TMP, ARGM-MNR/);

  await editor.keys("Enter");
  await expectSelected(editor, /suggested V, wanted/);
  await editor.keys("Enter");
  await expectSelected(editor, /suggested V, sell/);
  await editor.keys("Control+Z");
  await expectSelected(editor, /suggested V, wanted/);
  await editor.keys("Control+S");
  const line = /^\S+ 0 2 gold .*buy\.01 \S+ 0:1-ARG0 2:0-rel 3:1-ARG1 6:1-ARG3 9:1-ARGM-MNR\n$/;
  await eventually(() => assert.match(editor.read("harbour.prop"), line), 30_000);
  await expectText(editor, "#heading", /^(?!.*unsaved)/s);
  assert.equal(editor.read("harbour.mrg"), HARBOUR);

  await editor.keys("ArrowRight", "f", "+");
  const folded = node(editor, /^S, suggested ARG1/).and(editor.webview().locator('[aria-expanded="false"]'));
  await folded.waitFor();
  const scale = async () =>
    /scale\(.*\)/.exec((await editor.webview().locator("#sheet").getAttribute("style")) ?? "")?.[0];
  const zoomed = await scale();
  await editor.reload();
  await folded.and(editor.webview().locator('[aria-selected="true"]')).waitFor();
  assert.equal(await scale(), zoomed);
  await expectText(editor, "#roleset", /want\.01/);
}

export async function showsAndExportsTokensAsTyped(editor: Editor): Promise<void> {
  const tokens = ["<b>", "](x)", "&", "$(zap)", "<img/src=x>"];
  const terminals = tokens.map((token) => `(NN ${token.replace(/[()]/g, "\\$&")})`);
  await editor.workspace({
    "odd.mrg": `( (S (VP (VB Type) ${terminals.map((terminal) => `(NP ${terminal})`).join(" ")})))\n`,
    "odd.prop": `odd.mrg 0 0 gold type type.01 ----- 0:0-rel ${tokens.map((_, at) => `${at + 1}:1-ARG${at}`).join(" ")}\n`,
  });
  await showTree(editor, "odd.mrg", "Type");
  const page = editor.webview();
  assert.deepEqual(await page.locator(".filler").allTextContents(), tokens);
  assert.deepEqual(await page.locator("#rows text[data-node]").allTextContents(), ["Type", ...tokens]);
  const drawn = await page.locator("#tree text").allTextContents();
  assert.deepEqual(
    drawn.filter((text) => tokens.includes(text)),
    tokens,
  );
  assert.equal(await page.locator("img, a").count(), 0);

  const exports = [
    ["SVG", "odd-0.svg", ">&#60;b&#62;<"],
    ["LaTeX forest", "odd-0.tex", "[{\\$(zap)}]"],
  ];
  for (const [format, file, token] of exports) {
    await editor.command(`Rolecall: Export Tree as ${format}`);
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await eventually(() => assert(editor.read(file).includes(token)), 30_000);
  }
}

export async function followsColumnsWhoseTreesAreClosed(editor: Editor): Promise<void> {
  await editor.workspace({ "orchard.mrg": sample("orchard.mrg"), "orchard.props": sample("orchard.props") });
  await editor.open("orchard.props");
  // The file is XML, where our keys do nothing, until the extension has looked at it.
  await editor.page.getByRole("button", { name: /^Show Tree/ }).waitFor();
  await editor.cursor("sell.01");
  await editor.keys("Control+K", "v");
  await expectSelected(editor, /^VBD, V, sold/);
  await expectText(editor, "#warnings", /ARGM-LOC of sell\.01/);
  await editor.screenshot("panel-transition");
  await node(editor, /ARGM-LOC, Yesterday/).click();
  await editor.keys("t");
  await expectText(editor, "#warnings", /^$/);
  await editor.keys("Control+Z");
  await expectSelected(editor, /ARGM-LOC, Yesterday/);
  await expectText(editor, "#warnings", /ARGM-LOC of sell\.01/);
  await editor.keys("m");
  await expectSelected(editor, /ARGM-MNR, Yesterday/);
}

/** Frames in our own words, so that the picture holds nobody else's. */
const FRAMES = `<frameset>
  <predicate lemma="tear"><roleset id="tear.01" name="rip"><roles>
    <role n="0" descr="what does the damage"/><role n="1" descr="what is torn"/>
  </roles></roleset></predicate>
  <predicate lemma="mend"><roleset id="mend.01" name="make whole again"><roles>
    <role n="0" descr="who mends"/><role n="1" descr="what is mended"/>
  </roles>
  <example><text>The keeper mended the lamp.</text>
    <arg n="0">The keeper</arg><rel>mended</rel><arg n="1">the lamp</arg></example>
  <example><text>The nets were mended overnight.</text>
    <arg n="1">The nets</arg><rel>mended</rel><arg n="m" f="tmp">overnight</arg></example>
  </roleset></predicate>
</frameset>`;

/** Leaves a screenshot of each theme. docs/images/panel.png is a copy of the light one. */
export async function followsTheTheme(editor: Editor): Promise<void> {
  const settings = {
    "rolecall.frames.path": "frames",
    "editor.fontSize": 11,
    "editor.stickyScroll.enabled": false,
    "editor.occurrencesHighlight": "off",
  };
  await editor.workspace({ "harbour.mrg": HARBOUR, "frames/harbour.xml": FRAMES }, settings);
  await showTree(editor, "harbour.mrg", "tore");
  await editor.keys("Enter");
  await expectSelected(editor, /suggested V, \w+$/);
  await editor.webview().locator('.row[aria-label="mend.01"] .span[aria-label*="ARG0"]').click();
  await expectSelected(editor, /^PP, suggested ARG0/);
  const sash = await editor.page.locator(".part.editor .monaco-sash.vertical").first().boundingBox();
  await editor.page.mouse.move((sash?.x ?? 0) + 2, 300);
  await editor.page.mouse.down();
  await editor.page.mouse.move(490, 300);
  await editor.page.mouse.up();
  await editor.page.mouse.move(0, 400);
  const word = node(editor, "DT, an").locator("text").last();
  const colours = { dark: "rgb(204, 204, 204)", highContrast: "rgb(255, 255, 255)", light: "rgb(59, 59, 59)" };
  for (const theme of ["dark", "highContrast", "light"] as const) {
    await editor.theme(theme);
    await eventually(async () =>
      assert.equal(await word.evaluate((own) => getComputedStyle(own).fill), colours[theme]),
    );
    await editor.screenshot(`panel-${theme}`);
  }
}
