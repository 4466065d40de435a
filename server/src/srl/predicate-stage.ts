// Stage 1: which words are predicates, and which roleset each has.
import { linearScore, optionScores } from "../learn/maxent";
import { softmax } from "../learn/probability";
import type { Frames, Roleset } from "../propbank/frames";
import { isNumbered } from "../propbank/roles";
import type { Scheme, Suggestion, Target } from "./api";
import { framesIn } from "./languages/index";
import { type Lexicon, type RolesetEntry, wordsOfName } from "./lexicon";
import type { Model } from "./model";
import { Predicate, type Rival } from "./predicate";
import { PredicateReader } from "./predicate-reader";
import type { Sentence } from "./sentence";
import { Site } from "./site";
import { entryOf } from "./train/lexicon";

export interface ChosenPredicate {
  readonly predicate: Predicate;
  readonly rivals: readonly Rival[];
  readonly rolesets: Suggestion["rolesets"];
}

/** A roleset this likely has a say in the roles. */
const RIVAL = 0.1;
/** What counts against `give_up.07` for a target `give`, since many files would have written `give_up`. */
const UNNAMED_PARTICLE = 2;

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

  find(sentence: Sentence, { predicates, frames: given }: Scheme = {}): Target[] {
    const frames = framesIn(sentence.language, given);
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

  /** One predicate per target. Where frames are given, only their rolesets are chosen. */
  choose(sentence: Sentence, targets: readonly Target[], given?: Frames): ChosenPredicate[] {
    const frames = framesIn(sentence.language, given);
    const neighbours = new Map<number, string>();
    const positions = new Set(targets.map(({ word }) => word));
    return targets.map(({ word, lemma, roleset }) => {
      const site = new Site(sentence, word);
      const ids = roleset === undefined ? this.reader.rolesetsOf(site, lemma, frames) : [roleset];
      const scores = optionScores(this.model.rolesets, this.reader.optionsOf(site, ids, positions));
      const addsParticle = (id: string): boolean =>
        lemma !== undefined && wordsOfName(id).length > wordsOfName(lemma).length;
      const probabilities = softmax(scores.map((score, at) => score - (addsParticle(ids[at]) ? UNNAMED_PARTICLE : 0)));
      const rolesets = ids
        .map((id, at) => ({ roleset: id, probability: probabilities[at] }))
        .sort((a, b) => b.probability - a.probability);
      neighbours.set(word, rolesets[0].roleset);
      const [{ predicate }, ...rivals] = rolesets
        .filter(({ probability }, rank) => rank === 0 || probability >= RIVAL)
        .map(({ roleset, probability }) => ({
          predicate: new Predicate(site, this.entryOf(roleset, frames), neighbours),
          odds: probability / rolesets[0].probability,
        }));
      return { predicate, rivals, rolesets };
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
