import { expect, test } from "vitest";
import type { DocumentSymbol, FoldingRange, InlayHint } from "vscode-languageserver";
import { ServerCommand, type Status } from "../../../server/src/protocol";
import type { TestClient } from "./client";
import { CLASHING, COORDINATED, eventually, serve, TREES } from "./support";

const FRAME = `<frameset><predicate lemma="buy"><roleset id="buy.01" name="get for money">
<aliases><alias pos="v">buy</alias></aliases>
<roles><role n="0" descr="shopper"/><role n="1" descr="goods"/></roles>
<example><text>Ann bought ink.</text><arg n="0">Ann</arg><rel>bought</rel><arg n="1">ink</arg></example>
</roleset></predicate></frameset>`;
const FRAMED = { "a.mrg": TREES, "frames/buy.xml": FRAME, "rolecall.json": '{ "frames": "frames" }' };

function codes(client: TestClient, name: string) {
  return client.problems(name).map(({ code }) => code);
}

function status(client: TestClient): Promise<Status> {
  return client.connection.sendRequest("rolecall/status", { uri: client.uri("a.mrg") });
}

function hints(client: TestClient): Promise<InlayHint[]> {
  const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
  return client.connection.sendRequest("textDocument/inlayHint", { textDocument: { uri: client.uri("a.mrg") }, range });
}

test("chips and hovers say what the project's frames say", async () => {
  const client = await serve(FRAMED);
  expect(await client.chips("a.mrg", "bought")).toEqual(["buy.01", "ARG0 shopper", "ARG1 goods"]);
  expect(await client.hover("a.mrg", "bought")).toMatch(/get for money[\s\S]*Ann bought ink/);
  expect(await client.hover("a.mrg", "baker")).toMatch(/ARG0.*shopper[\s\S]*data:image\/svg/);
  expect(await hints(client)).toEqual([]);
});

test("Restricted Mode follows no path of the project file, and still labels", async () => {
  const client = await serve(FRAMED, { trusted: false });
  const chips = (await client.chips("a.mrg", "bought")).join();
  expect(chips).toContain("ARG0");
  expect(chips).not.toContain("shopper");
});

test("a model that cannot be loaded is reported, and saved roles still show", async () => {
  const settings = { model: { path: "absent" } };
  const client = await serve({ "a.mrg": COORDINATED, "a.props": CLASHING }, { settings });
  expect(await client.chips("a.mrg", "sold")).toContain("ARGM-LOC");
  expect(await status(client)).toMatchObject({
    notice: expect.stringContaining("absent"),
    companions: [{ name: "a.props" }],
  });
});

test("the project's scheme decides which words are predicates", async () => {
  const client = await serve({ "a.mrg": TREES, "rolecall.json": '{ "scheme": { "predicates": ["noun"] } }' });
  expect(await client.chips("a.mrg", "bought")).toEqual([]);
});

