// Labels an annotated sentence afresh, so that the result can be scored against it.
import type { Proposition } from "../propbank/proposition";
import { lemmaOf } from "../propbank/roles";
import type { Tree } from "../treebank/tree";
import type { Labeller, Suggestion } from "./api";

export interface GoldSentence {
  readonly tree: Tree;
  readonly propositions: readonly Proposition[];
}

/** What the labeller is told of each predicate. */
export type Given = "roleset" | "lemma" | "nothing";

export function relabel(labeller: Labeller, { tree, propositions }: GoldSentence, given: Given): Suggestion[] {
  if (given === "nothing") return labeller.label(tree, labeller.findPredicates(tree));
  const targets = propositions.map(({ word, lemma, roleset }) =>
    given === "roleset" ? { word, lemma, roleset } : { word, lemma: lemmaOf(roleset ?? lemma) },
  );
  return labeller.label(tree, targets);
}
