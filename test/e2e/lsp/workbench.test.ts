import { describe, expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver";
import type { Cursor } from "../../../server/src/protocol";
import {
  type Action,
  ActionRequest,
  ChoicesRequest,
  FillingNotification,
  StateRequest,
} from "../../../server/src/protocol/workbench";
import type { ClientOptions } from "./client";
import { CLASHING, COORDINATED, eventually, serve, TRACED, TREES } from "./support";

const POINTERS = { settings: { companion: { format: "prop" }, annotator: { name: "ann" } } };
const BLIND = { settings: { ...POINTERS.settings, suggestions: { blind: true }, roles: { show: "all" } } };

async function workbench(files: Record<string, string>, needle: string, options: ClientOptions = POINTERS) {
  const client = await serve(files, options);
  let cursor: Cursor = client.cursor("a.mrg", needle);
  await client.hover("a.mrg", needle);
  const state = async () => await client.connection.sendRequest(StateRequest, cursor);
  await state();
  return {
    client,
    state,
    at: (other: string) => {
      cursor = client.cursor("a.mrg", other);
    },
    act: async (action: Action) => {
      const outcome = await client.connection.sendRequest(ActionRequest, { cursor, action });
      cursor = outcome?.cursor ?? cursor;
      return outcome;
    },
    choices: () => client.connection.sendRequest(ChoicesRequest, cursor),
    /** The focus, in one line. */
    shown: async () => {
      const { predicates = [], focus } = (await state())?.sentence ?? {};
      const own = predicates.find(({ word }) => word === focus);
      const args = own?.args.map(({ role, text }) => `${role}=${text}`).sort() ?? [];
      return own && [own.status, own.roleset, ...args].join(" ");
    },
  };
}

test("one key accepts a predicate, as one edit, and goes to the next", async () => {
  const { client, act, shown, state } = await workbench({ "a.mrg": TREES }, "(TOP");
  await act({ kind: "accept" });
  expect(client.edits).toEqual([]);
  await eventually(async () => (await state())?.progress).toMatchObject({ done: 0, total: 2 });
  await act({ kind: "accept" });
  expect(await shown()).toBe("suggested eat.01 ARG0=Owls ARG1=mice");
  expect((await act({ kind: "accept" }))?.message).toBe("Accepted eat.01. Every predicate in this file is done.");
  expect(client.edits).toHaveLength(2);
  expect(client.text("a.prop")).toBe(`a.mrg 0 2 ann buy buy.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1
a.mrg 1 1 ann eat eat.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1
`);
  await eventually(async () => (await state())?.progress).toMatchObject({ done: 2, total: 2 });
  await act({ kind: "go", to: "next" });
  expect(await shown()).toMatch(/^reviewed buy/);
  await act({ kind: "go", to: "previous" });
  expect(await shown()).toMatch(/^reviewed eat/);
});

describe.each(["prop", "props"])("in a .%s", (format) => {
  const options = { settings: { companion: { format } } };

  test("the other suggestions give way to a correction, and stay unreviewed until accepted", async () => {
    const { client, act, at, shown } = await workbench({ "a.mrg": TREES }, "bought", options);
    at("(NP (DT The)");
    await act({ kind: "setRole", role: "ARG1" });
    expect(await shown()).toMatch(/^unreviewed buy.01 .*ARG1=The baker/);
    expect(await shown()).not.toContain("ARG1=a boat");
    at("(NP (DT a)");
    await act({ kind: "setRole", role: "ARGM-NEG" });
    expect(await shown()).toBe("unreviewed buy.01 ARG1=The baker ARGM-NEG=a boat");
    await act({ kind: "clearRole" });
    at("(NP (DT The)");
    await act({ kind: "setRole", role: "ARG0" });
    expect(await shown()).toBe("unreviewed buy.01 ARG0=The baker");
    expect(client.edits).toHaveLength(4);
    await act({ kind: "accept" });
    at("bought");
    expect(await shown()).toBe("reviewed buy.01 ARG0=The baker");
    at("(NP (DT The)");
    await act({ kind: "setRole", role: "ARG2" });
    expect(await shown()).toBe("reviewed buy.01 ARG2=The baker");
  });

  test("the suggestions follow another roleset", async () => {
    const trees = "(TOP (S (NP (PRP She)) (VP (VBD left) (NP (DT the) (NN house)))))\n";
    const { act, shown, choices } = await workbench({ "a.mrg": trees }, "left", options);
    expect((await choices())?.rolesets.length).toBeGreaterThan(1);
    await act({ kind: "setRoleset", roleset: "be.01" });
    expect(await shown()).toMatch(/^unreviewed be\.01/);
    expect(await shown()).not.toContain("ARG0");
  });

  test("a proposition can be removed", async () => {
    const { client, act, shown } = await workbench({ "a.mrg": TREES }, "bought", options);
    await act({ kind: "labelSentence" });
    expect(await shown()).toMatch(/^unreviewed/);
    await act({ kind: "removeProposition" });
    expect(await shown()).toMatch(/^suggested/);
    expect(client.text(`a.${format}`)).not.toContain("buy");
  });
});

test("a silent subject is suggested where pointers can hold it, and stays cleared", async () => {
  const trees = "( (S (NP-SBJ (-NONE- *PRO*)) (VP (VB Sell) (NP (DT the) (NN boat)))))\n";
  const { act, at, shown } = await workbench({ "a.mrg": trees }, "Sell", {});
  expect(await shown()).toBe("suggested sell.01 ARG0=*PRO* ARG1=the boat");
  at("(NP-SBJ");
  await act({ kind: "clearRole" });
  expect(await shown()).toBe("unreviewed sell.01 ARG1=the boat");
  const columns = await workbench({ "a.mrg": trees }, "Sell", { settings: { companion: { format: "props" } } });
  expect(await columns.shown()).toBe("suggested sell.01 ARG1=the boat");
});

test("a selected node keeps the focus even if it is a predicate", async () => {
  const { act, state, client } = await workbench({ "a.mrg": COORDINATED }, "bought");
  for (const to of ["parent", "nextSister", "nextSister", "child"] as const) await act({ kind: "move", to });
  expect((await state())?.sentence).toMatchObject({ focus: 2, selected: { text: "sold" } });
  expect(await client.chips("a.mrg", "sold")).toContain("sell.01");
});

test("the roles to pick are in the model's order", async () => {
  const { at, choices } = await workbench({ "a.mrg": TREES }, "bought");
  at("(NP (DT a)");
  const roles = (await choices())?.roles ?? [];
  expect(roles[0].name).toBe("ARG1");
  expect(roles.find(({ name }) => name === "ARGM-TMP")?.meaning).toMatch(/^time/);
});

test("the least confident suggestions come in order", async () => {
  const { act } = await workbench({ "a.mrg": TREES + COORDINATED }, "bought");
  const shares = [];
  for (let step = 0; step < 4; step++) shares.push(await act({ kind: "go", to: "leastConfident" }));
  expect(new Set(shares.map((own) => JSON.stringify(own?.cursor))).size).toBe(4);
  const numbers = shares.map((own) => Number(/(\d+)%/.exec(own?.message ?? "")?.[1]));
  expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
});

test("a refused action changes nothing and says why", async () => {
  const { client, act } = await workbench({ "a.mrg": TREES }, "bought");
  expect(await act({ kind: "setRole", role: "ARG0" })).toMatchObject({ refused: true, message: /holds the predicate/ });
  expect((await act({ kind: "setRole", role: "a b" }))?.refused).toBe(true);
  expect((await act({ kind: "setRoleset", roleset: "a b.01" }))?.refused).toBe(true);
  expect(client.edits).toEqual([]);
  expect(client.messages).toHaveLength(3);
});

test("a trace that columns cannot hold brings the offer to convert", async () => {
  const files = { "a.mrg": TRACED, "a.props": "- (A1*\n- *)\n- *\nsell.01 (V*)\n- *\n" };
  const { client, act, at } = await workbench(files, "sold");
  client.replace("a.mrg", "*-1", "*");
  at("(NP (-NONE-");
  expect((await act({ kind: "setRole", role: "ARG2" }))?.message).toBe("Cancelled.");
  expect(client.questions[0].message).toContain("cannot hold");
  expect(client.text("a.props")).toBe(files["a.props"]);
});

describe("Label File", () => {
  const reviewed = "a.mrg 0 2 bea buy buy.01 ----- 2:0-rel 3:1-ARG2\n";

  test("fills in only what is unlabelled, as auto", async () => {
    const { client, act, shown } = await workbench({ "a.mrg": TREES, "a.prop": reviewed }, "bought");
    await act({ kind: "labelFile" });
    expect(client.text("a.prop")).toBe(`${reviewed}a.mrg 1 1 auto eat eat.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1\n`);
    expect(client.edits).toHaveLength(1);
    await act({ kind: "accept" });
    expect(await shown()).toMatch(/^unreviewed eat/);
    await act({ kind: "accept" });
    expect(client.text("a.prop")).toContain("1 1 ann eat");
  });

  test("asks before it fills columns", async () => {
    const { client, act } = await workbench({ "a.mrg": TREES }, "bought", {});
    expect((await act({ kind: "labelFile" }))?.message).toBe("Cancelled.");
    expect(client.text("a.props")).toBeUndefined();
    client.answer = "Label File";
    await act({ kind: "labelFile" });
    expect(client.text("a.props")).toMatch(/buy\.01.*eat\.01/s);
  });

  test("writes nothing when it is cancelled", async () => {
    const { client } = await workbench({ "a.mrg": TREES.repeat(2000) }, "bought");
    const source = new CancellationTokenSource();
    client.connection.onNotification(FillingNotification, () => source.cancel());
    const params = { cursor: client.cursor("a.mrg", "bought"), action: { kind: "labelFile" } } as const;
    expect(await client.connection.sendRequest(ActionRequest, params, source.token)).toEqual({ message: "Cancelled." });
    expect(client.edits).toEqual([]);
  });
});

test("marks are saved with the trees, and found again after a restart and a new first tree", async () => {
  const first = await workbench({ "a.mrg": TREES }, "bought");
  await first.act({ kind: "labelSentence" });
  await first.act({ kind: "mark", mark: "not-a-predicate" });
  await first.act({ kind: "mark", mark: "unsure", note: "ask\t<b>\nlater" });
  expect(first.client.edits).toHaveLength(3);
  expect(first.client.text("a.prop")).toBe("");
  const uri = first.client.uri("a.mrg");
  expect(await first.client.connection.sendRequest("rolecall/treesSaved", { uri })).toContain(
    first.client.uri("a.marks"),
  );

  const files = { "a.mrg": TRACED + TREES, "a.marks": first.client.text("a.marks") ?? "" };
  const { client, act, at, state, shown } = await workbench(files, "bought");
  expect((await state())?.sentence?.predicates).toEqual([]);
  expect(await client.hover("a.mrg", "bought")).toContain("not a predicate");
  await act({ kind: "go", to: "marked" });
  expect((await state())?.sentence?.marks).toEqual([{ word: 1, kind: "unsure", note: "ask <b> later" }]);
  await act({ kind: "accept" });
  at("bought");
  await act({ kind: "addPredicate" });
  expect(await shown()).toMatch(/^unreviewed buy/);
  expect(client.text("a.marks")).toBe("");
});

describe("blind mode", () => {
  const auto = "a.mrg 0 2 auto buy buy.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1\n";

  test.each([{}, { "a.prop": auto }])("shows no suggestion, with %j", async (companion) => {
    const { client, act, at, shown, choices } = await workbench({ "a.mrg": TREES, ...companion }, "bought", BLIND);
    expect(await shown()).toBe("suggested buy.XX");
    expect(await client.chips("a.mrg", "bought")).toEqual(["buy.XX"]);
    expect(await client.hover("a.mrg", "bought")).not.toMatch(/ARG|%|\.01/);
    expect((await client.hover("a.mrg", "boat")) ?? "").not.toMatch(/ARG|%/);
    const range = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
    const textDocument = { uri: client.uri("a.mrg") };
    expect(await client.connection.sendRequest("textDocument/inlayHint", { textDocument, range })).toEqual([]);
    at("(NP (DT a)");
    const listed = await choices();
    expect(JSON.stringify(listed)).not.toContain("probability");
    at("(NP (DT The)");
    expect(await choices()).toEqual(listed);
    for (const kind of ["labelSentence", "labelFile", "accept"] as const)
      expect((await act({ kind }))?.refused).toBe(true);
    expect((await act({ kind: "go", to: "leastConfident" }))?.refused).toBe(true);
    await client.label("a.mrg", "bought");
    expect(client.edits).toEqual([]);

    await act({ kind: "setRole", role: "ARG0" });
    await act({ kind: "setRoleset", roleset: "buy.01" });
    expect(client.text("a.prop")).toBe("a.mrg 0 2 ann buy buy.01 ----- 0:1-ARG0 2:0-rel\n");
  });

  test("has no problems from the model", async () => {
    const files = { "a.mrg": COORDINATED, "a.props": CLASHING.replace("(A1*)", "(AM-TPM*)") };
    const { client } = await workbench(files, "bought", BLIND);
    client.open("a.props");
    await client.hover("a.props", "buy");
    client.replace("a.props", "AM-TPM", "AM-PTM");
    await eventually(() => client.problems("a.props").map(({ message }) => message)).toEqual([
      expect.stringContaining("PTM"),
    ]);
  });
});
