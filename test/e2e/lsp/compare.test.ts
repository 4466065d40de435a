import { existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { serve, TRACED, TREES } from "./support";

const line = (tree, roles, annotator = "ann") =>
  tree === 0
    ? `t.mrg 0 2 ${annotator} buy buy.01 ----- ${roles}\n`
    : `t.mrg 1 1 ${annotator} eat eat.01 ----- ${roles}\n`;
const ANN = line(0, "0:1-ARG0 2:0-rel 3:1-ARG1") + line(1, "0:1-ARG0 1:0-rel 2:1-ARG1");
/** The baker is ARG2 and the boat has no role. The owls are agreed. */
const BEN = "- (A2*\n- *)\nbuy.01 (V*)\n- *\n- *\n- *\n\n- (A0*)\neat.01 (V*)\n- (A1*)\n- *\n";
const FILES = { "t.mrg": TREES, "ann/t.prop": ANN, "ben/t.props": BEN };
const EATING = line(1, "0:1-ARG0 1:0-rel 2:1-ARG1", "gold");
const ROOM = { width: 500, height: 400 };

async function start(files = {}, options = undefined) {
  const client = await serve({ ...FILES, ...files }, options);
  const at = (name) => name && path.join(client.folder, name);
  const send = (method, params) => client.connection.sendRequest(`rolecall/${method}`, params);
  const compare = async (a, b, result) => {
    const isOpen = await send("compare", { a: at(a), b: at(b), trees: at("t.mrg"), result: at(result), token: "t" });
    const press = async (...actions) => {
      const views = [];
      for (const action of actions) views.push(await send("comparison", { result: at(result), action, room: ROOM }));
      return views.at(-1);
    };
    return isOpen && press;
  };
  return { client, at, send, compare, read: (name) => readFileSync(at(name), "utf8") };
}

test("each disagreement is shown on the tree, and the decisions go to a third file", async () => {
  const { client, compare, read } = await start();
  const press = await compare("ann/t.prop", "ben/t.props", "out.prop");
  const first = await press("show");
  expect(first.spoken).toBe(
    '1 of 2 disagreements. buy.01: Which role? A: ARG0 "The baker". B: ARG2 "The baker". Undecided.',
  );
  expect(first.html.match(/<svg /g)).toHaveLength(2);
  // Of 4 and 3 arguments 2 are shared. Over 4 spans, 2 agree and chance expects 1.
  expect(first.html).toMatch(/Argument F1<\/dt> <dd>57.14<.*κ<\/dt> <dd>0.333</s);
  expect((await press("takeB")).spoken).toContain('Is it an argument? A: ARG1 "a boat". B: nothing.');
  expect(await press("takeA")).toMatchObject({ isUnwritten: true, spoken: expect.stringContaining("All are decided") });
  expect(await press("write")).toMatchObject({ isUnwritten: false });
  expect(read("out.prop")).toBe(line(0, "0:1-ARG2 2:0-rel 3:1-ARG1", "gold") + EATING);
  expect([read("ann/t.prop"), read("ben/t.props"), client.questions]).toEqual([ANN, BEN, []]);
});

test("an undecided predicate is left out, and only after asking", async () => {
  const { client, compare, read, at } = await start();
  const press = await compare("ann/t.prop", "ben/t.props", "out.prop");
  await press("takeA", "takeA", "undo", "write");
  expect(client.questions[0].detail).toBe("It leaves out 1 predicate with 1 undecided disagreement.");
  expect(existsSync(at("out.prop"))).toBe(false);
  client.answer = "Write";
  await press("write");
  expect(read("out.prop")).toBe(EATING);
  await press("takeAllB", "write");
  expect(read("out.prop")).toBe(line(0, "0:1-ARG0 2:0-rel", "gold") + EATING);
  expect(client.questions).toHaveLength(2);
});

test("decisions last, whichever file is first, until what they were about changes", async () => {
  const { client, compare, read } = await start();
  await (await compare("ann/t.prop", "ben/t.props", "out.props"))("takeB", "takeA");
  client.write("out.props.decisions", `${read("out.props.decisions")}{"id":"torn`);
  await (await compare("ben/t.props", "ann/t.prop", "out.props"))("write");
  expect(read("out.props")).toBe(BEN.replace("- *\n- *\n- *\n\n", "- (A1*\n- *)\n- *\n\n"));

  const press = await compare("ann/t.prop", "ben/t.props", "out.props");
  client.write("ben/t.props", BEN.replace("A2", "AM-LOC"));
  await press("write");
  expect(client.messages).toEqual(["t.props has changed. Compare the files again: your decisions are kept."]);
  const { html, spoken } = await (await compare("ann/t.prop", "ben/t.props", "out.props"))("show");
  expect([html.includes("1 of 2 decided"), spoken]).toEqual([true, expect.stringMatching(/ARGM-LOC.*Undecided/)]);
});

test("the result replaces no input, and no edited file unasked", async () => {
  const { client, compare, read, at } = await start();
  symlinkSync(at("ann/t.prop"), at("link.prop"));
  for (const result of ["ben/t.props", "link.prop", "t.mrg"]) {
    expect(await compare("ann/t.prop", "ben/t.props", result)).toBeNull();
    expect(client.messages.pop()).toContain("must go to a third file");
  }
  const press = await compare("ann/t.prop", "ben/t.props", "out.prop");
  await press("takeAllA", "write");
  client.write("out.prop", EATING);
  await press("write");
  expect([client.questions[0].choices, read("out.prop")]).toEqual([["Replace"], EATING]);
});

test("columns say what they cannot hold", async () => {
  const sold = (role) => `t.mrg 0 3 ann sell sell.01 ----- 0:1*4:1-${role} 3:0-rel\n`;
  const { client, compare } = await start({ "t.mrg": TRACED, "a.prop": sold("ARG1"), "b.prop": sold("ARG2") });
  await (await compare("a.prop", "b.prop", "out.props"))("takeA", "write");
  expect(client.questions[0].detail).toBe("Its format cannot hold trace chains.");
});

test("a mixture that repeats a role is warned of, and stays in view", async () => {
  const other = line(0, "0:1-ARG1 2:0-rel 3:1-ARG0") + line(1, "0:1-ARG2 1:0-rel 2:1-ARG1");
  const { compare } = await start({ "b.prop": other });
  const { spoken } = await (await compare("ann/t.prop", "b.prop", "out.prop"))("takeA", "takeB");
  expect(spoken).toMatch(/^buy.01 has ARG0 twice. 2 of 3 /);
});

test("a file is compared with the model, but not in blind mode", async () => {
  const slip = { "a.prop": line(0, "0:1-ARG0 2:0-rel 3:1-ARGM-TMP") };
  const { compare, read } = await start(slip);
  const press = await compare("a.prop", undefined, "out.prop");
  expect((await press("show")).spoken).toContain('A: ARGM-TMP "a boat". B: ARG1 "a boat"');
  await press("takeB", "write");
  expect(read("out.prop")).toBe(line(0, "0:1-ARG0 2:0-rel 3:1-ARG1", "gold"));
  const blind = await start(slip, { settings: { suggestions: { blind: true } } });
  expect(await blind.compare("a.prop", undefined, "out.prop")).toBeNull();
});

test("the user's words stay text", async () => {
  const { compare } = await start({ "t.mrg": TREES.replace("baker", "<img/src=x>") });
  const { html } = await (await compare("ann/t.prop", "ben/t.props", "<i>.prop"))("show");
  expect(html).toContain("&#60;img/src=x&#62;");
  expect(html).not.toMatch(/<img|<i>/);
});

test("the files on offer are the workspace's annotation, and the plan names a result beside both", async () => {
  const { send, at } = await start({ "Directory.Build.props": "<Project/>" });
  expect(await send("annotationFiles", {})).toEqual([at("ann/t.prop"), at("ben/t.props")]);
  expect(await send("planComparison", { a: at("ben/t.props"), b: at("ann/t.prop") })).toEqual({
    needsTrees: true,
    result: at("t.adjudicated.prop"),
  });
});
