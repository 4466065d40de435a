import { expect, test } from "vitest";
import { drawSentence, exportSentence } from "../../../server/src/ide/panel";
import { sentenceOf } from "../../../server/src/ide/sentence";
import { readSettings } from "../../../server/src/ide/settings";
import { indexFrames } from "../../../server/src/propbank/frames";
import { loadLabeller } from "../../../server/src/workspace/model";
import { CLASHING, COORDINATED } from "../../e2e/lsp/support";
import { AWKWARD_SHOWN, AWKWARD_WORDS, elementsOf, textsOf } from "../render/support";
import { fixture } from "./check";

const settings = readSettings(undefined);
const labeller = await loadLabeller();
const WIDE = { treeWidth: 2000, treeHeight: 2000, rowsWidth: 2000 };
const NARROW = { ...WIDE, treeWidth: 10 };

const TREE = `( (S (NP-SBJ-1 (NP (DT The) (NN boat)) (PP (IN from) (NP (DT the) (NN north))))
  (VP (VBD was) (VP (VBN sold) (NP (-NONE- *-1))))))`;
const LINE = "a.mrg 0 6 gold sell sell.01 ----- 0:2*7:1-ARG1 6:0-rel\n";
const [SUBJECT, NORTH, SOLD, TRACE] = [2, 10, 14, 15];

function sentenceFrom(trees, annotation, format: "prop" | "props" = "prop", resources = {}) {
  const { pairing } = fixture(trees, annotation, format);
  pairing.resources = { severities: {}, ...resources };
  return sentenceOf(pairing, pairing.trees.counted[0]);
}

function draw(sentence, shown) {
  return drawSentence(sentence, { focus: 6, selected: SOLD, room: WIDE, ...shown }, settings);
}

function foldedIn({ tree }) {
  return elementsOf(tree, "g").flatMap(({ attributes }) =>
    attributes["aria-expanded"] === "false" ? Number(attributes["data-node"]) : [],
  );
}

test("a fold opens for the selection and stays open, until the focus moves", () => {
  const sentence = sentenceFrom(TREE, LINE);
  expect(foldedIn(draw(sentence, { room: NARROW }))).toEqual([SUBJECT]);
  const { folds, ...inside } = draw(sentence, { room: NARROW, selected: NORTH });
  expect(foldedIn(inside)).toEqual([3]);
  expect(foldedIn(draw(sentence, { room: NARROW, folds }))).toEqual([3]);
  expect(foldedIn(draw(sentence, { room: NARROW, folds, focus: 5 }))).toContain(SUBJECT);
});

test("the user's folds are kept and exported, but never hide the selection", () => {
  const sentence = sentenceFrom(TREE, LINE);
  const folds = { ...draw(sentence, {}).folds, byUser: { [SUBJECT]: true } };
  expect(foldedIn(draw(sentence, { folds }))).toEqual([SUBJECT]);
  expect(foldedIn(draw(sentence, { folds, selected: NORTH }))).toEqual([]);
  expect(exportSentence(sentence, { focus: 6, folds, format: "forest" }, settings)).toContain(
    "[{The boat from the north}, roof",
  );
  expect(exportSentence(sentence, { focus: 6, format: "forest" }, settings)).not.toContain("roof");
});

test("only an argument lights its PAF, from its words or from its trace", () => {
  const sentence = sentenceFrom(TREE, LINE, "prop", { labeller });
  const isLit = (selected) => draw(sentence, { selected }).tree.includes('stroke-width="3"');
  expect([SUBJECT, TRACE, NORTH, SOLD].map(isLit)).toEqual([true, true, false, false]);
});

test("the selected node has its address and meaning", () => {
  expect(draw(sentenceFrom(TREE, LINE), { selected: SUBJECT })).toMatchObject({
    address: "0:2",
    gloss: expect.stringContaining("noun phrase"),
  });
});

test("the roleset's roles come first, with their keys", () => {
  const roles = [{ role: "ARG1", description: "goods", functionLabel: "", thematicRoles: [] }];
  const examples = [{ text: "It sold.", args: [{ role: "rel", text: "sold" }] }];
  const frames = indexFrames("", [
    { id: "sell.01", name: "trade", file: "sell", aliases: [], verbNetClasses: [], roles, examples },
  ]);
  const drawing = draw(sentenceFrom(TREE, LINE, "prop", { frames }), {});
  expect(drawing.meaning).toBe("trade");
  expect(drawing.roles[0]).toEqual({ role: "ARG1", meaning: "goods", colour: "arg1", key: "1", defined: true });
  expect(drawing.examples[0].args).toEqual([{ role: "V", text: "sold", colour: "predicate" }]);
});

test("both ends of a bad transition are flagged, unless the rule is off", () => {
  const flagged = (severities) => {
    const { rows, warnings } = draw(sentenceFrom(COORDINATED, CLASHING, "props", { labeller, severities }), {
      focus: 2,
    });
    return [warnings.length, ...textsOf(rows).filter((text) => text.includes("⚠"))];
  };
  expect(flagged({})).toEqual([1, "ARGM-TMP ⚠", "ARGM-LOC ⚠"]);
  expect(flagged({ "role-transition": "off" })).toEqual([0]);
});

test("words appear as typed in the tree, the rows and the exported picture", () => {
  const sentence = sentenceFrom(`(S ${AWKWARD_WORDS.map((word) => `(NN ${word})`).join(" ")})`, "");
  const { tree, rows } = draw(sentence, { focus: undefined, selected: 0 });
  for (const svg of [tree, rows, exportSentence(sentence, { format: "svg" }, settings)]) {
    expect(textsOf(svg).filter((text) => !["S", "NN"].includes(text))).toEqual(AWKWARD_SHOWN);
  }
});
