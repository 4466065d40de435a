// What the rest of Rolecall may ask of the semantic role labeller.
import type { Frames } from "../propbank/frames";
import type { Argument, Proposition } from "../propbank/proposition";
import type { Tree, TreeNode } from "../treebank/tree";

/** A predicate to label. Without a roleset the model chooses one, and without a lemma it lemmatises the word. */
export interface Target {
  /** The position among the overt words. */
  readonly word: number;
  readonly lemma?: string;
  readonly roleset?: string;
}

/** Stands for "not an argument" among roles. */
export const NO_ROLE = "none";

export interface RoleChoice {
  readonly role: string;
  readonly probability: number;
}

export interface SuggestedArgument extends Argument {
  /** The overt constituents that make up `spans`. */
  readonly nodes: readonly TreeNode[];
  readonly confidence: number;
  /** The next most likely roles, best first, `NO_ROLE` among them. */
  readonly runnersUp: readonly RoleChoice[];
}

export interface Suggestion extends Proposition {
  readonly roleset: string;
  readonly args: readonly SuggestedArgument[];
  /** The rolesets that were considered, best first. */
  readonly rolesets: readonly { readonly roleset: string; readonly probability: number }[];
}

/** The habits of a corpus, which suggestions follow. */
export interface Scheme {
  /** Which kinds of word are predicates. All three by default. */
  readonly predicates?: readonly ("verb" | "noun" | "adjective")[];
  /** Only these frames' rolesets are suggested. */
  readonly frames?: Frames;
}

/** A user's decision that a node has a role, or `NO_ROLE`, for the predicate at `word`. */
export interface FixedRole {
  readonly word: number;
  readonly node: TreeNode;
  readonly role: string;
}

export interface LabelOptions {
  readonly scheme?: Scheme;
  /** The tree's saved propositions. Those that are not targets are fixed evidence for the reranker. */
  readonly saved?: readonly Proposition[];
  /** The remaining roles are decoded around these. */
  readonly fixed?: readonly FixedRole[];
}

/** An argument of a proposition, by their positions in the lists that were passed in. */
export interface ArgumentIndex {
  readonly proposition: number;
  readonly argument: number;
}

/** One constituent with roles for two predicates that do not go together. */
export interface BadTransition {
  readonly node: TreeNode;
  /** The role that the model doubts more. */
  readonly suspect: ArgumentIndex;
  readonly other: ArgumentIndex;
  /** The changes that give the reranker's best consistent roles. Empty when it has none. */
  readonly fix: readonly (ArgumentIndex & { readonly role: string })[];
}

/** A saved role that the model confidently rejects. */
export interface UnlikelyRole extends ArgumentIndex {
  readonly probability: number;
  readonly better: RoleChoice;
}

/** The portions of a differentiated PAF + SubCat tree, as bits. Their marks are 1 to 5, in this order. */
export const Portion = { predicate: 1, argument: 2, head: 4, path: 8, subcat: 16 } as const;

export interface PafNode {
  readonly category: string;
  /** A set of `Portion` bits. */
  readonly portions: number;
  readonly word?: string;
  readonly children: readonly PafNode[];
  /** The node of the sentence's tree that this one stands for. */
  readonly source: TreeNode;
}

export interface Labeller {
  /** False for a tree in another language than the model's, or without tags. It gets a notice, not suggestions. */
  understands(tree: Tree): boolean;
  findPredicates(tree: Tree, scheme?: Scheme): Target[];
  /** One suggestion per target, in the same order. Pass all of a tree's predicates: they inform each other. */
  label(tree: Tree, targets: readonly Target[], options?: LabelOptions): Suggestion[];
  /** Every role's probability for any overt node, best first, `NO_ROLE` among them. */
  rankRoles(tree: Tree, target: Target, node: TreeNode): RoleChoice[];
  badTransitions(tree: Tree, propositions: readonly Proposition[]): BadTransition[];
  unlikelyRoles(tree: Tree, propositions: readonly Proposition[]): UnlikelyRole[];
  /** The differentiated PAF + SubCat tree, for an overt node that does not hold the predicate. */
  paf(tree: Tree, word: number, node: TreeNode): PafNode;
}
