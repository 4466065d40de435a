// The features that tell whether a word is a predicate, and which roleset it has.
import { ABSENT, Templates } from "../../learn/features";
import { hashText, mix } from "../../learn/hash";
import type { Constituent } from "../sentence";
import { type Site, subjectBefore } from "../site";
import { markerOf } from "./argument";
import { nullsAround } from "./relation";

const WINDOW = 4;

/** The noun predicate that a verb could be the light verb of: its object, its passive subject, or what it modifies. */
export function supportedNoun(
  { kind, objects, subject, voice, levels, sentence }: Site,
  predicates: ReadonlySet<number>,
): Constituent | undefined {
  if (kind !== "verb") return undefined;
  const modified =
    objects.length === 0 ? levels.find(({ ancestor }) => ancestor.kind === "nominal")?.ancestor : undefined;
  const phrases = [...objects, voice === "passive" ? subject : undefined, modified].filter(
    (phrase) => phrase !== undefined,
  );
  // In "a lot of progress" and "questions or doubts" the noun is not the phrase's head.
  const nouns = phrases.flatMap((phrase) => [phrase.headTerminal, ...phrase.children.map((child) => child.content)]);
  return nouns.find(
    ({ start, category }) => predicates.has(start) && sentence.language.predicateKinds.get(category) === "noun",
  );
}

export class PredicateFeatures extends Templates {
  /** These say little alone: the finder conjoins each with the word, and the chooser with a roleset. */
  extract(site: Site): void {
    const { sentence, position, word, terminal, sisters, subject, governor, levels } = site;
    this.reset();
    this.atom(1);
    const voice = this.atom(hashText(site.voice));
    this.atom(word.tag);
    this.atom(word.form);
    this.atom(word.shape);
    this.pair(voice, this.atom(site.subcategorisation()));
    this.pair(voice, this.count(site.objects.length, 2));
    this.pair(voice, this.atom(levels[1]?.path ?? ABSENT));
    this.atom(levels[2]?.foldedPath ?? ABSENT);
    this.atom(levels[1]?.ancestor.rule ?? ABSENT);
    this.atom(terminal.parent ? mix(terminal.parent.type, Number(terminal.parent.headChild === terminal)) : ABSENT);
    for (const offset of [-2, -1, 1, 2]) {
      this.atom(sentence.wordAt(position + offset).form);
      this.atom(sentence.wordAt(position + offset).tag);
    }
    this.atom(mix(sentence.wordAt(position + 1).tag, sentence.wordAt(position + 2).tag));
    // A noun's or an adjective's complements hang one level higher than a verb's.
    const outer =
      site.kind !== "verb" && levels[1]?.ancestor.headTerminal === terminal ? levels[1].ancestor.children : [];
    const dependents = [...sisters, ...outer].filter((node) => !node.contains(terminal) && node.kind !== "punctuation");
    const side = (start: number): number => Number(start < position);
    this.bag(dependents.map(({ type, start, head }) => mix(type + side(start), head.tag)));
    this.bag(
      dependents.map(({ type, start }) => type + side(start)),
      voice,
    );
    this.bag(dependents.map(({ head, start }) => head.lemma && head.lemma + side(start)));
    this.bag(dependents.map((node) => (node.content === node.headTerminal ? ABSENT : node.content.head.lemma)));
    this.bag(
      dependents.map(
        (node) => node.content.head.broadClass && mix(node.content.head.broadClass, markerOf(node) || node.type),
      ),
    );
    this.bag(dependents.map((node) => node.content.head.middleClass));
    this.bag(dependents.map(({ rule }) => rule));
    this.bag(dependents.map(({ start }) => (start > position ? sentence.words[start].form : ABSENT)));
    this.bag(
      dependents.map(({ node }) =>
        node.label.functionTags.length > 0 ? hashText(node.label.functionTags[0]) : ABSENT,
      ),
    );
    this.atom(subject ? subject.head.tag : 1);
    this.pair(voice, this.atom(subject?.head.lemma ?? ABSENT));
    this.pair(voice, this.atom(subject?.head.broadClass ?? ABSENT));
    this.atom(governor?.terminal.head.lemma ?? ABSENT);
    this.atom(governor?.construction ?? ABSENT);
    this.atom(levels[2]?.marker ?? ABSENT);
    const nearby = sentence.words.slice(Math.max(0, position - WINDOW), position + WINDOW + 1);
    this.bag(nearby.map((other) => (other === word || other.broadClass === ABSENT ? ABSENT : other.lemma)));
    this.atom(sentence.rich ? nullsAround(site) : ABSENT);
    this.atom(sentence.masked ? ABSENT : sentence.rich ? 2 : 1);
    this.pair(
      voice,
      this.atom(sentence.masked ? ABSENT : site.subcategorisation((sister) => mix(sister.type, markerOf(sister)))),
    );
    const understood =
      subject ?? levels.map(({ below }) => subjectBefore(below)).find((phrase) => phrase !== undefined);
    const animacy = this.atom(understood ? understood.head.broadClass || understood.head.form : ABSENT);
    this.triple(animacy, voice, site.objects.length + 1);
  }

  /** What can be known only once the predicates have been found. */
  addNeighbours(site: Site, predicates: ReadonlySet<number>): void {
    const noun = supportedNoun(site, predicates);
    const supports = this.count(
      noun === undefined ? 0 : site.objects.some(({ headTerminal }) => headTerminal === noun) ? 1 : 2,
      2,
    );
    this.pair(supports, site.sentence.masked ? ABSENT : 1);
    this.atom(noun?.head.lemma ?? ABSENT);
    this.atom(noun?.head.broadClass ?? ABSENT);
  }
}
