import { expect, test } from "vitest";
import { eventually, serve, TRACED, TREES } from "./support";

const BOUGHT = "-\t(A0*\n-\t*)\nbuy.01\t(V*)\n-\t(A1*\n-\t*)\n-\t*\n\n";
const UNLABELLED = "-\n-\n-\n-\n\n";
const EAT = "-\t(A0*)\neat.01\t(V*)\n-\t(A1*)\n-\t*\n\n";
const BOUGHT_LINE = "a.mrg 0 2 gold buy buy.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1\n";
const EAT_LINE = "a.mrg 1 1 gold eat eat.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1\n";

test.each([false, true])("labels into a new .props, and builds on it unsaved (plain client: %s)", async (plain) => {
  const client = await serve({ "a.mrg": TREES }, { plain });
  const [action] = await client.actions("a.mrg", "bought");
  expect(action.title).toBe("Label Predicate “bought”");
  await client.run(action.command);
  expect(client.text("a.props")).toBe(BOUGHT + UNLABELLED);
  await client.label("a.mrg", "eat");
  expect(client.text("a.props")).toBe(BOUGHT + EAT);
  expect(client.text("a.mrg")).toBe(TREES);
  expect(client.edits).toHaveLength(2);
  expect(client.messages).toEqual([]);
});

test("trees with traces get a .prop with the chain, unless the setting says otherwise", async () => {
  const client = await serve({ "a.mrg": TRACED }, { settings: { annotator: { name: "me" } } });
  await client.label("a.mrg", "sold");
  expect(client.text("a.prop")).toMatch(/^a\.mrg 0 3 me sell sell\.01 ----- .*0:1\*4:1-ARG1/);
  const other = await serve({ "a.mrg": TRACED }, { settings: { companion: { format: "props" } } });
  await other.label("a.mrg", "sold");
  expect(other.text("a.props")).toContain("sell.01");
  expect(other.text("a.prop")).toBeUndefined();
});

test("keeps .prop and .props in step, in one edit that also names the trees", async () => {
  const client = await serve({ "a.mrg": TREES, "a.prop": EAT_LINE, "a.props": `${"-\n".repeat(6)}\n${EAT}` });
  await client.label("a.mrg", "bought");
  expect(client.text("a.prop")).toBe(BOUGHT_LINE + EAT_LINE);
  expect(client.text("a.props")).toBe(BOUGHT + EAT);
  expect(client.edits.map((edit) => edit.documentChanges?.length)).toEqual([3]);
  const toSave = await client.connection.sendRequest("rolecall/treesSaved", { uri: client.uri("a.mrg") });
  expect(toSave).toEqual(expect.arrayContaining([client.uri("a.prop"), client.uri("a.props")]));
});

test.each([false, true])("shows the difference and asks before replacing (plain client: %s)", async (plain) => {
  const wrong = BOUGHT_LINE.replace("ARG1", "ARG2");
  const client = await serve({ "a.mrg": TREES, "a.prop": wrong }, { plain });
  await client.label("a.mrg", "bought");
  expect(client.text("a.prop")).toBe(wrong);
  expect(client.questions[0].message + client.questions[0].detail).toContain("− ARG2 “a boat”\n+ ARG1 “a boat”");
  client.answer = "Replace";
  await client.label("a.mrg", "bought");
  expect(client.text("a.prop")).toBe(BOUGHT_LINE);
  await client.label("a.mrg", "bought");
  expect([client.questions.length, client.edits.length]).toEqual([2, 1]);
});

test("writes in the companion's dialect", async () => {
  const eat = EAT.replace("eat.01", "eat").replaceAll("(A", "(ARG");
  const client = await serve({ "a.mrg": TREES, "a.props": `${"-\n".repeat(6)}\n${eat}`.replaceAll("\n", "\r\n") });
  await client.label("a.mrg", "bought");
  const bought = BOUGHT.replace("buy.01", "buy").replaceAll("(A", "(ARG");
  expect(client.text("a.props")).toBe((bought + eat).replaceAll("\n", "\r\n"));
});

test("writes among its own lines of a shared prop.txt", async () => {
  const other = BOUGHT_LINE.replace("a.mrg", "b.mrg");
  const files = { "treebank/a.mrg": TREES, "treebank/b.mrg": TREES, "propbank/prop.txt": BOUGHT_LINE + other };
  const client = await serve(files);
  await client.label("treebank/a.mrg", "eat");
  expect(client.text("propbank/prop.txt")).toBe(BOUGHT_LINE + EAT_LINE + other);
  expect(await client.chips("propbank/prop.txt", "b.mrg 0 2")).toContain("buy.01");
});

test("sees a companion that another program has just changed", async () => {
  const client = await serve({ "a.mrg": TREES, "a.prop": "" });
  await client.chips("a.mrg", "bought");
  client.write("a.prop", BOUGHT_LINE);
  await client.label("a.mrg", "eat");
  expect(client.text("a.prop")).toBe(BOUGHT_LINE + EAT_LINE);
});

test.each([
  ["columns that are out of step", { "a.mrg": TREES, "a.props": UNLABELLED + UNLABELLED }, /a\.props/],
  ["a half-typed tree", { "a.mrg": TREES.replace("(NN boat)", "(NN boat") }, /syntax error/],
  ["an MSBuild file of the same name", { "a.mrg": TREES, "a.props": "<Project />\n" }, /in the way/],
  ["a faulty project file", { "a.mrg": TREES, "rolecall.json": "{ nonsense" }, /rolecall\.json/],
])("refuses to write, given %s", async (_, files, message) => {
  const client = await serve(files);
  await client.label("a.mrg", "bought");
  await eventually(() => client.messages.join()).toMatch(message);
  expect(client.edits).toEqual([]);
});
