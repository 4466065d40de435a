// What one pass over the training data tells: its roles, rolesets, role transitions and kinds of predicate.
import type { Frames } from "../../propbank/frames";
import { baseRole } from "../../propbank/roles";
import { parseTree } from "../../treebank/parse";
import { wordOf } from "../../treebank/tree";
import { NO_ROLE } from "../api";
import type { PredicateKind } from "../languages/language";
import type { PackedLexicon } from "../lexicon";
import type { Model } from "../model";
import type { Vocabulary } from "../words";
import { type Annotated, isMasked, labelledNodes, PARTLY_ANNOTATED, rolesetOf } from "./examples";
import { LexiconBuilder } from "./lexicon";

export interface Inventory {
  readonly roles: readonly string[];
  readonly lexicon: PackedLexicon;
  readonly transitions: Int32Array;
  /** Per source, the kinds of word that it annotates fully enough to learn from what it leaves out. */
  readonly taughtKinds: ReadonlyMap<number, readonly PredicateKind[]>;
  readonly predicates: number;
}

/** A label rarer than this share of all arguments gets no class. */
const RARE = 1 / 40_000;
const MAX_ROLES = 250;

class Tally<Key> extends Map<Key, number> {
  add(key: Key): void {
    this.set(key, (this.get(key) ?? 0) + 1);
  }
}

/** With `from`, adds to what that model knows. */
export function takeInventory(
  data: readonly Annotated[],
  vocabulary: Vocabulary,
  frames: Frames | undefined,
  from?: Model,
): Inventory {
  const lexicon = new LexiconBuilder(from?.lexicon);
  for (const roleset of frames?.all() ?? []) lexicon.addFramed(roleset);
  const [labels, pairs, words, predicates] = [
    new Tally<string>(),
    new Tally<string>(),
    new Tally<string>(),
    new Tally<string>(),
  ];
  const { predicateKinds } = vocabulary.language;
  for (const sentence of data) {
    const tree = parseTree(sentence.text);
    const masked = isMasked(sentence);
    const keyOf = (word: number): string => `${sentence.source} ${predicateKinds.get(tree.words[word].label.category)}`;
    const teaches = !masked && sentence.source !== PARTLY_ANNOTATED;
    if (teaches) for (const word of tree.words.keys()) words.add(keyOf(word));
    const shared = new Map<number, string[]>();
    for (const proposition of sentence.propositions) {
      const terminal = tree.words[proposition.word];
      const { category } = terminal.label;
      const lemmas = masked ? [] : vocabulary.word(wordOf(terminal), category).lemmas;
      lexicon.addSeen(
        rolesetOf(proposition),
        proposition.args.map(({ role }) => role),
        lemmas,
        predicateKinds.get(category),
      );
      if (teaches) predicates.add(keyOf(proposition.word));
      for (const [node, label] of labelledNodes(tree, proposition)) {
        labels.add(label);
        const others = shared.get(node) ?? [];
        for (const other of others) pairs.add(`${label} ${other}`);
        shared.set(node, [...others, label]);
      }
    }
  }
  const roles = rolesOf(labels, from?.roles ?? [NO_ROLE]);
  return {
    roles,
    lexicon: lexicon.pack(),
    transitions: transitionsOf(pairs, roles, from),
    taughtKinds: taughtKindsOf(words, predicates),
    predicates: data.reduce((sum, { propositions }) => sum + propositions.length, 0),
  };
}

function rolesOf(labels: Tally<string>, known: readonly string[]): string[] {
  const total = [...labels.values()].reduce((sum, count) => sum + count, 0);
  const common = [...labels]
    .filter(([, count]) => count >= RARE * total)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_ROLES)
    .map(([label]) => label);
  const roles = [...new Set([...known, ...common])];
  return roles.filter((label) => roles.includes(baseRole(label)));
}

function transitionsOf(pairs: Tally<string>, roles: readonly string[], from: Model | undefined): Int32Array {
  const counts = new Int32Array(roles.length ** 2);
  const known = from?.roles.length ?? 0;
  for (const [cell, count] of from?.transitions.entries() ?? [])
    counts[Math.floor(cell / known) * roles.length + (cell % known)] = count;
  for (const [pair, count] of pairs) {
    const [first, second] = pair.split(" ").map((label) => roles.indexOf(label));
    if (first < 0 || second < 0) continue;
    counts[first * roles.length + second] += count;
    counts[second * roles.length + first] += count;
  }
  return counts;
}

/** A source teaches a kind if it marks at least half as large a share of those words as the most thorough source. */
function taughtKindsOf(words: Tally<string>, predicates: Tally<string>): Map<number, PredicateKind[]> {
  const shares = [...predicates].map(([key, count]) => {
    const [source, kind] = key.split(" ");
    return {
      source: Number(source),
      kind: kind as PredicateKind | "undefined",
      share: count / (words.get(key) ?? count),
    };
  });
  const taught = new Map<number, PredicateKind[]>();
  for (const { source, kind, share } of shares) {
    const best = Math.max(...shares.filter((other) => other.kind === kind).map((other) => other.share));
    if (kind !== "undefined" && share >= Math.max(best / 2, 0.02))
      taught.set(source, [...(taught.get(source) ?? []), kind]);
  }
  return taught;
}
