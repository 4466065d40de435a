// Which propositions still await an annotator, and how their suggested roles are decoded again around corrections.
import { disagreements } from "../propbank/diff";
import { type Argument, type Proposition, targetOf, UNREVIEWED } from "../propbank/proposition";
import { baseRole, isNumbered } from "../propbank/roles";
import { mergeSpans } from "../propbank/spans";
import type { PredicateState } from "../protocol/workbench";
import { type FixedRole, NO_ROLE } from "../srl/api";
import { isEmpty, type Span, type Tree, type TreeNode } from "../treebank/tree";
import { isUndecided } from "./blind";
import { holds, nodesOf, overlaps, withArguments } from "./corrections";
import type { Segment } from "./document";
import type { Sentence } from "./sentence";

/** What the annotator has decided of a proposition whose other roles are still the model's. */
export interface Draft {
  /** The `id`s of the nodes whose role, or lack of one, is decided. */
  readonly decided: readonly number[];
  /** Kept here because a corpus of bare lemmas does not save it. */
  readonly roleset?: string;
}

/** By what the proposition says, so that undo and redo find the draft that goes with the text. */
const drafts = new WeakMap<Segment, ReadonlyMap<string, Draft>>();

function signatureOf(proposition: Proposition): string {
  const words = (spans: readonly Span[]): string[] => mergeSpans(spans).map(({ start, end }) => `${start}-${end}`);
  const args = proposition.args.map(({ role, spans }) => `${role} ${words(spans)}`).sort();
  return [proposition.word, targetOf(proposition), words(proposition.rel), ...args].join(";");
}

/** Another object whenever a draft of the tree has changed. */
export function draftsOf(segment: Segment): ReadonlyMap<string, Draft> | undefined {
  return drafts.get(segment);
}

export function draftOf({ segment }: Sentence, proposition: Proposition): Draft | undefined {
  return drafts.get(segment)?.get(signatureOf(proposition));
}

/** Without a draft, says that the proposition is reviewed. */
export function rememberDraft(segment: Segment, proposition: Proposition, draft: Draft | undefined): void {
  const own = new Map(drafts.get(segment));
  if (draft) own.set(signatureOf(proposition), draft);
  else own.delete(signatureOf(proposition));
  drafts.set(segment, own);
}

export function statusOf(sentence: Sentence, word: number): PredicateState["status"] {
  const saved = sentence.savedAt(word)?.proposition;
  if (!saved) return "suggested";
  // Columns have no annotator field, so there only a draft tells.
  const isModels =
    saved.annotator === undefined ? draftOf(sentence, saved) !== undefined : saved.annotator === UNREVIEWED;
  return isModels || (sentence.resources.blind && isUndecided(saved)) ? "unreviewed" : "reviewed";
}

/** Whether the predicate is neither reviewed nor set aside with a mark. */
export function isPending(sentence: Sentence, word: number): boolean {
  return statusOf(sentence, word) !== "reviewed" && !sentence.markAt(word);
}

/** The draft of a proposition that is open to the model, and undefined for one that only the annotator may change. */
export function openDraft(sentence: Sentence, proposition: Proposition): Draft | undefined {
  const status = statusOf(sentence, proposition.word);
  if (status === "reviewed" || sentence.resources.blind || !sentence.labeller) return undefined;
  if (status === "suggested") return { decided: [] };
  const known = draftOf(sentence, proposition);
  if (known) return known;
  // Where an unreviewed line differs from what the model says now, somebody may have corrected it.
  const suggestion = sentence.suggestFor(proposition.word);
  const differing = disagreements([proposition], suggestion ? [suggestion] : [])
    .flatMap(({ a, b }) => a.argument ?? b.argument ?? [])
    .concat(proposition.args.filter(({ spans }) => spans.length === 0));
  return { decided: differing.flatMap((argument) => nodesOf(sentence.tree, argument).map(({ id }) => id)) };
}

