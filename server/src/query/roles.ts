// The conditions and relations on roles and rolesets, which Tregex does not have.
import { nodesOfPointer } from "../propbank/pointer";
import { type Argument, type Proposition, targetOf } from "../propbank/proposition";
import { longRole } from "../propbank/roles";
import { isEmpty, nodesOfSpan, type Tree, type TreeNode } from "../treebank/tree";
import { type LabelSet, textTest } from "./description";
import type { Nodes } from "./nodes";
import type { Relation } from "./relations";

interface PlacedPredicate {
  readonly proposition: Proposition;
  /** The number of the predicate's tag. */
  readonly predicate: number;
}

interface PlacedArgument extends PlacedPredicate {
  readonly node: number;
  /** With PropBank I's preposition, as in `ARG2-on`. */
  readonly role: string;
}

/** A tree's propositions, by the numbers of its `Nodes`. */
export interface NodeRoles {
  readonly predicates: readonly PlacedPredicate[];
  readonly args: readonly PlacedArgument[];
}

export type RoleCondition = (roles: NodeRoles, node: number) => boolean;

export const NO_ROLES: NodeRoles = { predicates: [], args: [] };

export function placeRoles(tree: Tree, nodes: Nodes, propositions: readonly Proposition[]): NodeRoles {
  const predicates = propositions
    .filter(({ word }) => word < tree.words.length)
    .map((proposition) => ({ proposition, predicate: nodes.numberOf(tree.words[proposition.word]) }));
  const args = predicates.flatMap(({ proposition, predicate }) =>
    proposition.args.flatMap((argument) => {
      const role = argument.preposition ? `${argument.role}-${argument.preposition}` : argument.role;
      return holdersOf(tree, argument).map((node) => ({ proposition, predicate, role, node: nodes.numberOf(node) }));
    }),
  );
  return { predicates, args };
}

/** A chain's relative pronoun is outside the argument's spans, and holds the `R-` role instead. */
function holdersOf(tree: Tree, { spans, pointer }: Argument): TreeNode[] {
  if (!pointer) return spans.flatMap((span) => nodesOfSpan(tree, span));
  return nodesOfPointer(tree, pointer).filter(
    (node) => isEmpty(node) || spans.some(({ start, end }) => start <= node.firstWord && node.endWord <= end),
  );
}

/** A plain role, long or short, also stands for its kinds: ARGM for ARGM-TMP. */
function roleTest(labels: LabelSet): (role: string) => boolean {
  if (labels.kind !== "exact") return textTest(labels);
  const wanted = labels.texts.map((text) => `${longRole(text)}-`.toUpperCase());
  return (role) => wanted.some((prefix) => `${role}-`.toUpperCase().startsWith(prefix));
}

/** A plain lemma stands for all its rolesets. */
function rolesetTest(labels: LabelSet): (proposition: Proposition) => boolean {
  const fits = textTest(labels);
  return (proposition) => fits(targetOf(proposition)) || (labels.kind === "exact" && fits(proposition.lemma));
}

/** `%role(ARG2, give.01)` */
export function hasRole(role: LabelSet, roleset: LabelSet): RoleCondition {
  const [isRole, isRoleset] = [roleTest(role), rolesetTest(roleset)];
  return ({ args }, node) => args.some((arg) => arg.node === node && isRole(arg.role) && isRoleset(arg.proposition));
}

/** `%roleset(give.01)` */
export function hasRoleset(roleset: LabelSet): RoleCondition {
  const isRoleset = rolesetTest(roleset);
  return ({ predicates }, node) => predicates.some((one) => one.predicate === node && isRoleset(one.proposition));
}

/** `A %arg(ARG0) B`, from a predicate to its arguments. */
export function argumentRelation(role: LabelSet): Relation {
  const isRole = roleTest(role);
  return (_, node, visit, { args }) =>
    args.some((arg) => arg.predicate === node && isRole(arg.role) && visit(arg.node));
}

/** `A %argof(ARG0) B`, from an argument to its predicates. */
export function predicateRelation(role: LabelSet): Relation {
  const isRole = roleTest(role);
  return (_, node, visit, { args }) =>
    args.some((arg) => arg.node === node && isRole(arg.role) && visit(arg.predicate));
}
