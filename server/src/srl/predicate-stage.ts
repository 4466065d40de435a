// Stage 1: which words are predicates, and which roleset each has.
import { linearScore, optionScores } from "../learn/maxent";
import { softmax } from "../learn/probability";
import type { Frames, Roleset } from "../propbank/frames";
import { isNumbered } from "../propbank/roles";
import type { Scheme, Suggestion, Target } from "./api";
import type { Lexicon, RolesetEntry } from "./lexicon";
import type { Model } from "./model";
import { Predicate } from "./predicate";
import { PredicateReader } from "./predicate-reader";
import type { Sentence } from "./sentence";
import { Site } from "./site";
import { entryOf } from "./train/lexicon";

export interface ChosenPredicate {
  readonly predicate: Predicate;
  readonly rolesets: Suggestion["rolesets"];
}

export class PredicateStage {
  private readonly reader: PredicateReader;
  /** What `entryOf` has found so far. */
  private readonly framedEntries = new WeakMap<Frames, Map<string, RolesetEntry>>();

  constructor(
    private readonly model: Model,
    private readonly lexicon: Lexicon,
  ) {
    this.reader = new PredicateReader(lexicon);
  }

  find(sentence: Sentence, { predicates, frames }: Scheme = {}): Target[] {
    const { reader, model } = this;
    const targets: Target[] = [];
    for (const [word, { category }] of sentence.terminals.entries()) {
      const kind = sentence.language.predicateKinds.get(category);
      if (kind === undefined || !model.predicateKinds.includes(kind) || predicates?.includes(kind) === false) continue;
      if (!reader.mayBePredicate(sentence.words[word], kind)) continue;
      const site = new Site(sentence, word);
      const { values, length } = reader.finderFeatures(site);
      if (linearScore(model.finder, values, length) <= 0) continue;
      if (!frames || reader.rolesetsOf(site, undefined, frames).some((id) => frames.roleset(id)))
        targets.push({ word });
    }
    return targets;
  }

  /** One predicate per target. With `frames`, only their rolesets are chosen. */
  choose(sentence: Sentence, targets: readonly Target[], frames?: Frames): ChosenPredicate[] {
    const neighbours = new Map<number, string>();
    return targets.map(({ word, lemma, roleset }) => {
      const site = new Site(sentence, word);
      const ids = roleset === undefined ? this.reader.rolesetsOf(site, lemma, frames) : [roleset];
      const probabilities = softmax(optionScores(this.model.rolesets, this.reader.optionsOf(site, ids)));
      const rolesets = ids
        .map((id, at) => ({ roleset: id, probability: probabilities[at] }))
        .sort((a, b) => b.probability - a.probability);
      neighbours.set(word, rolesets[0].roleset);
      return { predicate: new Predicate(site, this.entryOf(rolesets[0].roleset, frames), neighbours), rolesets };
    });
  }

  /** The frames in use may give a roleset other roles than those that the model learnt. */
  private entryOf(id: string, frames: Frames | undefined): RolesetEntry {
    const known = this.lexicon.roleset(id);
    if (!frames) return known;
    const entries = this.framedEntries.get(frames) ?? new Map<string, RolesetEntry>();
    let entry = entries.get(id);
    if (entry === undefined) {
      const framed = frames.roleset(id);
      entry = framed && !hasSameRoles(known, framed) ? entryOf(framed) : known;
      if (framed) this.framedEntries.set(frames, entries.set(id, entry));
    }
    return entry;
  }
}

function hasSameRoles({ roles }: RolesetEntry, framed: Roleset): boolean {
  const numbersOf = (all: readonly { readonly role: string }[]): string =>
    [...new Set(all.map(({ role }) => role).filter(isNumbered))].sort().join();
  return roles !== undefined && numbersOf(roles) === numbersOf(framed.roles);
}
