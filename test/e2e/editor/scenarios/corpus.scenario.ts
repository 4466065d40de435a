// Asking the whole workspace in the real editor: a search, precedents, and a lemma's work queue.
import assert from "node:assert/strict";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";

function giving(giver: string, verb: string, gift: string, receiver: string): string {
  return `( (S (NP-SBJ (DT The) (NN ${giver}))
     (VP (VBD ${verb})
         (NP (NN ${gift}))
         (PP-DTV (TO to) (NP (DT the) (NNS ${receiver}))))
     (. .)))\n`;
}

function line(file: string, tree: number, lemma: string): string {
  return `${file} ${tree} 2 gold ${lemma} ${lemma}.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1 4:1-ARG2\n`;
}

const FILES = {
  "farm.mrg": giving("farmer", "gave", "hay", "goats"),
  "market.mrg": giving("baker", "sold", "bread", "sailors") + giving("baker", "gave", "cake", "children"),
  "zoo/seals.mrg": giving("keeper", "gave", "kelp", "seals") + giving("keeper", "sent", "news", "papers"),
  "zoo/seals.prop": line("seals.mrg", 0, "give") + line("seals.mrg", 1, "send"),
  "old/seals.mrg": giving("keeper", "gave", "fish", "seals"),
};

export async function searchesAndWalksTheWorkspace(editor: Editor): Promise<void> {
  await editor.workspace(FILES, { "search.exclude": { old: true } });
  const view = editor.page.locator(".pane").filter({ has: editor.page.locator(".customview-tree") });
  const rows = view.locator(".monaco-list-row");
  const marked = (): Promise<string[]> => rows.locator(".highlight").allTextContents();

  // No file is open, so the command itself must start the server.
  await editor.command("Rolecall: Search Trees");
  await editor.page.getByPlaceholder("@PP %role(ARG2, give.01)").fill("@PP < ) TO");
  await editor.page.getByText('Column 7, at ") TO"').first().waitFor();
  await editor.screenshot("corpus-pattern");
  await editor.page.getByPlaceholder("@PP %role(ARG2, give.01)").fill("@PP < TO");
  await editor.page.getByText("A Tregex pattern").first().waitFor();
  await editor.keys("Enter");
  await view.getByText("@PP < TO: 5 results in 3 files.").waitFor();
  const receivers = ["goats", "sailors", "children", "seals", "papers"].map((noun) => `to the ${noun}`);
  await eventually(async () => assert.deepEqual(await marked(), receivers));
  await rows.filter({ hasText: "goats" }).click();
  await editor
    .status("editor.selection")
    .filter({ hasText: /Ln 4,.*selected/ })
    .waitFor();
  await editor.screenshot("corpus-search");

  await editor.open("farm.mrg");
  await editor.cursor("goats");
  await editor.command("Rolecall: Find Similar Arguments");
  await view.getByText('Like "to the goats" for "gave"').waitFor();
  await rows
    .first()
    .filter({ hasText: /ARG2 of give\.01.*to the seals/ })
    .waitFor();
  await editor.screenshot("corpus-similar");

  await editor.command("Rolecall: Start Work Queue");
  await editor.pickRows.filter({ hasText: "send" }).waitFor();
  await editor.pick("give");
  await editor.status("editor.selection").filter({ hasText: "Ln 2," }).waitFor();
  await editor.command("Rolecall: Accept and Go to Next");
  await editor.text.and(editor.page.locator('[data-uri$="/market.mrg"]')).waitFor();
  await editor.status("editor.selection").filter({ hasText: "Ln 7," }).waitFor();
  await editor.screenshot("corpus-queue");
}
