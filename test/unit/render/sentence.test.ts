// Checks a sentence with its roles, as text, as Markdown and as rows of spans.
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { roleRowsSvg } from "../../../server/src/render/role-rows";
import { sentenceMarkdown, sentenceText } from "../../../server/src/render/sentence";
import { parseTree } from "../../../server/src/treebank/parse";
import { AWKWARD_SHOWN, AWKWARD_WORDS, elementsOf, textsOf } from "./support";

const flat = (words: string[]) => parseTree(`(S ${words.map((word) => `(NN ${word})`).join(" ")})`);
const spans = (...edges: number[]) => edges.flatMap((start, at) => (at % 2 ? [] : { start, end: edges[at + 1] }));
const proposition = (word: number, roles: Record<string, number[]>) => ({
  word,
  lemma: "say",
  rel: spans(word, word + 1),
  args: Object.entries(roles).map(([role, edges]) => ({ role, spans: spans(...edges) })),
});

const tree = flat("Voles , Ada said , <b> hide".split(" "));
const say = proposition(3, { ARG1: [0, 1, 5, 7], ARG0: [2, 3], ARG2: [] });
const long = flat(Array.from({ length: 100 }, (_, at) => `w${at}`));

test("plain and coloured text", () => {
  const plain = "[ARG1 Voles] , [ARG0 Ada] [V said] , [C-ARG1 <b> hide]";
  expect(sentenceText(tree, say)).toBe(plain);
  expect(sentenceText(tree, say, true)).toContain("\x1b[34m[ARG0");
  expect(stripVTControlCharacters(sentenceText(tree, say, true))).toBe(plain);
});

test("brackets balance when spans nest or outrun the words", () => {
  expect(sentenceText(flat(["a", "b", "c"]), proposition(1, { ARG0: [0, 9], ARG1: [7, 8] }))).toBe("[ARG0 a [V b] c]");
});

test("Markdown keeps the words near each bracket", () => {
  expect(sentenceMarkdown(tree, say)).toContain("\\[**C-ARG1** \\<b\\> hide\\]");
  expect(sentenceMarkdown(long, proposition(10, { ARG1: [11, 90] }), 2)).toBe(
    "… w8 w9 \\[**V** w10\\] \\[**ARG1** w11 w12 … w88 w89\\] w90 w91 …",
  );
});

test("rows name each span, and flag the doubtful", () => {
  const rows = [{ proposition: say }, { proposition: proposition(6, { ARG0: [0, 1] }), suggested: true }];
  const svg = roleRowsSvg(tree, rows, { width: 600, warnings: [{ proposition: 1, argument: 0 }] }, "classes");
  const found = elementsOf(svg).filter(({ attributes }) => attributes.class === "span");
  expect(found.map(({ attributes }) => attributes["aria-label"])).toEqual([
    "ARG1: Voles",
    "ARG0: Ada",
    "V: said",
    "C-ARG1: <b> hide",
    "suggested ARG0, doubtful: Voles",
    "suggested V: hide",
  ]);
});

test("rows wrap to the width and lose no word", () => {
  const svg = roleRowsSvg(long, [{ proposition: proposition(10, { ARG1: [11, 90] }) }], { width: 500 }, "dark");
  expect(Number(elementsOf(svg)[0].attributes.width)).toBeLessThanOrEqual(500);
  expect(textsOf(svg).filter((text) => text.startsWith("w"))).toEqual(long.words.map(({ word }) => word));
  expect(textsOf(svg)).toContain("… ARG1 …");
});

test("rows show words as typed", () => {
  expect(textsOf(roleRowsSvg(flat(AWKWARD_WORDS), [], { width: 500 }, "light"))).toEqual(AWKWARD_SHOWN);
});
