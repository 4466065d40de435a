// What stage 1 scores: a word as a possible predicate, and the rolesets that it may have.
import { FeatureList } from "../learn/features";
import { hashText, mix } from "../learn/hash";
import type { Option } from "../learn/maxent";
import type { Frames } from "../propbank/frames";
import { lemmaOf } from "../propbank/roles";
import { PredicateFeatures } from "./features/predicate";
import type { PredicateKind } from "./languages/language";
import { type Alias, isLightVerb, type Lexicon, wordsOfName } from "./lexicon";
import { findParticles } from "./predicate";
import type { Site } from "./site";
import type { Word } from "./words";

/** Turns a word in its tree into the features that the two models of this stage score. */
export class PredicateReader {
  private readonly context = new PredicateFeatures();
  private readonly finder = new FeatureList();

  constructor(private readonly lexicon: Lexicon) {}

  /** A noun or adjective that evokes no roleset is not worth the finder's time. */
  mayBePredicate({ lemmas }: Word, kind: PredicateKind): boolean {
    return kind === "verb" || lemmas.some((lemma) => this.lexicon.aliasesOf(lemma).length > 0);
  }

  finderFeatures(site: Site): FeatureList {
    const { finder, context } = this;
    const { word } = site;
    const framed = this.aliasesOfWord(site).filter((alias) => alias.framed);
    const own = framed.filter((alias) => alias.kind === site.kind && alias.particles.length === 0);
    const status = mix(hashText(site.kind), own.length > 0 ? 2 : Number(framed.length > 0));
    const lemma = mix(word.lemma, hashText(site.kind));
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
    ];
    facts.push(Number(entries.some(({ lightVerbs }) => lightVerbs.length > 0)));
    facts.push(Number(entries.some(({ lightVerbs }) => lightVerbs.includes(site.governor?.terminal.head.lemma ?? 0))));
    facts.push(Number(entries.some(({ id }) => lemmaOf(id) === word.lemmas[0])), entries[0] && hashText(entries[0].id));
    for (const [template, value] of facts.entries()) finder.push(mix(mix(status, template), value ?? 0));
    return finder;
  }

  /** Never empty. `lemma` narrows the choice to the rolesets that go by that name, and `frames` to those it has. */
  rolesetsOf(site: Site, lemma?: string, frames?: Frames): string[] {
    const ofWord = this.aliasesOfWord(site);
    let ids = lemma === undefined ? this.idsOfWord(site, ofWord) : this.idsOfLemma(lemma, ofWord);
    const name = lemma ?? site.word.lemmas[0] ?? "";
    if (frames) {
      // Rolesets such as make.LV are in no frame file.
      ids = ids.filter((id) => frames.roleset(id) !== undefined || !/\.\d+$/.test(id));
      if (!ids.some((id) => frames.roleset(id))) ids.push(...frames.rolesetsOf(name).map(({ id }) => id));
    }
    if (!ids.some((id) => /\.\d+$/.test(id))) ids.push(`${name}.01`);
    return [...new Set(ids)];
  }

  /** The choice that training sees: the word's rolesets and the namesakes of the right one, which comes first. */
  trainingOptions(site: Site, gold: string): Option[] {
    const ofWord = site.sentence.masked ? this.lexicon.aliasesOf(wordsOfName(gold)[0]) : this.aliasesOfWord(site);
    const ids = [
      gold,
      ...this.idsOfLemma(wordsOfName(gold)[0], ofWord),
      ...(site.sentence.masked ? [] : this.idsOfWord(site, ofWord)),
    ];
    return this.optionsOf(site, [...new Set(ids)], ofWord);
  }

  private aliasesOfWord({ word }: Site): readonly Alias[] {
    return word.lemmas.flatMap((lemma) => this.lexicon.aliasesOf(lemma));
  }

  private idsOfWord(site: Site, aliases: readonly Alias[]): string[] {
    const possible = aliases.filter((alias) => findParticles(site, alias.particles));
    const ofKind = possible.filter((alias) => alias.kind === site.kind);
    return (ofKind.length > 0 ? ofKind : possible).map((alias) => alias.roleset);
  }

  private idsOfLemma(lemma: string, ofWord: readonly Alias[]): string[] {
    const name = wordsOfName(lemma);
    const ids = this.lexicon.aliasesOf(name[0]).map((alias) => alias.roleset);
    const named = ids.filter((id) => name.every((part, at) => wordsOfName(id)[at] === part));
    // A lemma that is the word's own, or its frame file's, may stand for a roleset of another name.
    const evoked = ids.filter((id) => ofWord.some((alias) => alias.roleset === id));
    if (named.some((id) => evoked.includes(id))) return named;
    return name.length > 1 && named.length > 0 ? named : evoked.length + named.length > 0 ? [...named, ...evoked] : ids;
  }

  optionsOf(site: Site, ids: readonly string[], ofWord = this.aliasesOfWord(site)): Option[] {
    if (ids.length === 1) return [{ features: [], prior: 0 }];
    this.context.extract(site);
    const { list } = this.context;
    return ids.map((roleset) => {
      const shared = this.sharedFeatures(
        site,
        roleset,
        ofWord.filter((alias) => alias.roleset === roleset && alias.framed),
      );
      const features = new Int32Array(list.length + shared.length);
      const id = hashText(roleset);
      for (let at = 0; at < list.length; at++) features[at] = mix(list.values[at], id);
      features.set(shared, list.length);
      return { features, prior: 0 };
    });
  }

  /** How well the frames' description of a roleset fits the word, whichever roleset it is. */
  private sharedFeatures(site: Site, roleset: string, aliases: readonly Alias[]): number[] {
    const { sentence, sisters, governor } = site;
    const entry = this.lexicon.roleset(roleset);
    const particles = wordsOfName(roleset).slice(1).map(hashText);
    const particle = sisters.find(({ category }) => category === "PRT");
    const found = findParticles(site, aliases.find((alias) => alias.particles.length > 0)?.particles ?? particles);
    const roles = entry.roles ?? [];
    const construction = mix(hashText(site.voice), site.objects.length);
    const lightNoun = site.objects.some(({ head }) =>
      head.lemmas.some((lemma) =>
        this.lexicon
          .aliasesOf(lemma)
          .some((alias) => this.lexicon.roleset(alias.roleset).lightVerbs.includes(site.word.lemma)),
      ),
    );
    const facts = [
      mix(hashText(site.kind), Number(aliases.some((alias) => alias.kind === site.kind))),
      mix(mix(Number(sentence.masked), Number(particle !== undefined)), found ? (found[0]?.parent?.type ?? 1) : 0),
      mix(hashText(site.kind), hashText(roleset.slice(-2))),
      mix(construction, roles.length),
      mix(construction, hashText(roles[0]?.role ?? "")),
      mix(Number(entry.lightVerbs.includes(governor?.terminal.head.lemma ?? 0)), hashText(site.kind)),
      mix(site.subcategorisation(), entry.verbClass),
      mix(Number(lightNoun), Number(isLightVerb(roleset))),
    ].map((value, template) => mix(template, value));
    for (const { start } of sisters) {
      if (roles.some(({ markers }) => markers.includes(sentence.words[start].form))) facts.push(1);
    }
    return facts;
  }
}
