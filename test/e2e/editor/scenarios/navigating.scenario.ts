// Navigation, completion, word hints and training in a real editor.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { FRAME_PACK } from "../../../../server/src/workspace/frames";
import { installedPath } from "../../../../server/src/workspace/installation";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";

function sample(name: string): string {
  return readFileSync(installedPath("client/media/samples", name), "utf8");
}

const FILES = {
  "harbour.mrg": sample("harbour.mrg"),
  "harbour.prop": `harbour.mrg 0 2 gold buy buy.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1 6:1-ARG2
harbour.mrg 1 4 gold sell sell.01 ----- 0:1*2:1-ARG0 4:0-rel 5:1-ARG1 6:1-ARG2
`,
  "orchard.mrg": sample("orchard.mrg"),
  "orchard.props": sample("orchard.props"),
};

function expectLine(editor: Editor, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match((await editor.lines()).join("\n"), pattern), 40_000);
}

function expectCursor(editor: Editor, hasText: string): Promise<void> {
  return editor.status("editor.selection").filter({ hasText }).waitFor();
}

export async function navigatesAndCompletes(editor: Editor): Promise<void> {
  await editor.workspace(FILES);
  await editor.open("harbour.mrg");
  await editor.cursor("PP-CLR");
  await (await editor.hover(/ARG2 of buy\.01[\s\S]*closely related[\s\S]*6:1/)).locator("img").waitFor();
  await editor.screenshot("gloss");
  await editor.keys("Escape");
  await editor.cursor("aker");
  for (const selected of ["baker", "(NN baker)", "(NP-SBJ (DT The) (NN baker))"]) {
    await editor.keys("Shift+Alt+ArrowRight");
    await expectCursor(editor, `(${selected.length} selected)`);
  }
  await editor.cursor("*PRO*");
  await editor.keys("F12");
  await expectCursor(editor, "Ln 9, Col 6");
  await editor.cursor("bread");
  await editor.keys("F12");
  await expectLine(editor, /0:1-ARG0\W*The baker.*6:1-ARG2\W*from her neighbour/);

  await editor.goTo(1, 200);
  await editor.type(" 9:1-");
  await editor.page.locator(".suggest-widget .monaco-list-row").filter({ hasText: "ARGM-TMP" }).waitFor();
  await editor.keys("Control+Space");
  await editor.page.locator(".suggest-details").waitFor();
  await editor.screenshot("completion");
  await editor.type("TMP");
  await editor.page.locator(".suggest-widget .monaco-list-row.focused").filter({ hasText: "ARGM-TMP" }).waitFor();
  await editor.keys("Tab");
  await expectLine(editor, /9:1-ARGM-TMP\W*last spring/);
  await editor.keys("Control+S");

  await editor.open("orchard.props");
  await expectLine(editor, /^gardener\s+-/m);
  await editor.screenshot("row-words");
  if (!existsSync(FRAME_PACK)) return;
  await editor.open("harbour.prop");
  await editor.cursor("sell.01");
  await editor.keys("F12");
  await expectLine(editor, /sell\.01 {2}\w[\s\S]*ARG0 {2}\w/);
  await editor.screenshot("frame");
}

export async function trainsAndSelectsAModel(editor: Editor): Promise<void> {
  await editor.workspace(FILES);
  await editor.command("Rolecall: Train Model on Workspace");
  await editor.pickRows.filter({ hasText: "Train a new model" }).waitFor();
  await editor.screenshot("training-choice");
  await editor.keys("Enter");
  await editor.page.getByText("The folder for the model").waitFor();
  await editor.keys("Enter");
  await editor.page.locator(".notification-toast").filter({ hasText: "has learnt" }).waitFor({ timeout: 120_000 });
  await editor.screenshot("training-done");
  await editor.answer("Use This Model");
  await eventually(() => assert.match(editor.read(".vscode/settings.json"), /"rolecall.model.path": "rolecall-model"/));
  assert.match(editor.read("rolecall-model/meta.json"), /adaptedFrom/);
}