/** The arguments that the annotator has decided, each with its `R-` role or its base. */
export function settledArguments(tree: Tree, { args }: Proposition, { decided }: Draft): Argument[] {
  const own = args.filter((argument) => decided.some((id) => holds(tree, argument, tree.nodes[id])));
  const isPartner = (a: Argument, b: Argument): boolean => a.role !== b.role && baseRole(a.role) === baseRole(b.role);
  return args.filter((argument) => own.some((other) => other === argument || isPartner(argument, other)));
}

/** The draft after a correction at `node`. A node whose role had to give way is the model's again. */
export function extendDraft(tree: Tree, draft: Draft, before: Proposition, after: Proposition, node: TreeNode): Draft {
  const hasRole = ({ args }: Proposition, id: number): boolean => args.some((own) => holds(tree, own, tree.nodes[id]));
  const idsOf = (args: readonly Argument[]): number[] => args.flatMap((own) => nodesOf(tree, own).map(({ id }) => id));
  const changed = idsOf(after.args.filter((argument) => !before.args.includes(argument)));
  const cleared = changed.length > 0 ? [] : idsOf(before.args).filter((id) => !hasRole(after, id));
  const kept = draft.decided.filter((id) => hasRole(after, id) || !hasRole(before, id));
  return { ...draft, decided: [...new Set([...kept, ...changed, ...cleared, node.id])] };
}

/** The proposition with the model's best roles around those that are decided. It may also choose the particles. */
export function redecode(sentence: Sentence, proposition: Proposition, draft: Draft, choosesRel = false): Proposition {
  const { tree } = sentence;
  const { word, lemma, roleset = draft.roleset } = proposition;
  const settled = settledArguments(tree, proposition, draft);
  const decided = draft.decided.map((id) => tree.nodes[id]).filter((node) => !isEmpty(node));
  const fixed: FixedRole[] = [
    ...decided.map((node) => ({ word, node, role: NO_ROLE })),
    ...settled.flatMap((argument) =>
      nodesOf(tree, argument).map((node, piece) => ({ word, node, role: (piece > 0 ? "C-" : "") + argument.role })),
    ),
  ];
  const suggestion = sentence.suggestAround({ word, lemma, roleset }, fixed);
  if (!suggestion) return proposition;
  const taken = settled.flatMap(({ spans }) => spans);
  const isRelFree =
    choosesRel && !overlaps(suggestion.rel, taken) && !decided.some((node) => isIn(proposition.rel, node));
  const rel = isRelFree ? { rel: suggestion.rel, relPointer: undefined } : { rel: proposition.rel };
  const free = suggestion.args.filter(
    ({ role, spans }) =>
      !overlaps(spans, [...taken, ...rel.rel]) &&
      !(isNumbered(baseRole(role)) && settled.some((own) => own.role === role)),
  );
  const hasBase = ({ role }: Argument): boolean => [...settled, ...free].some((own) => own.role === baseRole(role));
  // The model cannot be told of a null element that has been decided.
  const isOpen = (own: Argument): boolean => !draft.decided.some((id) => holds(tree, own, tree.nodes[id]));
  return { ...withArguments(proposition, [...settled, ...free.filter(hasBase).filter(isOpen)]), ...rel };
}

function isIn(spans: readonly Span[], node: TreeNode): boolean {
  return spans.some(({ start, end }) => start <= node.firstWord && node.endWord <= end);
}

/** The model's probability that the roleset and all the roles shown for a predicate are right. */
export function confidenceOf(sentence: Sentence, word: number): number {
  const shown = sentence.predicateAt(word)?.proposition;
  const suggestion = sentence.suggestFor(word);
  if (!shown || !suggestion) return 1;
  const disputed = disagreements([shown], [suggestion]).map(({ b }) => b.argument);
  return suggestion.args
    .map((argument) => (disputed.includes(argument) ? 1 - argument.confidence : argument.confidence))
    .reduce((product, confidence) => product * confidence, suggestion.rolesets[0]?.probability ?? 1);
}
