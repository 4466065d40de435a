import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { NO_ROLE } from "../../../server/src/srl/api";
import { parseTree } from "../../../server/src/treebank/parse";
import { nodeOfSpan, textOf } from "../../../server/src/treebank/tree";
import { loadLabeller } from "../../../server/src/workspace/model";
import { proposition } from "../../support/toy-corpus";
import { treeText } from "../../support/trees";

const labeller = await loadLabeller();

function describeAll(tree, suggestions) {
  const words = (spans) => spans.map((span) => textOf(tree, span)).join(" … ");
  return suggestions.map(({ roleset, rel, args }) =>
    [`${roleset} ${words(rel)}`, ...args.map(({ role, spans }) => `${role} ${words(spans)}`)].join(" | "),
  );
}

function check(text, expected, options = {}) {
  const tree = parseTree(text);
  expect(describeAll(tree, labeller.label(tree, labeller.findPredicates(tree, options.scheme), options))).toEqual(
    expected,
  );
}

const SALE =
  "(TOP (S (NP (DT The) (NN baker)) (VP (VBD sold) (NP (DT a) (NN loaf)) (PP (IN on) (NP (NNP Monday)))) (. .)))";
const saleTree = parseTree(SALE);

describe("the bundled model", () => {
  it("labels numbered roles and adjuncts", () => {
    check(SALE, ["sell.01 sold | ARG0 The baker | ARG1 a loaf | ARGM-TMP on Monday"]);
  });

  it.each([
    "(TOP (S (NP (NNS Goats)) (VP (VBD tried) (S (VP (TO to) (VP (VB eat) (NP (NN rope)))))) (. .)))",
    "( (S (NP-SBJ-1 (NNS Goats)) (VP (VBD tried) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB eat) (NP (NN rope)))))) (. .)))",
  ])("finds a shared subject in %s", (text) => {
    check(text, ["try.01 tried | ARG0 Goats | ARG1 to eat rope", "eat.01 eat | ARG0 Goats | ARG1 rope"]);
  });

  it("labels a relative pronoun as a reference", () => {
    check("(TOP (NP (NP (DT the) (NN fox)) (SBAR (WHNP (WDT that)) (S (VP (VBD stole) (NP (NNS eggs)))))))", [
      "steal.01 stole | ARG0 the fox | R-ARG0 that | ARG1 eggs",
    ]);
  });

  it("takes a particle into the predicate, from a bare lemma too", () => {
    const tree = parseTree("(TOP (S (NP (PRP We)) (VP (VBD picked) (NP (PRP it)) (PRT (RP up))) (. .)))");
    expect(describeAll(tree, labeller.label(tree, [{ word: 1, lemma: "pick" }]))).toEqual([
      "pick_up.04 picked … up | ARG0 We | ARG1 it",
    ]);
  });

  it("leaves a word of the roleset's name in the argument that holds it", () => {
    const tree = parseTree("(S (NP (NN Rain)) (VP (VBZ gives) (NP (NN rise)) (PP (IN to) (NP (NNS floods)))))");
    const [{ rel, args }] = labeller.label(tree, [{ word: 1, roleset: "give_rise_to.12" }], {
      fixed: [{ word: 1, node: tree.words[3].parent, role: "ARG1" }],
    });
    expect(rel).toEqual([{ start: 1, end: 3 }]);
    expect(args.at(-1).spans).toEqual([{ start: 3, end: 5 }]);
  });

  it("labels nouns unless the scheme has only verbs", () => {
    const text = "(TOP (NP (NP (PRP$ their) (NN destruction)) (PP (IN of) (NP (DT the) (NN hedge)))))";
    check(text, ["destroy.01 destruction | ARG0 their | ARG1 of the hedge"]);
    check(text, [], { scheme: { predicates: ["verb"] } });
  });

  it("decodes around what the user has fixed", () => {
    const node = (start, end) => nodeOfSpan(saleTree, { start, end });
    const fixed = [
      { word: 2, node: node(0, 2), role: "ARG1" },
      { word: 2, node: node(5, 7), role: NO_ROLE },
    ];
    const [{ args }] = labeller.label(saleTree, [{ word: 2 }], { fixed });
    expect(args.filter(({ role }) => role === "ARG1").map(({ spans }) => spans)).toEqual([[{ start: 0, end: 2 }]]);
    expect(args.filter(({ spans }) => spans[0].start >= 5)).toEqual([]);
  });

  it("ranks every role for a node", () => {
    const choices = labeller.rankRoles(saleTree, { word: 2 }, nodeOfSpan(saleTree, { start: 5, end: 7 }));
    expect(choices[0].role).toBe("ARGM-TMP");
    expect(choices.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1);
  });

  it("keeps its constraints on any tree and any targets", () => {
    fc.assert(
      fc.property(fc.oneof(treeText(), fc.constantFrom("(VB go)", "(())", "( (NP (-NONE- *)))")), (text) => {
        const tree = parseTree(text);
        const suggestions = labeller.label(
          tree,
          tree.words.map((_, word) => ({ word })),
        );
        for (const { rel, args } of suggestions) {
          const words = [...rel, ...args.flatMap(({ spans }) => spans)].flatMap(({ start, end }) =>
            Array.from({ length: end - start }, (_, at) => start + at),
          );
          const numbered = args.map(({ role }) => role).filter((role) => /^ARG\d/.test(role));
          expect(new Set(words).size).toBe(words.length);
          expect(new Set(numbered).size).toBe(numbered.length);
          for (const { role, confidence } of args) {
            expect(args.map((arg) => arg.role)).toContain(role.replace(/^R-/, ""));
            expect(confidence).toBeGreaterThan(0);
            expect(confidence).toBeLessThan(1);
          }
        }
      }),
      { numRuns: 300 },
    );
  });
});

describe("reviewing saved roles", () => {
  const tree = parseTree(
    "(TOP (S (NP (NN Yesterday)) (NP (PRP we)) (VP (VP (VBD swam)) (CC and) (VP (VBD cooked))) (. .)))",
  );
  const saved = (role) => [
    proposition(2, "swim.01", { "ARGM-TMP": [0, 1], ARG0: [1, 2] }),
    proposition(4, "cook.01", { [role]: [0, 1], ARG0: [1, 2] }),
  ];

  it("accepts roles that go together", () => {
    expect(labeller.badTransitions(tree, saved("ARGM-TMP"))).toEqual([]);
    expect(labeller.unlikelyRoles(tree, saved("ARGM-TMP"))).toEqual([]);
  });

  it("names the suspect of a bad transition, and changes only that", () => {
    const suspect = { proposition: 1, argument: 0 };
    expect(labeller.badTransitions(tree, saved("ARGM-LOC"))).toMatchObject([
      { suspect, other: { proposition: 0, argument: 0 }, fix: [{ ...suspect, role: "ARGM-TMP" }] },
    ]);
  });

  it("offers a better role for an unlikely one", () => {
    expect(labeller.unlikelyRoles(tree, saved("ARGM-MNR"))).toMatchObject([
      { proposition: 1, argument: 0, better: { role: "ARGM-TMP" } },
    ]);
  });
});
