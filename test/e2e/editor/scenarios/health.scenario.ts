// Compare Annotations, Lint Workspace and the report in the real editor, from a window with no file open.
import assert from "node:assert/strict";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";

const TREES = `( (S (NP-TMP (NN Yesterday)) (NP-SBJ (DT the) (NN baker))
  (VP (VP (VBD bought) (NP (JJ ripe) (NNS pears))) (CC and) (VP (VBD sold) (NP (NNS plums)))) (. .)))
`;
const bought = (annotator: string, pears: string): string =>
  `shop.mrg 0 3 ${annotator} buy buy.01 ----- 0:1-ARGM-TMP 1:1-ARG0 3:0-rel 4:1-${pears}\n`;
const sold = (annotator: string, day: string): string =>
  `shop.mrg 0 7 ${annotator} sell sell.01 ----- 0:1-${day} 1:1-ARG0 7:0-rel 8:1-ARG1\n`;
const FILES = {
  "shop.mrg": TREES,
  "shop.prop": bought("ann", "ARG1") + sold("ann", "ARGM-LOC"),
  "shop.ben.prop": bought("ben", "ARG2") + sold("ben", "ARGM-TMP"),
};

export async function adjudicatesLintsAndReports(editor: Editor): Promise<void> {
  await editor.workspace(FILES);
  await editor.command("Rolecall: Compare Annotations");
  await editor.page.getByPlaceholder("The first annotation").waitFor();
  await editor.pick("shop.prop");
  await editor.page.getByPlaceholder("What to compare it with").waitFor();
  await editor.pick("shop.ben.prop");
  await editor.page.getByText("The file for the result").waitFor();
  await editor.keys("Enter");
  const page = editor.webview();
  await page.getByRole("heading", { name: "buy.01: Which role?" }).waitFor();
  await editor.keys("a");
  await page.getByRole("heading", { name: "sell.01: Which role?" }).waitFor();
  await editor.screenshot("compare");
  await editor.keys("b", "w");
  await page.locator("#message", { hasText: "Wrote shop.adjudicated.prop." }).waitFor();
  assert.equal(editor.read("shop.adjudicated.prop"), bought("gold", "ARG1") + sold("gold", "ARGM-TMP"));
  assert.equal(editor.read("shop.prop"), FILES["shop.prop"]);
  await editor.command("View: Close All Editors");

  await editor.command("Rolecall: Lint Workspace");
  await editor.page.locator(".markers-panel .monaco-list-row", { hasText: "rarely go together" }).waitFor();

  await editor.command("Rolecall: Show Corpus Report");
  const cell = editor.webview().getByTitle("ARGM-TMP, then ARGM-LOC");
  await cell.click();
  await editor.page.locator(".monaco-list-row", { hasText: "Yesterday the baker" }).waitFor();
  const background = (): Promise<string> =>
    editor
      .webview()
      .locator("body")
      .evaluate((body) => getComputedStyle(body).backgroundColor);
  await editor.theme("light");
  await eventually(async () => assert.equal(await background(), "rgb(255, 255, 255)"));
  await editor.theme("dark");
  await eventually(async () => assert.equal(await background(), "rgb(31, 31, 31)"));
  await editor.screenshot("report");
}
