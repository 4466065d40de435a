import fc from "fast-check";
import { expect, test } from "vitest";
import { adjudicate } from "../../../server/src/propbank/adjudicate";
import { parseRecord, resolveRecord } from "../../../server/src/propbank/annotation";
import { disagreements } from "../../../server/src/propbank/diff";
import { defaultStyle } from "../../../server/src/propbank/style";
import { printLine } from "../../../server/src/propbank/write-line";
import { parseTree } from "../../../server/src/treebank/parse";
import { annotatedTree, proposition, show } from "../../support/propositions";

const merge = (a, b, choiceOf) => adjudicate({ a, b }, disagreements(a, b), choiceOf, "judge");

test("taking one side everywhere gives that side", () => {
  fc.assert(
    fc.property(annotatedTree, fc.constantFrom("a", "b"), ({ first: a, second: b }, side) => {
      expect(merge(a, b, () => side).map(show)).toEqual({ a, b }[side].map(show));
    }),
  );
});

test("nothing is written of a predicate with an undecided disagreement", () => {
  fc.assert(
    fc.property(
      annotatedTree,
      fc.infiniteStream(fc.constantFrom("a", "b", undefined)),
      ({ first, second }, choices) => {
        const open = new Set();
        const merged = merge(first, second, ({ word }) => {
          const choice = choices.next().value;
          if (!choice) open.add(word);
          return choice;
        });
        expect(merged.filter(({ word }) => open.has(word))).toEqual([]);
      },
    ),
  );
});

// "voles that *T* were seen *", and "*PRO* seeing".
const tree = parseTree(`( (NP (NP (NNS voles)) (SBAR (WHNP-1 (WDT that))
  (S (NP-SBJ-2 (-NONE- *T*-1)) (VP (VBD were) (VP (VBN seen) (NP (-NONE- *-2)))))))) `);
const HEAD = "a.mrg 0 4 judge see see.01 -----";
const read = (items, annotator = "ann") =>
  resolveRecord(parseRecord("prop", `${HEAD.replace("judge", annotator)} ${items}`), tree).propositions;
const print = ([merged]) => printLine(tree, 0, merged, defaultStyle("prop", "a.mrg")).replace(`${HEAD} `, "");

test.each([
  ["links", "0:1*1:1*2:1*5:1-ARG1 0:1*1:1-LINK-SLC 4:0-rel", "0:1*1:1*2:1*5:1-ARG1 4:0-rel"],
  ["role", "0:1-ARG1-of 4:0-rel", "0:1-ARG1-for 4:0-rel"],
  ["role,role", "0:1*1:1*2:1-ARG1 0:1*1:1-LINK-SLC 4:0-rel", "0:1*1:1*2:1-ARG2 4:0-rel"],
])("pointers that differ in %s come out as either side had them", (kinds, first, second) => {
  const [a, b] = [read(first), read(second)];
  expect(
    disagreements(a, b)
      .map(({ kind }) => kind)
      .join(),
  ).toBe(kinds);
  expect([print(merge(a, b, () => "a")), print(merge(a, b, () => "b"))]).toEqual([first, second]);
});

test("a null element is kept against columns, unless its role is given to words", () => {
  const pointers = read("4:0-rel 5:1-ARG1");
  expect(print(merge([proposition("see.01@3")], pointers, () => undefined))).toBe("4:0-rel 5:1-ARG1");
  expect(merge(pointers, [proposition("see.01@3 ARG1:0-1")], () => "b").map(show)).toEqual(["see.01@3 V:3-4 ARG1:0-1"]);
});

test("what only the model has said stays unreviewed", () => {
  const signed = (a, b) => merge(read("4:0-rel", a), read("4:0-rel", b), () => undefined)[0].annotator;
  expect([signed("auto", "auto"), signed("auto", "ben")]).toEqual(["auto", "judge"]);
});
