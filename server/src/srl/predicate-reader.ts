// What stage 1 scores: a word as a possible predicate, and the rolesets that it may have.
import { FeatureList } from "../learn/features";
import { hashText, mix } from "../learn/hash";
import type { Option } from "../learn/maxent";
import type { Frames } from "../propbank/frames";
import { PredicateFeatures, supportedNoun } from "./features/predicate";
import type { PredicateKind } from "./languages/language";
import { type Alias, isLightVerb, type Lexicon, wordsOfName } from "./lexicon";
import { findParticles } from "./predicate";
import type { Site } from "./site";
import type { Word } from "./words";

/** The positions of a sentence's predicates. */
type Positions = ReadonlySet<number>;

const NO_CHOICE: readonly Option[] = [{ features: [], prior: 0 }];

/** Rolesets such as make.LV are in no frame file. */
function isNumberedRoleset(id: string): boolean {
  return /\.\d+$/.test(id);
}

export class PredicateReader {
  private readonly context = new PredicateFeatures();
  private readonly finder = new FeatureList();
  private readonly aliases = new WeakMap<Word, readonly Alias[]>();

  constructor(private readonly lexicon: Lexicon) {}

  /** A noun or adjective that evokes no roleset is not worth the finder's time. */
  mayBePredicate(word: Word, kind: PredicateKind): boolean {
    return kind === "verb" || this.aliasesOf(word).length > 0;
  }

  finderFeatures(site: Site): FeatureList {
    const { finder, context } = this;
    const { word, kind, governor } = site;
    const framed = this.aliasesOf(word).filter((alias) => alias.framed);
    const own = framed.filter((alias) => alias.kind === kind && alias.particles.length === 0);
    const status = mix(hashText(kind), own.length > 0 ? 2 : Number(framed.length > 0));
    const lemma = mix(word.lemma, hashText(kind));
    context.extract(site);
    finder.length = 0;
    for (let at = 0; at < context.list.length; at++) {
      finder.push(mix(context.list.values[at], status));
      finder.push(mix(context.list.values[at], lemma));
    }
    const entries = own.map((alias) => this.lexicon.roleset(alias.roleset));
    const facts = [
      word.suffix,
      word.broadClass,
      word.middleClass,
      word.narrowClass,
      own.length,
      entries[0]?.verbClass,
      entries[0]?.roles?.length,
      entries.some(({ lightVerbs }) => lightVerbs.length > 0),
      entries.some(({ lightVerbs }) => lightVerbs.includes(governor?.terminal.head.lemma ?? 0)),
      entries.some(({ id }) => wordsOfName(id)[0] === word.lemmas[0]),
      entries[0] && hashText(entries[0].id),
    ];
    for (let at = 0; at < facts.length; at++) finder.push(mix(mix(status, at), Number(facts[at] ?? 0)));
    return finder;
  }

  /** Never empty. `lemma` narrows the choice to the rolesets that go by that name, and `frames` to those it has. */
  rolesetsOf(site: Site, lemma?: string, frames?: Frames): string[] {
    let ids = lemma === undefined ? this.idsOfWord(site) : this.idsOfLemma(lemma, this.aliasesOf(site.word));
    const name = lemma ?? site.word.lemmas[0] ?? "";
    if (frames) {
      ids = ids.filter((id) => frames.roleset(id) !== undefined || !isNumberedRoleset(id));
      if (!ids.some(isNumberedRoleset)) ids.push(...frames.rolesetsOf(name).map(({ id }) => id));
    }
    if (!ids.some(isNumberedRoleset)) ids.push(`${name}.01`);
    return [...new Set(ids)];
  }

  /** The choice that training sees: the word's rolesets and the namesakes of the right one, which comes first. */
  trainingOptions(site: Site, gold: string, predicates: Positions): readonly Option[] {
    const { masked } = site.sentence;
    const [name] = wordsOfName(gold);
    const ofWord = masked ? this.lexicon.aliasesOf(name) : this.aliasesOf(site.word);
    const ids = [gold, ...this.idsOfLemma(name, ofWord), ...(masked ? [] : this.idsOfWord(site))];
    return this.optionsOf(site, [...new Set(ids)], predicates, ofWord);
  }

