// A predicate with its roleset, among the other predicates of its sentence.
import { hashText, mix } from "../learn/hash";
import { type RolesetEntry, wordsOfName } from "./lexicon";
import type { Constituent } from "./sentence";
import type { Site } from "./site";

/** The same word with a roleset that came second, and how likely that is beside the chosen one. */
export interface Rival {
  readonly predicate: Predicate;
  readonly odds: number;
}

export class Predicate {
  /** The hash of the roleset's name, without its number. */
  readonly lemma: number;
  readonly roleset: number;
  /** The hash of the roleset's numbered roles and their function labels. */
  readonly signature: number;
  /** The words that belong to the roleset's name, as "up" does in "give it up". */
  readonly particles: readonly Constituent[];

  constructor(
    readonly site: Site,
    readonly entry: RolesetEntry,
    /** The rolesets of the sentence's predicates, by position. */
    readonly neighbours: ReadonlyMap<number, string>,
  ) {
    const name = wordsOfName(entry.id);
    this.lemma = hashText(name.join("_"));
    this.roleset = hashText(entry.id);
    this.signature = (entry.roles ?? []).reduce(
      (hash, role) => mix(mix(hash, hashText(role.role)), role.functionLabel),
      1,
    );
    this.particles = name.length > 1 ? (findParticles(site, name.slice(1).map(hashText)) ?? []) : [];
  }
}

/** The terminals with these words, in order, each at the start of a later sister or right after the last one. */
export function findParticles(
  { sentence, position, sisters }: Site,
  words: readonly number[],
): Constituent[] | undefined {
  const particles: Constituent[] = [];
  let last = position;
  for (const word of words) {
    const afterHyphen = sentence.wordAt(last + 1).text === "-" ? [last + 2] : [];
    const starts = [last + 1, ...afterHyphen, ...sisters.map(({ start }) => start)];
    const found = starts.find((start) => start > last && sentence.wordAt(start).form === word);
    if (found === undefined) return undefined;
    particles.push(sentence.terminals[found]);
    last = found;
  }
  return particles;
}
