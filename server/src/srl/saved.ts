// Reads saved propositions as the model sees them.
import type { Proposition } from "../propbank/proposition";
import { nodesOfSpan } from "../treebank/tree";
import type { ArgumentIndex } from "./api";
import type { BaseModel } from "./base";
import type { Evidence } from "./joint";
import type { Predicate } from "./predicate";
import { highestWithSameWords } from "./pruning";
import { NONE, type RoleSet } from "./roles";

export interface SavedRole extends Evidence, ArgumentIndex {}

/** The arguments that start with one constituent outside their predicate, and whose role the model knows. */
export function savedRoles(
  propositions: readonly Proposition[],
  predicates: readonly Predicate[],
  roleSet: RoleSet,
): SavedRole[] {
  return propositions.flatMap((saved, proposition) => {
    const predicate = predicates[proposition];
    const { sentence, terminal } = predicate.site;
    return saved.args.flatMap(({ role: label, spans }, argument) => {
      const role = roleSet.classOf(label);
      const nodes = spans.length > 0 ? nodesOfSpan(sentence.tree, spans[0]) : [];
      if (role === undefined || nodes.length !== 1) return [];
      const constituent = highestWithSameWords(sentence.constituentOf(nodes[0]));
      return constituent.contains(terminal) ? [] : [{ predicate, constituent, role, proposition, argument }];
    });
  });
}

/** Each class's probability, given that the constituent is an argument. */
export function roleProbabilities(base: BaseModel, { predicate, constituent }: SavedRole): number[] {
  const probabilities = base.probabilities(predicate, constituent, 0) ?? [];
  probabilities[NONE] = 0;
  const sum = probabilities.reduce((total, probability) => total + probability);
  return probabilities.map((probability) => probability / sum);
}
