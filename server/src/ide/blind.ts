// Blind mode: a labeller that finds the predicates, so that two annotators get the same ones, and gives no opinion.
import { type Proposition, parseTarget } from "../propbank/proposition";
import { lemmaOf } from "../propbank/roles";
import type { Labeller, Scheme, Suggestion, Target } from "../srl/api";

/** PropBank's sense number for a roleset that has not been chosen. */
const UNDECIDED = ".XX";

export function isUndecided({ roleset }: Proposition): boolean {
  return roleset?.endsWith(UNDECIDED) ?? false;
}

/** `pick` for `pick_up.04`. */
export function stemOfRoleset(roleset: string): string {
  return lemmaOf(roleset).replace(/(?<=.)_.*/, "");
}

/** Every feature reaches the model through a document's labeller, so none can show what this one does not say. */
export function blindfolded(labeller: Labeller): Labeller {
  return {
    understands: (tree) => labeller.understands(tree),
    findPredicates: (tree, scheme) => labeller.findPredicates(tree, scheme),
    paf: (tree, word, node) => labeller.paf(tree, word, node),
    label: (tree, targets, { scheme } = {}) =>
      labeller.label(tree, targets, { scheme }).map((own, at) => blank(targets[at], own, scheme)),
    rankRoles: () => [],
    badTransitions: () => [],
    unlikelyRoles: () => [],
  };
}

/** Which rolesets a word can have is the lexicon's knowledge. Their order is the model's. */
function blank({ word, lemma, roleset }: Target, { rolesets }: Suggestion, scheme: Scheme | undefined): Suggestion {
  const possible = rolesets.map((own) => own.roleset).sort();
  const stem = lemma ?? stemOfRoleset(possible[0]);
  const all = new Set([...possible, ...(scheme?.frames?.rolesetsOf(stem).map(({ id }) => id) ?? [])]);
  const name = roleset ?? (all.size === 1 ? possible[0] : stem + UNDECIDED);
  return {
    word,
    lemma: lemma ?? parseTarget(name).lemma,
    roleset: name,
    rel: [{ start: word, end: word + 1 }],
    args: [],
    rolesets: possible.map((own) => ({ roleset: own, probability: 0 })),
  };
}
