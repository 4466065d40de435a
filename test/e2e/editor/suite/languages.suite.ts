// Checks that VS Code picks up the language configuration of trees.
import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../harness/eventually";

const TREE = "( (S (NP-SBJ-1 (NNS Owls)) (VP (VBP hoot) (NFP :\\)))))\n";

async function show(): Promise<vscode.TextEditor> {
  const folder = vscode.workspace.workspaceFolders?.[0];
  assert(folder);
  const uri = vscode.Uri.joinPath(folder.uri, "languages.mrg");
  await vscode.workspace.fs.writeFile(uri, Buffer.from(TREE));
  return vscode.window.showTextDocument(uri);
}

describe("a .mrg file", () => {
  let editor: vscode.TextEditor;
  before(async () => {
    editor = await show();
  });

  it("opens as a treebank", () => {
    assert.equal(editor.document.languageId, "treebank");
  });

  it("takes a label with its function tag and index as one word", async () => {
    const { document } = editor;
    const wordAt = (offset: number): string =>
      document.getText(document.getWordRangeAtPosition(document.positionAt(offset)));
    await eventually(() => assert.equal(wordAt(TREE.indexOf("SBJ")), "NP-SBJ-1"));
  });

  it("matches brackets past an escaped one", async () => {
    const start = editor.document.positionAt(TREE.indexOf("(NFP"));
    await eventually(async () => {
      editor.selection = new vscode.Selection(start, start);
      await vscode.commands.executeCommand("editor.action.selectToBracket");
      assert.equal(editor.document.getText(editor.selection), "(NFP :\\))");
    });
  });
});
