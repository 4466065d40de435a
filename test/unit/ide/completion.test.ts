import { expect, test } from "vitest";
import { completeAnnotation } from "../../../server/src/ide/complete-annotation";
import { completeTree } from "../../../server/src/ide/complete-trees";
import { completionItems } from "../../../server/src/ide/completion";
import { indexFrames } from "../../../server/src/propbank/frames";
import { fixture } from "./check";

const TREE = "( (S (NP (NNS Owls)) (VP (VBD ate) (NP (NNS voles)))))\n";

function roleset(id: string, name: string, ...descriptions: string[]) {
  const roles = descriptions.map((description, n) => ({ role: `ARG${n}`, description }));
  const examples = [{ text: "Ann ate <b>.", args: [{ role: "ARG1", text: "<b>" }] }];
  return { id, name, file: "eat", aliases: [], verbNetClasses: [], roles, examples };
}
const frames = indexFrames("ours", [
  roleset("eat.01", "consume", "diner", "meal"),
  roleset("eat_up.02", "finish", "finisher"),
  roleset("dine.01", "have dinner"),
]);

function complete(trees: string, annotation?: string, scheme?: object) {
  const { spot } = fixture(trees, annotation, annotation?.startsWith("a.mrg") ? "prop" : "props");
  const resources = { severities: {}, frames, scheme };
  const completion = annotation ? completeAnnotation(spot, spot.document, resources) : completeTree(spot);
  const items = completion ? completionItems(spot, completion) : [];
  const item = (label: string) => items.find((own) => own.label === label);
  return {
    labels: items.map(({ label }) => label),
    item,
    accept(label: string) {
      spot.document.replace(spot.document.offsetsOf(item(label).textEdit.range), item(label).textEdit.newText);
      return spot.document.getText();
    },
  };
}

test.each([
  ["( (S (N$0", "NML", "( (S (NML"],
  ["( (S (VB$0 ate)))", "VBD", "( (S (VBD ate)))"],
  ["( (S (N$0NASA)))", "NNP", "( (S (NNPNASA)))"],
  ["( (S (N$0P-SBJ (NN owl))))", "NML", "( (S (NML-SBJ (NN owl))))"],
  ["( (S (PP-C$0 (IN on))))", "CLR", "( (S (PP-CLR (IN on))))"],
  ["( (S (-N$0)))", "-NONE-", "( (S (-NONE-)))"],
  ["( (S (NP (-NONE- *$0))))", "*T*", "( (S (NP (-NONE- *T*))))"],
  ["( (S (NP-4 (NN owl)) (NP (-NONE- *-$0))))", "4", "( (S (NP-4 (NN owl)) (NP (-NONE- *-4))))"],
])("in %s, %s gives %s", (text, label, expected) => {
  expect(complete(text).accept(label)).toBe(expected);
});

test("tags come first before a word, and a function tag is not offered twice", () => {
  expect(complete("( (S ($0 owl)))").labels[0]).toBe("ADD");
  expect(complete("( (S ($0 (NN owl))))").labels[0]).toBe("S");
  const { labels, item } = complete("( (S (NP-SBJ-$0 (NN owl))))");
  expect([labels.includes("SBJ"), item("TMP").detail]).toEqual([false, expect.stringContaining("time")]);
});

test("the file's own labels are offered, but not the one being typed", () => {
  const { labels } = complete("( (CP (IP (VV 追))))\n( (ZQ$0");
  expect([labels.includes("CP"), labels.includes("ZQ")]).toEqual([true, false]);
});

test.each(["( (S (NN ow$0)))", "( (S (JJ well-$0)))", "( (S (NN \\($0)))"])("words are left alone: %s", (text) => {
  expect(complete(text).labels).toEqual([]);
});

test("a row is offered its word's rolesets, in place of its dash", () => {
  for (const row of ["$0-", "-$0", "ea$0", "eat.$0", "eat.$009"]) {
    const { labels, accept } = complete(TREE, `- *\n${row} (V*)\n- *\n`);
    expect(labels).toEqual(["eat.01", "eat_up.02"]);
    expect(accept("eat.01")).toBe("- *\neat.01 (V*)\n- *\n");
  }
  expect(complete(TREE, "-\ndine$0\n-\n").labels).toContain("dine.01");
});

test("a pointer line is offered rolesets with their roles and examples", () => {
  const { item, accept } = complete(TREE, "a.mrg 0 1 gold eat $0 ----- 1:0-rel\n");
  expect(item("eat.01").detail).toBe("consume");
  expect(item("eat.01").documentation.value).toMatch(/ARG0\*\* diner[\s\S]*Ann ate \\<b\\>/);
  expect(accept("eat.01")).toBe("a.mrg 0 1 gold eat eat.01 ----- 1:0-rel\n");
});

test("roles are the roleset's own, with their meanings, as the file spells them", () => {
  const short = complete(TREE, "- (A0*)\neat.01 (V*)\n- (A$0*)\n");
  expect(short.labels.slice(0, 3)).toEqual(["A0", "A1", "AM-TMP"]);
  expect(short.item("A1")).toMatchObject({ detail: "meal", documentation: { value: expect.stringContaining("Ann") } });
  expect(short.item("A0").documentation).toBeUndefined();
  expect(complete(TREE, "- (ARG0*)\neat.01 (V*)\n- (C-$0\n").accept("ARG0")).toContain("- (C-ARG0\n");
  expect(complete(TREE, "- (A0*)\neat.01 (V*)\n- (A$0M-TMP*)\n").accept("A1")).toContain("- (A1*)\n");
  const line = complete(TREE, "a.mrg 0 1 gold eat eat.01 ----- 1:0-rel 2:1-ARGM-$0\n");
  expect(line.labels).toEqual(expect.arrayContaining(["ARG1", "rel", "LINK-SLC"]));
  expect(line.accept("ARGM-LOC")).toContain(" 2:1-ARGM-LOC\n");
});

test("each column has its own predicate's roles", () => {
  expect(complete(TREE, "eat_up.02 (V*) *\neat.01 * (V*)\n- * ($0\n").item("A0").detail).toBe("diner");
  expect(complete(TREE, "eat_up.02 (V*) *\neat.01 * (V*)\n- ($0 *\n").item("A0").detail).toBe("finisher");
});

test("PropBank I is offered its own adjuncts, and no links", () => {
  const { labels } = complete(TREE, "a.mrg 0 1 gold eat.01 vp--a 2:1-$0\n", { labels: "propbank-1" });
  expect(labels.filter((label) => /PNC|PRP|LVB|LINK/.test(label))).toEqual(["ARGM-PNC"]);
});
