// Annotated sentences, and how training reads them: each predicate with the class of each candidate.
import { MASKED_WORD } from "../../propbank/conll";
import type { Proposition } from "../../propbank/proposition";
import { parseTree } from "../../treebank/parse";
import { nodesOfSpan, type Tree } from "../../treebank/tree";
import type { ScoredCandidate } from "../base";
import type { GoldSentence } from "../evaluate";
import { type Lexicon, wordsOfName } from "../lexicon";
import { Predicate } from "../predicate";
import { highestWithSameWords } from "../pruning";
import { NONE, type RoleSet } from "../roles";
import { type Constituent, Sentence } from "../sentence";
import { Site } from "../site";
import type { Vocabulary } from "../words";

/** The source of a sentence that lacks some of its propositions, and so cannot show what is not a predicate. */
export const PARTLY_ANNOTATED = -1;

const NO_SPANS: Proposition["rel"] = [];

/** A sentence as training keeps it. Its tree is parsed anew on each pass, which takes far less memory. */
export interface Annotated {
  readonly text: string;
  readonly propositions: readonly Proposition[];
  /** Which corpus it came from. Corpora differ in the kinds of predicate that they annotate. */
  readonly source: number;
}

/** Keeps no more than training needs. Roles are read from the words, so arguments without any are left out. */
export function annotatedOf({ tree, propositions }: GoldSentence, source: number): Annotated {
  const lean = propositions.map(({ word, lemma, roleset, args }) => ({
    word,
    lemma,
    roleset,
    rel: NO_SPANS,
    args: args.filter(({ spans }) => spans.length > 0).map(({ role, spans }) => ({ role, spans: spans.slice() })),
  }));
  // A copy, since a slice would keep the whole file that it was cut from in memory.
  return {
    text: structuredClone(tree.text),
    propositions: lean.filter(({ word }) => word < tree.words.length),
    source,
  };
}

export function isMasked({ text }: Annotated): boolean {
  return text.includes(MASKED_WORD);
}

/** Repeats the sentences of any source under a third the size of the largest, whose habits would else be drowned. */
export function balanced(data: readonly Annotated[]): Annotated[] {
  const sizes = new Map<number, number>();
  for (const { source } of data) sizes.set(source, (sizes.get(source) ?? 0) + 1);
  const largest = Math.max(...sizes.values());
  return [...data, ...data.filter(({ source }) => 3 * (sizes.get(source) ?? 0) < largest)];
}

export function rolesetOf({ roleset, lemma }: Proposition): string {
  return roleset ?? `${lemma}.01`;
}

/** Each constituent of the proposition's arguments with its label. All pieces but the first are `C-`. */
export function labelledNodes(tree: Tree, { args }: Proposition): Map<number, string> {
  const labels = new Map<number, string>();
  for (const { role, spans } of args) {
    const nodes = spans
      .flatMap((span) => nodesOfSpan(tree, span))
      .filter((node, at) => at === 0 || !/^[,.:`']+$/.test(node.label.category));
    for (const [at, node] of nodes.entries()) labels.set(node.id, at === 0 ? role : `C-${role}`);
  }
  return labels;
}

export interface GoldPredicate {
  readonly predicate: Predicate;
  readonly proposition: Proposition;
  readonly labels: ReadonlyMap<Constituent, string>;
}

export function sentenceOf({ text, propositions }: Annotated, vocabulary: Vocabulary): Sentence {
  const lemmas = text.includes(MASKED_WORD)
    ? new Map(propositions.map((each) => [each.word, wordsOfName(rolesetOf(each))[0]]))
    : undefined;
  return new Sentence(parseTree(text), vocabulary, lemmas);
}

export function goldPredicates(
  sentence: Sentence,
  propositions: readonly Proposition[],
  lexicon: Lexicon,
): GoldPredicate[] {
  const neighbours = new Map(propositions.map((proposition) => [proposition.word, rolesetOf(proposition)]));
  return propositions.map((proposition) => {
    const predicate = new Predicate(
      new Site(sentence, proposition.word),
      lexicon.roleset(rolesetOf(proposition)),
      neighbours,
    );
    const labels = new Map<Constituent, string>();
    for (const [id, label] of labelledNodes(sentence.tree, proposition)) {
      labels.set(highestWithSameWords(sentence.constituentOf(sentence.tree.nodes[id])), label);
    }
    return { predicate, proposition, labels };
  });
}

/** With the scores of a base model that was trained without it. */
export interface HeldOutPredicate extends GoldPredicate {
  readonly candidates: readonly ScoredCandidate[];
}

/** Per sentence. */
export type HeldOut = readonly (readonly HeldOutPredicate[])[];

export function goldClass({ labels }: GoldPredicate, constituent: Constituent, roleSet: RoleSet): number {
  return roleSet.classOf(labels.get(constituent) ?? "") ?? NONE;
}