test("a plain client gets inlay hints and a text tree", async () => {
  const client = await serve({ "a.mrg": TREES }, { plain: true, settings: { roles: { meanings: false } } });
  const labels = (await hints(client)).map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(["~buy: ARG0", "~buy: ARG1", "~eat: ARG0", "~eat: ARG1"]));
  expect(await client.hover("a.mrg", "boat")).toMatch(/ARG1[\s\S]*```text/);
});

test("showing all roles leaves out of the hints what the chips show", async () => {
  const client = await serve({ "a.mrg": TREES }, { settings: { roles: { show: "all", meanings: false } } });
  await client.chips("a.mrg", "bought");
  const labels = (await hints(client)).map(({ label }) => label);
  expect(labels).toContain("~eat: ARG0");
  expect(labels).not.toContain("~buy: ARG0");
});

test("a half-typed tree is a problem in itself alone, until it is mended", async () => {
  const client = await serve({ "a.mrg": TREES });
  client.replace("a.mrg", "(NN boat)", "(NN boat");
  await eventually(() => codes(client, "a.mrg")).toEqual(["tree-syntax"]);
  expect(await client.chips("a.mrg", "eat")).toContain("eat.01");
  client.replace("a.mrg", "(NN boat", "(NN boat)");
  await eventually(() => codes(client, "a.mrg")).toEqual([]);
});

test("columns that stop fitting their tree are reported as they are typed", async () => {
  const client = await serve({ "a.props": CLASHING.replace("LOC", "TMP"), "a.mrg": COORDINATED });
  await client.chips("a.props", "buy.01");
  client.replace("a.props", "- * *\n", "");
  await eventually(() => codes(client, "a.props")).toEqual(["stale-annotation"]);
});

const CLASHING_LINES = `a.mrg 0 2 gold buy buy.01 ----- 0:1-ARGM-TMP 1:1-ARG0 2:0-rel 3:1-ARG1
a.mrg 0 5 gold sell sell.01 ----- 0:1-ARGM-LOC 1:1-ARG0 5:0-rel 6:1-ARG1
`;

test.each([[{ "a.props": CLASHING }], [{ "a.prop": CLASHING_LINES, "a.props": CLASHING }]])(
  "role-transition shows in both files, and its fix mends every companion",
  async (companions) => {
    const client = await serve({ "a.mrg": COORDINATED, ...companions });
    const [shown] = Object.keys(companions);
    await eventually(() => codes(client, "a.mrg")).toEqual(["role-transition"]);
    await eventually(() => codes(client, shown)).toContain("role-transition");
    const [problem] = client.problems("a.mrg");
    expect(problem.message).toMatch(/buy.*sell|sell.*buy/);
    expect(problem.relatedInformation?.map(({ location }) => location.uri)).toContain(client.uri(shown));
    await client.run({ command: ServerCommand.fixAll, arguments: [client.cursor("a.mrg", "she")] });
    expect(client.edits).toEqual([]);
    const [fix] = await client.actions("a.mrg", "NP-TMP");
    await client.run(fix.command);
    for (const [name, text] of Object.entries(companions)) expect(client.text(name)).toBe(text.replace("LOC", "TMP"));
    await eventually(() => codes(client, "a.mrg")).toEqual([]);
  },
);

test("fix-all removes a line that is there twice", async () => {
  const [line] = CLASHING_LINES.split(/(?<=\n)/);
  const client = await serve({ "a.prop": line + line, "a.mrg": COORDINATED });
  await client.run({ command: ServerCommand.fixAll, arguments: [client.cursor("a.prop", "gold")] });
  expect(client.text("a.prop")).toBe(line);
});

test("a companion that appears on disk is taken up, and its problems go with the trees", async () => {
  const client = await serve({ "a.mrg": COORDINATED });
  await client.chips("a.mrg", "sold");
  client.write("a.props", CLASHING);
  await eventually(() => codes(client, "a.props")).toContain("role-transition");
  client.close("a.mrg");
  await eventually(() => codes(client, "a.props")).toEqual([]);
});

test("CoNLL files have problems, folds and an outline", async () => {
  const block = "x 0 0 Owls NNS (TOP(S(NP*) - - (ARG0*)\nx 0 1 hoot VBP (VP*))) hoot hoot.01 (V*)\n\n";
  const client = await serve({ "a.gold_conll": block + block.replace("(ARG0*)", "(ARG0*") });
  await eventually(() => codes(client, "a.gold_conll")).toEqual(["annotation-syntax"]);
  const cursor = client.cursor("a.gold_conll", "x");
  const folds = await client.at<FoldingRange[]>("textDocument/foldingRange", cursor);
  expect(folds.map(({ startLine, endLine }) => `${startLine}-${endLine}`)).toEqual(["0-1", "3-4"]);
  const symbols = await client.at<DocumentSymbol[]>("textDocument/documentSymbol", cursor);
  expect(symbols.map(({ name }) => name)).toEqual(["0: Owls hoot", "1: Owls hoot"]);
});

test("an MSBuild file gets nothing, and a request about an unknown file gets null", async () => {
  const client = await serve({ "a.mrg": "(S", "b.props": "<Project>\n  <A b='*' />\n</Project>\n" });
  client.open("b.props", "xml");
  expect(await client.hover("b.props", "Project")).toBeUndefined();
  await eventually(() => codes(client, "a.mrg")).toContain("tree-syntax");
  expect(client.problems("b.props")).toEqual([]);
  expect(await client.at("textDocument/hover", { uri: "untitled:x", position: { line: 9, character: 9 } })).toBeNull();
});

test("a flood of problems is cut short, and says so", async () => {
  const client = await serve({ "a.mrg": "( (S (NN a)\n".repeat(1000) });
  await eventually(() => client.problems("a.mrg").at(-1)?.message).toMatch(/^600 more problems/);
});
