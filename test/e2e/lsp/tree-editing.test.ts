import { expect, test } from "vitest";
import type { TextEdit, WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { TreeEditCommand } from "../../../server/src/protocol";
import type { TestClient } from "./client";
import { eventually, serve, TRACED } from "./support";

function edited(client: TestClient, name: string, edits: TextEdit[] = []): string {
  return TextDocument.applyEdits(TextDocument.create("", "", 1, client.text(name) ?? ""), edits);
}

test("Format Document re-indents trees and aligns columns", async () => {
  const client = await serve({
    "a.mrg": "# kept\r\n((S (NP (NNS Owls))(VP (VBP hoot))))\r\n",
    "a.props": "- (A0*)\nhoot (V*)\n",
  });
  client.open("a.props");
  const format = async (name: string) =>
    edited(client, name, await client.at("textDocument/formatting", client.cursor(name, "hoot")));
  expect(await format("a.mrg")).toBe("# kept\r\n( (S (NP (NNS Owls))\r\n     (VP (VBP hoot))))\r\n");
  expect(await format("a.props")).toBe("-      (A0*)\nhoot    (V*)\n");
});

test("Rename changes an index and its traces, and refuses what is no number", async () => {
  const client = await serve({ "a.mrg": TRACED });
  const { uri, position } = client.cursor("a.mrg", "NP-SBJ");
  const rename = (newName: string) =>
    client.connection.sendRequest<WorkspaceEdit>("textDocument/rename", { textDocument: { uri }, position, newName });
  expect(edited(client, "a.mrg", (await rename("12")).changes?.[uri])).toBe(TRACED.replaceAll("-1", "-12"));
  await expect(rename("x")).rejects.toThrow("whole number");
  expect(await client.at("textDocument/prepareRename", client.cursor("a.mrg", "boat"))).toBeNull();
});

test("code actions offer the edits that are possible at the cursor", async () => {
  const client = await serve({ "a.mrg": TRACED });
  const actions = (await client.actions("a.mrg", "was")).filter(({ kind }) => kind === "refactor.rewrite");
  expect(actions.map(({ title }) => title)).toEqual(
    expect.arrayContaining(["Wrap in NP", "Move Node into Next Sister", "Move Node out of Its Parent"]),
  );
  expect(actions.map(({ title }) => title)).not.toContain("Unwrap Node");
});

test("commands wrap a selection and insert a trace, and the annotation follows", async () => {
  const client = await serve({
    "a.mrg": "( (S (NP (JJ Grey) (NN owl) (NNS chicks)) (VP (VBD were) (VP (VBN seen) (ADVP (RB here))))))\n",
    "a.prop": "a.mrg 0 4 gold see see.01 ----- 0:1-ARG1 4:0-rel 5:1-ARGM-LOC\n",
  });
  const edit = (from: string, to: string, details: object) => {
    const [{ uri, position: start }, { position: end }] = [client.cursor("a.mrg", from), client.cursor("a.mrg", to)];
    return client.run({ command: TreeEditCommand, arguments: [{ uri, range: { start, end }, ...details }] });
  };
  await edit("Grey", "owl$0", { kind: "wrap", label: "NML" });
  await edit("seen", "seen", { kind: "trace", label: "NP", trace: { kind: "*", side: "next", antecedent: 2 } });
  expect(client.text("a.mrg")).toBe(
    "( (S (NP-1 (NML (JJ Grey) (NN owl)) (NNS chicks)) (VP (VBD were) (VP (VBN seen) (NP (-NONE- *-1)) (ADVP (RB here))))))\n",
  );
  client.open("a.prop");
  client.save("a.mrg");
  await eventually(() => client.text("a.prop")).toBe("a.mrg 0 4 gold see see.01 ----- 0:2-ARG1 4:0-rel 6:1-ARGM-LOC\n");
});
