import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver";
import { rolecall } from "../../support/cli";
import { CLASHING, COORDINATED, eventually, serve, TREES } from "./support";

const eat = (file, last) => `${file} 1 1 gold eat eat.01 ----- 0:1-ARG0 1:0-rel ${last}\n`;
const FILES = { "open.mrg": TREES, "a.mrg": TREES, "a.prop": eat("a.mrg", "2:1-ARG0") };
const NO_MODEL = { "rolecall.json": '{ "rules": { "unlikely-role": "off", "role-transition": "off" } }' };

const lint = (client, ...token) => client.connection.sendRequest("rolecall/lintWorkspace", { token: "t" }, ...token);
const codes = (client, name) => client.problems(name).map(({ code }) => code);

test("closed files get their problems, with progress, until they are cleared", async () => {
  const client = await serve({ ...FILES, ...NO_MODEL });
  const shares = [];
  client.connection.onProgress({}, "t", (share) => shares.push(share));
  expect(await lint(client)).toEqual({ message: "1 warning in 3 files.", problems: 1 });
  expect(client.problems("a.prop")).toMatchObject([
    {
      code: "duplicate-role",
      severity: 2,
      range: { start: { line: 0, character: 49 } },
      relatedInformation: [{ location: { uri: client.uri("a.prop") } }],
    },
  ]);
  expect([shares.includes(0.5), shares.at(-1)]).toEqual([true, 1]);
  await client.connection.sendNotification("rolecall/clearLint", {});
  await eventually(() => codes(client, "a.prop")).toEqual([]);
});

test("live problems take over while a file is open, and an edited file is checked again once it is closed", async () => {
  const client = await serve({ ...FILES, ...NO_MODEL });
  await lint(client);
  client.open("a.prop");
  client.replace("a.prop", "2:1-ARG0", "2:1-ARG1");
  await eventually(() => codes(client, "a.prop")).toEqual([]);
  client.close("a.prop");
  await eventually(() => codes(client, "a.prop")).toEqual(["duplicate-role"]);

  client.open("a.prop");
  client.replace("a.prop", "2:1-ARG0", "2:1-ARGM-XYZ");
  client.save("a.prop");
  await eventually(() => codes(client, "a.prop")).toEqual(["unknown-label"]);
  const cleared = new Promise((resolve) => {
    client.onDiagnostics = () => client.problems("a.prop").length === 0 && resolve(true);
  });
  client.close("a.prop");
  await cleared;
  await eventually(() => codes(client, "a.prop")).toEqual(["unknown-label"]);
});

test("a pointer file that serves many keeps its problems about the trees that are not loaded", async () => {
  const shared = eat("a.mrg", "2:1-ARG0") + eat("b.mrg", "1:1-ARG1") + eat("c.mrg", "2:1-ARG0");
  const client = await serve({ "a.mrg": TREES, "b.mrg": TREES, "c.mrg": TREES, "prop.txt": shared, ...NO_MODEL });
  const found = () =>
    client
      .problems("prop.txt")
      .map(({ range, code }) => `${range.start.line} ${code}`)
      .sort();
  await eventually(found).toEqual(["0 duplicate-role"]);
  await lint(client);
  await eventually(found).toEqual(["0 duplicate-role", "1 overlapping-arguments", "2 duplicate-role"]);
  client.open("prop.txt");
  client.replace("prop.txt", eat("a.mrg", "2:1-ARG0"), "");
  await eventually(found).toEqual(["0 overlapping-arguments", "1 duplicate-role"]);
});

test("a shared pointer file that cannot be read is reported at its own address", async () => {
  const client = await serve({ "open/a.mrg": TREES, "c/b.mrg": TREES, "c/prop.txt": "", ...NO_MODEL });
  client.write("c/prop.txt", Buffer.from(eat("b\xe9.mrg", "2:1-ARG1"), "latin1"));
  await lint(client);
  expect(codes(client, "c/prop.txt")).toEqual(["unreadable-file"]);
});

test("the baseline and the excludes are honoured", async () => {
  const client = await serve({ ...FILES, ...NO_MODEL });
  rolecall(["lint", ".", "--write-baseline", "lint-baseline.json"], { cwd: client.folder });
  for (const folder of ["new", "old"]) client.write(`${folder}/b.mrg`, "( (S (NP (NN Rain))\n");
  client.connection.onRequest("workspace/configuration", ({ items }) =>
    items.map(({ section }) => (section === "files.exclude" ? { "**/old": true } : {})),
  );
  expect((await lint(client)).message).toBe("1 error in 4 files, besides 1 in the baseline.");
  expect(["a.prop", "old/b.mrg", "new/b.mrg"].map((name) => codes(client, name))).toEqual([[], [], ["tree-syntax"]]);
});

test("a baseline that is named must be there", async () => {
  const client = await serve(FILES, { settings: { lint: { baseline: "known.json" } } });
  expect([await lint(client), client.messages]).toEqual([
    null,
    [expect.stringContaining("known.json cannot be found")],
  ]);
});

test.each([
  [false, true],
  [true, false],
])("with blind mode %s, the model's rules run: %s", async (blind, runs) => {
  const files = { "open.mrg": TREES, "a.mrg": COORDINATED, "a.props": CLASHING };
  const client = await serve(files, { settings: { suggestions: { blind } } });
  await lint(client);
  expect(codes(client, "a.props").includes("role-transition")).toBe(runs);
});

test("in Restricted Mode, a project's paths are not followed", async () => {
  const files = { ...FILES, "rolecall.json": '{ "model": "nowhere" }' };
  expect(await lint(await serve(files))).toBeNull();
  expect(await lint(await serve(files, { trusted: false }))).not.toBeNull();
});

test("a run can be cancelled, and another started", async () => {
  const client = await serve({ ...FILES, ...NO_MODEL });
  const source = new CancellationTokenSource();
  const cancelled = lint(client, source.token);
  source.cancel();
  expect([await cancelled, client.problems("a.prop")]).toEqual([null, []]);
  expect((await lint(client)).problems).toBe(1);
});
