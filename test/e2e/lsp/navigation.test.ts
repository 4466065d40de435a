import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import type { CompletionList, InlayHint, Location } from "vscode-languageserver";
import { FRAME_PACK } from "../../../server/src/workspace/frames";
import { TestClient } from "./client";
import { serve, TRACED, TREES } from "./support";

const LINE = "a.mrg 0 3 gold sell sell.01 ----- 3:0-rel 0:1*4:1-ARG1\n";

function definition(client: TestClient, name: string, needle: string): Promise<Location[]> {
  return client.at("textDocument/definition", client.cursor(name, needle));
}

async function expectLeads(client: TestClient, from: [string, string], to: [string, string]) {
  const { uri, position } = client.cursor(...to);
  expect(await definition(client, ...from)).toMatchObject([{ uri, range: { start: position } }]);
}

async function words(client: TestClient, name: string, from = 0, to = 99) {
  const range = { start: { line: from, character: 0 }, end: { line: to, character: 999 } };
  const params = { textDocument: { uri: client.uri(name) }, range };
  const hints: InlayHint[] = await client.connection.sendRequest("textDocument/inlayHint", params);
  return hints.map(({ label }) => label);
}

test("pointers, constituents and words stay tied while the tree has unsaved edits", async () => {
  const client = await serve({ "a.mrg": TRACED, "a.prop": LINE });
  client.open("a.prop");
  await expectLeads(client, ["a.prop", "4:1"], ["a.mrg", "(NP (-NONE-"]);
  client.replace("a.mrg", "(NN boat)", "(JJ old) (NN boat)");
  await expectLeads(client, ["a.prop", "4:1"], ["a.mrg", "(NP (-NONE-"]);
  await expectLeads(client, ["a.mrg", "old"], ["a.prop", "0:1"]);
  await expectLeads(client, ["a.mrg", "*-1"], ["a.mrg", "(NP-SBJ-1"]);
  expect((await words(client, "a.prop"))[0]).toBe("sold");
});

test("a roleset leads to its tag in the user's frame file", async () => {
  const frame = '<frameset>\n <predicate lemma="sell">\n  <roleset id="sell.01" name="vend"/></predicate></frameset>';
  const files = { "a.prop": LINE, "a.mrg": TRACED, "f/sell.xml": frame, "rolecall.json": '{ "frames": "f" }' };
  await expectLeads(await serve(files), ["a.prop", "sell.01"], ["f/sell.xml", "<roleset"]);
});

test.skipIf(!existsSync(FRAME_PACK))("a bundled roleset leads to its heading in a page", async () => {
  const client = new TestClient({ "a.prop": LINE.replace("sell.01", "sell_out.03"), "a.mrg": TRACED });
  await client.connection.sendRequest("initialize", { capabilities: { workspace: { textDocumentContent: {} } } });
  client.open("a.prop");
  const [{ uri, range }] = await definition(client, "a.prop", "sell_out");
  const { text } = await client.connection.sendRequest("workspace/textDocumentContent", { uri });
  await client.stop();
  expect(text.split("\n").slice(range.start.line).join("\n")).toMatch(/^sell_out\.03 {2}\w[\s\S]*\n {2}ARG0 {2}\w/);
});

test("the model ranks rolesets, and brackets and dashes that are only typed open no list", async () => {
  const client = await serve({ "a.props": "-\n-\n-\n-\n-\n-\n\n-\n-\n-\n-\n", "a.mrg": TREES });
  const complete = (name: string, needle: string, triggerCharacter?: string): Promise<CompletionList | null> => {
    const { uri, position } = client.cursor(name, needle);
    const context = { triggerKind: triggerCharacter ? 2 : 1, triggerCharacter };
    return client.connection.sendRequest("textDocument/completion", { textDocument: { uri }, position, context });
  };
  expect((await complete("a.props", "-\n-\n-$0"))?.items[0].label).toBe("buy.01");
  expect(await complete("a.props", "-\n-\n-$0", "-")).toBeNull();
  client.open("a.mrg");
  expect((await complete("a.mrg", "($0VP"))?.items.length).toBeGreaterThan(50);
  expect(await complete("a.mrg", "($0VP", "(")).toBeNull();
});

test("a pointer file for many tree files shows the words of the lines in view", async () => {
  const names = Array.from({ length: 12 }, (_, at) => `t${at}.mrg`);
  const trees = Object.fromEntries(names.map((name, at) => [name, TRACED.replace("boat", `boat${at}`)]));
  const client = await serve({ "prop.txt": names.map((name) => LINE.replace("a.mrg", name)).join(""), ...trees });
  expect(await words(client, "prop.txt", 9, 10)).toEqual(["sold", "The boat9", "sold", "The boat10"]);
});

test("a setting hides the words", async () => {
  const client = await serve({ "a.prop": LINE, "a.mrg": TRACED }, { settings: { words: { show: false } } });
  expect(await words(client, "a.prop")).toEqual([]);
});

test("a label's gloss follows the picture of its argument", async () => {
  const client = await serve({ "a.mrg": TRACED, "a.prop": LINE });
  expect(await client.hover("a.mrg", "SBJ")).toMatch(/ARG1[\s\S]*data:image[\s\S]*subject.*`0:1`$/);
});
