// Annotation follows its tree in the real editor, through an edit, a save and an undo.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";

const TREE = "( (S (NP-SBJ (NNS Owls))\n     (VP (VBD watched)\n         (NP (DT the) (NN pond)))))\n";
const LINE = "owls.mrg 0 1 gold watch watch.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1\n";
const SETTINGS = { "files.autoSave": "off", "editor.autoClosingBrackets": "never", "editor.quickSuggestions": false };

export async function annotationFollowsAnEditAndItsUndo(editor: Editor): Promise<void> {
  await editor.workspace({ "owls.mrg": TREE, "owls.prop": LINE }, SETTINGS);
  await editor.open("owls.mrg");
  await editor.cursor("watched");
  await eventually(async () => assert.match((await editor.decorations()).join(), /ARG0.*ARG1/));

  await editor.cursor("(NNS");
  await editor.type("(JJ Old) ");
  await editor.goTo(2, 16);
  await eventually(async () => assert.match((await editor.decorations()).join(), /ARG0.*ARG1/));
  assert.equal(editor.read("owls.prop"), LINE);
  await editor.keys("Control+S");
  const moved = "owls.mrg 0 2 gold watch watch.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1\n";
  await eventually(async () => assert.equal(editor.read("owls.prop"), moved));

  // With the companion open, its edit is made and saved in the editor.
  await editor.open("owls.prop");
  await editor.open("owls.mrg");
  await editor.cursor("(NP (DT");
  await editor.command("Rolecall: Unwrap Node");
  await eventually(async () => assert.doesNotMatch((await editor.lines())[2], /NP/));
  await editor.keys("Control+S");
  await eventually(async () => assert.equal(editor.read("owls.prop"), moved.replace("3:1", "3:0,4:0")));
  await editor.keys("Control+Z", "Control+S");
  await eventually(async () => assert.equal(editor.read("owls.prop"), moved));
  assert(!existsSync(editor.pathOf("owls.prop.aside")));
}
