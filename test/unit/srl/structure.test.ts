import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_KERNEL_NODES, NODE_SIZE } from "../../../server/src/learn/kernel/tree";
import { bestLabellings } from "../../../server/src/srl/decode";
import { kernelTreesOf } from "../../../server/src/srl/kernel-trees";
import { english } from "../../../server/src/srl/languages/english";
import { pafOf } from "../../../server/src/srl/paf";
import { candidatesOf } from "../../../server/src/srl/pruning";
import { NONE, RoleSet } from "../../../server/src/srl/roles";
import { Sentence } from "../../../server/src/srl/sentence";
import { Site } from "../../../server/src/srl/site";
import { Vocabulary } from "../../../server/src/srl/words";
import { parseTree } from "../../../server/src/treebank/parse";
import { spanOf, textOf } from "../../../server/src/treebank/tree";

const vocabulary = new Vocabulary(english, { keys: new Int32Array(), classes: new Uint16Array() });

/** The site of the word that `$0` stands before. */
function siteOf(text) {
  const tree = parseTree(text.replace("$0", ""));
  return new Site(
    new Sentence(tree, vocabulary),
    tree.words.findIndex(({ wordStart }) => wordStart === text.indexOf("$0")),
  );
}

const candidatesAt = (site, rule, id = "any.01") => candidatesOf({ site, entry: { id, lightVerbs: [] } }, rule);
const wordsOf = (site, constituent) => textOf(site.sentence.tree, spanOf(constituent.node));
const site = siteOf(
  "(S (NP (DT An) (NN owl)) (VP (VBD $0caught) (NP (DT a) (NN vole)) (PP (IN in) (NP (NNP Kent)))) (. .))",
);
const candidate = (words) => candidatesAt(site, "none").find((each) => wordsOf(site, each) === words);

describe("pruning", () => {
  it.each([
    ["sisters", ["An owl", "a vole", "in Kent", "in", "Kent"]],
    ["zhou", ["An owl", "a vole", "in Kent", "Kent", "."]],
    ["none", ["An owl", "An", "owl", "a vole", "a", "vole", "in Kent", "in", "Kent", "."]],
  ])("by the rule %s", (rule, expected) => {
    expect(candidatesAt(site, rule).map((each) => wordsOf(site, each))).toEqual(expected);
  });
});

it("offers only the nearest sisters of an endless list", () => {
  const list = siteOf(`(VP ${"(NN a) ".repeat(300)}(VBD $0fell) ${"(NN b) ".repeat(300)})`);
  expect(candidatesAt(list, "sisters")).toHaveLength(20);
});

it("offers a light verb the nouns inside its sisters", () => {
  const light = siteOf("(S (NP (PRP We)) (VP (VBD $0took) (NP (DT a) (NN walk))))");
  expect(candidatesAt(light, "sisters", "take.LV").map((each) => wordsOf(light, each))).toEqual([
    "We",
    "a walk",
    "walk",
  ]);
});

describe("voice", () => {
  it.each([
    ["(S (NP (PRP It)) (VP (VBD was) (ADVP (RB soon)) (VP (VBN $0eaten))))", "passive"],
    ["(S (NP (PRP It)) (VP (VBZ has) (VP (VP (VBN slept)) (CC and) (VP (VBN $0eaten)))))", "active"],
    ["(S (NP (PRP It)) (VP (VBZ 's) (VP (VBN $0eaten) (NP (NN hay)))))", "active"],
    ["(NP (NP (NN hay)) (VP (VBN $0eaten)))", "passive"],
  ])("in %s is %s", (text, voice) => expect(siteOf(text).voice).toBe(voice));
});

describe("the PAF", () => {
  const print = ({ category, portions, word, children }) =>
    `(${category}-${[1, 2, 3, 4, 5].filter((mark) => portions & (1 << (mark - 1))).join("")} ${word ?? children.map(print).join(" ")})`;

  it("marks the five portions", () => {
    expect(print(pafOf(site, candidate("An owl")))).toBe(
      "(S-4 (NP-24 (DT-2 An) (NN-23 owl)) (VP-45 (VBD-145 caught) (NP-5 (NN-5 vole)) (PP-5 (IN-5 in))))",
    );
    expect(print(pafOf(site, candidate("in Kent")))).toBe(
      "(VP-45 (VBD-145 caught) (NP-5 (NN-5 vole)) (PP-245 (IN-235 in) (NP-2 (NNP-2 Kent))))",
    );
  });

  it.each([
    ["differentiated", true, [10]],
    ["plain", false, [6]],
    ["separated", false, [3, 4]],
    ["separated", true, [3, 4, 6]],
  ])("gives the kernel a %s structure (subcat: %s) of the right size", (kind, subcat, sizes) => {
    expect(kernelTreesOf(site, candidate("An owl"), { kind, subcat }).map((tree) => tree.length / NODE_SIZE)).toEqual(
      sizes,
    );
  });

  it("cuts an argument that is too large for the kernel", () => {
    const wide = siteOf(`(S (NP ${"(NN a) ".repeat(1500)}) (VP (VBD $0fell)))`);
    const [tree] = kernelTreesOf(wide, candidatesAt(wide, "sisters")[0], { kind: "plain", subcat: true });
    expect(tree.length / NODE_SIZE).toBe(MAX_KERNEL_NODES);
  });
});

describe("decoding", () => {
  const roleSet = new RoleSet(["none", "ARG0", "ARG1", "ARGM-TMP", "R-ARG0", "C-ARG1"]);
  const constituents = fc.subarray(candidatesAt(site, "none"), { maxLength: 4 });
  const scores = fc.array(fc.double({ min: 0.01, max: 1, noNaN: true }), { minLength: 24, maxLength: 24 });

  function isValid(candidates, roles) {
    return roles.every((role, at) => {
      if (role === NONE) return true;
      const earlier = roles.slice(0, at);
      if (
        earlier.some(
          (other, index) => other !== NONE && candidates[index].constituent.overlaps(candidates[at].constituent),
        )
      )
        return false;
      return [true, !earlier.includes(1), !earlier.includes(2), true, roles.includes(1), earlier.includes(2)][role];
    });
  }

  it("gives only valid labellings, and the best one where the beam holds all", () => {
    fc.assert(
      fc.property(constituents, scores, (nodes, probabilities) => {
        const candidates = nodes.map((constituent, at) => ({
          constituent,
          options: roleSet.labels.map((_, role) => ({ role, probability: probabilities[6 * at + role] })),
        }));
        const found = bestLabellings(candidates, roleSet, 10);
        expect(found.length).toBeGreaterThan(0);
        expect(found.filter(({ roles }) => !isValid(candidates, roles))).toEqual([]);
        if (nodes.length > 2) return;
        const all = candidates.reduce(
          (lists) => lists.flatMap((roles) => roleSet.labels.map((_, role) => [...roles, role])),
          [[]],
        );
        const scoreOf = (roles) => roles.reduce((sum, role, at) => sum + Math.log(probabilities[6 * at + role]), 0);
        expect(found[0].logProbability).toBeCloseTo(
          Math.max(...all.filter((roles) => isValid(candidates, roles)).map(scoreOf)),
        );
      }),
    );
  });
});