  optionsOf(
    site: Site,
    ids: readonly string[],
    predicates: Positions,
    ofWord = this.aliasesOf(site.word),
  ): readonly Option[] {
    if (ids.length === 1) return NO_CHOICE;
    this.context.extract(site);
    this.context.addNeighbours(site, predicates);
    const { values, length } = this.context.list;
    const noun = supportedNoun(site, predicates);
    const supports = (alias: Alias): boolean =>
      this.lexicon.roleset(alias.roleset).lightVerbs.includes(site.word.lemma);
    const lightness = noun ? 1 + Number(this.aliasesOf(noun.head).some(supports)) : 0;
    return ids.map((roleset) => {
      const features = this.fitOf(
        site,
        roleset,
        ofWord.filter((alias) => alias.roleset === roleset && alias.framed),
      );
      if (isLightVerb(roleset)) features.push(mix(lightness, Number(site.sentence.masked)));
      const id = hashText(roleset);
      for (let at = 0; at < length; at++) features.push(mix(values[at], id));
      return { features, prior: 0 };
    });
  }

  private aliasesOf(word: Word): readonly Alias[] {
    let aliases = this.aliases.get(word);
    if (aliases === undefined) {
      aliases = word.lemmas.flatMap((lemma) => this.lexicon.aliasesOf(lemma));
      this.aliases.set(word, aliases);
    }
    return aliases;
  }

  private idsOfWord(site: Site): string[] {
    const possible = this.aliasesOf(site.word).filter((alias) => findParticles(site, alias.particles));
    const ofKind = possible.filter((alias) => alias.kind === site.kind);
    return (ofKind.length > 0 ? ofKind : possible).map((alias) => alias.roleset);
  }

  private idsOfLemma(lemma: string, ofWord: readonly Alias[]): string[] {
    const name = wordsOfName(lemma);
    const ids = this.lexicon.aliasesOf(name[0]).map((alias) => alias.roleset);
    const named = ids.filter((id) => name.every((part, at) => wordsOfName(id)[at] === part));
    const ofWordIds = new Set(ofWord.map((alias) => alias.roleset));
    if (named.some((id) => name.length > 1 || ofWordIds.has(id))) return named;
    // A lemma that is the word's own, or its frame file's, may stand for a roleset of another name.
    const possible = [...named, ...ids.filter((id) => ofWordIds.has(id))];
    return possible.length > 0 ? possible : ids;
  }

  /** How well the frames' description of a roleset fits the word, whichever roleset it is. */
  private fitOf(site: Site, roleset: string, aliases: readonly Alias[]): number[] {
    const { sentence, sisters, governor } = site;
    const { roles = [], lightVerbs, verbClass } = this.lexicon.roleset(roleset);
    const particles =
      aliases.find((alias) => alias.particles.length > 0)?.particles ?? wordsOfName(roleset).slice(1).map(hashText);
    const found = findParticles(site, particles);
    const hasParticle = sisters.some(({ category }) => category === "PRT");
    const kind = hashText(site.kind);
    const construction = mix(hashText(site.voice), site.objects.length);
    const facts = [
      mix(kind, Number(aliases.some((alias) => alias.kind === site.kind))),
      mix(mix(Number(sentence.masked), Number(hasParticle)), found ? (found[0]?.parent?.type ?? 1) : 0),
      mix(kind, hashText(roleset.slice(-2))),
      mix(construction, roles.length),
      mix(construction, hashText(roles[0]?.role ?? "")),
      mix(Number(lightVerbs.includes(governor?.terminal.head.lemma ?? 0)), kind),
      mix(site.subcategorisation(), verbClass),
    ].map((value, template) => mix(template, value));
    for (const { start } of sisters) {
      if (roles.some(({ markers }) => markers.includes(sentence.words[start].form))) facts.push(1);
    }
    return facts;
  }
}
