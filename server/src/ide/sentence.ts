// One tree with its predicates: those that are saved, and for the rest the model's suggestions.
import { type Argument, type Proposition, UNREVIEWED } from "../propbank/proposition";
import { adaptToScheme } from "../propbank/scheme";
import type { Mark } from "../protocol/workbench";
import type { FixedRole, Labeller, Scheme, Suggestion, Target } from "../srl/api";
import type { Tree } from "../treebank/tree";
import type { Saved } from "./companion";
import type { Segment } from "./document";
import type { Pairing, Resources } from "./pairing";
import { withSilentSubject } from "./silent-subject";
import { treeOf } from "./trees";

/** What is shown for a predicate. Saved roles always win. */
export type Predicate =
  | { readonly proposition: Proposition; readonly saved: Saved }
  | { readonly proposition: Suggestion; readonly saved?: undefined };

/** The model is asked only when a suggestion is wanted, and once. */
export class Sentence {
  readonly tree: Tree;
  readonly resources: Resources;
  /** Absent while the model loads, and for a tree that it does not understand. */
  readonly labeller: Labeller | undefined;
  readonly holdsPointers: boolean;
  private found: Target[] | undefined;
  private suggested: Suggestion[] | undefined;

  constructor(
    readonly pairing: Pairing,
    readonly segment: Segment,
    readonly saved: readonly Saved[],
    readonly marks: readonly Mark[],
  ) {
    this.tree = treeOf(segment);
    this.resources = pairing.resources;
    this.holdsPointers = pairing.holdsPointers();
    const { labeller } = this.resources;
    this.labeller = labeller?.understands(this.tree) ? labeller : undefined;
  }

  /** The predicates that have no saved roles. */
  unlabelled(): readonly Target[] {
    if (this.found) return this.found;
    const listed = this.saved
      .filter((saved) => !this.hasRoles(saved))
      .map(({ proposition }) => (this.isHidden(proposition) ? { word: proposition.word } : targetFor(proposition)));
    const isFree = ({ word }: Target): boolean => this.saved.every(({ proposition }) => proposition.word !== word);
    const others = this.labeller?.findPredicates(this.tree, this.habits()).filter(isFree) ?? [];
    this.found = [...listed, ...others]
      .filter(({ word }) => this.markAt(word)?.kind !== "not-a-predicate")
      .sort((a, b) => a.word - b.word);
    return this.found;
  }

  isPredicate(word: number): boolean {
    return this.savedAt(word) !== undefined || this.unlabelled().some((target) => target.word === word);
  }

  savedAt(word: number): Saved | undefined {
    return this.saved.find((saved) => saved.proposition.word === word && this.hasRoles(saved));
  }

  markAt(word: number): Mark | undefined {
    return this.marks.find((mark) => mark.word === word);
  }

  predicateAt(word: number): Predicate | undefined {
    const saved = this.savedAt(word);
    if (saved) return { proposition: saved.proposition, saved };
    const proposition = this.suggestions().find((suggestion) => suggestion.word === word);
    return proposition && { proposition };
  }

  /** In the order of the words. */
  predicates(): Predicate[] {
    const saved = this.saved
      .filter((own) => this.hasRoles(own))
      .map((saved) => ({ proposition: saved.proposition, saved }));
    const suggested = this.suggestions().map((proposition) => ({ proposition }));
    return [...saved, ...suggested].sort((a, b) => a.proposition.word - b.proposition.word);
  }

  /** The model's roles for any word, even one that has saved roles. A saved roleset is taken as given. */
  suggestFor(word: number): Suggestion | undefined {
    const saved = this.savedAt(word);
    if (!saved && this.isPredicate(word)) return this.suggestions().find((suggestion) => suggestion.word === word);
    return this.suggestAround(saved ? targetFor(saved.proposition) : { word });
  }

  /** The model's roles for one predicate, decoded around those that are fixed. */
  suggestAround(target: Target, fixed?: readonly FixedRole[]): Suggestion | undefined {
    const targets = [target, ...this.unlabelled().filter(({ word }) => word !== target.word)];
    return this.label(
      targets.sort((a, b) => a.word - b.word),
      fixed,
    ).find(({ word }) => word === target.word);
  }

  private suggestions(): readonly Suggestion[] {
    this.suggested ??= this.label(this.unlabelled());
    return this.suggested;
  }

  /** Asks the model afresh, with the saved roles as evidence. */
  label(targets: readonly Target[], fixed?: readonly FixedRole[]): Suggestion[] {
    if (!this.labeller || targets.length === 0) return [];
    const saved = this.saved.filter((own) => this.hasRoles(own)).map(({ proposition }) => proposition);
    const suggestions = this.labeller.label(this.tree, targets, { scheme: this.habits(), saved, fixed });
    const { scheme, frames, blind } = this.resources;
    return suggestions
      .map((own) => (this.holdsPointers && !blind ? withSilentSubject(this.tree, own, frames) : own))
      .map((own) => (scheme ? adaptToScheme(this.tree, own, scheme) : own));
  }

  /** The argument as the corpus would write it: with its label for the role, and perhaps a preposition. */
  adapted(argument: Argument): Argument {
    const { scheme } = this.resources;
    const alone = { word: 0, lemma: "", rel: [], args: [argument] };
    return (scheme && adaptToScheme(this.tree, alone, scheme).args.at(0)) ?? argument;
  }

  /** A `.props` file may list a predicate in its first column and have no column for it yet. */
  private hasRoles({ document, source, proposition }: Saved): boolean {
    return (document.format === "prop" || source.column !== undefined) && !this.isHidden(proposition);
  }

  /** A line that nobody has reviewed is a suggestion too. */
  private isHidden({ annotator }: Proposition): boolean {
    return annotator === UNREVIEWED && this.resources.blind === true;
  }

  private habits(): Scheme {
    return { predicates: this.resources.scheme?.predicates, frames: this.resources.frames };
  }
}

export function targetFor({ word, lemma, roleset }: Proposition): Target {
  return { word, lemma, roleset };
}

/** By tree, so that a sentence goes when its parse leaves the cache. */
const sentences = new WeakMap<Tree, Sentence>();

export function sentenceOf(pairing: Pairing, segment: Segment): Sentence {
  const saved = pairing.alignment.saved(segment);
  const marks = pairing.marksOf(segment);
  const known = sentences.get(treeOf(segment));
  const isCurrent =
    known?.resources === pairing.resources &&
    known.holdsPointers === pairing.holdsPointers() &&
    known.marks.length === marks.length &&
    known.marks.every((mark, at) => mark === marks[at]) &&
    known.saved.length === saved.length &&
    known.saved.every(({ proposition }, at) => proposition === saved[at].proposition);
  if (isCurrent) return known;
  const sentence = new Sentence(pairing, segment, saved, marks);
  sentences.set(sentence.tree, sentence);
  return sentence;
}
