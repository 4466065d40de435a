import { expect, test } from "vitest";
import { lintTransitions, lintUnlikelyRoles } from "../../../server/src/lint/sentence";
import type { Labeller } from "../../../server/src/srl/api";
import { read } from "./support";

const MICE = "( (S (NP-SBJ (NNS Mice)) (VP (VP (VBP eat)) (CC and) (VP (VBP nap)) (PP (IN at) (NP (NN noon))))) )";
const EAT = "m.mrg 0 1 gold eat eat.01 ----- 0:1-ARG0 1:0-rel 4:1-ARGM-TMP\n";
const NAP = "m.mrg 0 3 gold nap nap.01 ----- 0:1-ARG0 3:0-rel 4:1-ARGM-CAU\n";
const suspect = { proposition: 1, argument: 1 };
const other = { proposition: 0, argument: 1 };

function labeller(role: string, understands = true) {
  return {
    understands: () => understands,
    badTransitions: (tree) => [{ node: tree.words[4].parent, suspect, other, fix: [{ ...suspect, role }] }],
    unlikelyRoles: () => [{ ...suspect, probability: 0.001, better: { role, probability: 0.9 } }],
  } as Labeller;
}

test("a transition names both predicates, links to the other role, and offers the model's roles as a guess", () => {
  const { sentence, apply } = read(MICE, "prop", EAT + NAP);
  const [finding] = lintTransitions(sentence, labeller("ARGM-TMP"));
  expect(finding).toMatchObject({
    severity: "warning",
    message: '"at noon" is ARGM-CAU of nap.01 but ARGM-TMP of eat.01: these roles rarely go together.',
    place: suspect,
    related: [{ place: other }],
    fixes: [{ basis: "model", title: "Change ARGM-CAU of nap.01 to ARGM-TMP (the model's guess)" }],
  });
  expect(apply(finding.fixes[0])).toBe(EAT + NAP.replace("CAU", "TMP"));
});

test("an unlikely role that the model takes for no argument can be removed", () => {
  const { sentence, apply } = read(MICE, "prop", EAT + NAP);
  const [finding] = lintUnlikelyRoles(sentence, labeller("none"));
  expect(finding).toMatchObject({ severity: "info", fixes: [{ basis: "model" }] });
  expect(apply(finding.fixes[0])).toBe(EAT + NAP.replace(" 4:1-ARGM-CAU", ""));
});

test("the model is silent on a damaged tree, a tree that it does not understand, and when its rule is off", () => {
  const { sentence } = read(MICE, "prop", EAT + NAP);
  expect(lintTransitions(read(MICE.slice(0, -3), "prop", EAT + NAP).sentence, labeller("ARG1"))).toEqual([]);
  expect(lintTransitions(sentence, labeller("ARG1", false))).toEqual([]);
  expect(lintUnlikelyRoles(sentence, labeller("ARG1"), { "unlikely-role": "off" })).toEqual([]);
});
