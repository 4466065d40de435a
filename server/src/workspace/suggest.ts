// Labels one tree as its corpus would have it.
import type { Frames } from "../propbank/frames";
import { adaptToScheme, type CorpusScheme } from "../propbank/scheme";
import type { Labeller, Suggestion, Target } from "../srl/api";
import type { Tree } from "../treebank/tree";

export interface SuggestOptions {
  /** The predicates to label. Without them the model finds its own. */
  readonly targets?: readonly Target[];
  readonly scheme?: CorpusScheme;
  /** Only these frames' rolesets are suggested. */
  readonly frames?: Frames;
}

export function suggest(labeller: Labeller, tree: Tree, { targets, scheme, frames }: SuggestOptions): Suggestion[] {
  const habits = { predicates: scheme?.predicates, frames };
  const suggestions = labeller.label(tree, targets ?? labeller.findPredicates(tree, habits), { scheme: habits });
  return scheme ? suggestions.map((suggestion) => adaptToScheme(tree, suggestion, scheme)) : suggestions;
}
