// The features of a candidate constituent for one predicate, which the base model and the SVM both read.
import { ABSENT, Templates } from "../../learn/features";
import { hashText, mix } from "../../learn/hash";
import type { Predicate } from "../predicate";
import type { Constituent } from "../sentence";
import type { Level } from "../site";
import { addNeighbourFeatures, addRolesetFeatures } from "./neighbours";
import { deepRelation, nullsAround, tracePlace, understoodAs } from "./relation";

/** The atoms that conjunctions are built on. */
interface Core {
  readonly roleset: number;
  readonly lemma: number;
  readonly voice: number;
  readonly signature: number;
  readonly verbClass: number;
  /** The category, and which side of the predicate it is on. */
  readonly place: number;
  readonly foldedPath: number;
  readonly relation: number;
  /** The preposition or complementiser. */
  readonly marker: number;
}

const MAX_BAG = 6;

function bucket(count: number): number {
  return count < 4 ? count : 34 - Math.clz32(count - 1);
}

/** The hash of a category, with that of an only child: (S (VP ...)) is not a full clause. */
function shapeOf(constituent: Constituent): number {
  const only = constituent.children.length === 1 ? constituent.children[0] : undefined;
  if (constituent.kind === "clause" || constituent.kind === "subordinate") {
    return mix(mix(constituent.type, only?.type ?? 0), constituent.head.tag);
  }
  return constituent.type;
}

export function markerOf({ kind, head, headChild }: Constituent): number {
  return kind === "prepositional" || (kind === "subordinate" && headChild?.kind !== "clause") ? head.form : ABSENT;
}

/** What holds for all candidates of a predicate. */
class PredicateFacts {
  readonly voice: number;
  readonly subcat: number;
  readonly markedSubcat: number;
  readonly nulls: number;
  readonly functionLabels: number[] = [];
  readonly descriptions: number[] = [];

  constructor(readonly predicate: Predicate) {
    const { site, entry } = predicate;
    this.voice = hashText(site.voice);
    this.subcat = site.subcategorisation();
    this.markedSubcat = site.sentence.masked
      ? ABSENT
      : site.subcategorisation((sister) => mix(sister.type, markerOf(sister)));
    this.nulls = site.sentence.rich ? nullsAround(site) : ABSENT;
    for (const { role, functionLabel, thematicRole, descriptionWords } of entry.roles ?? []) {
      const number = hashText(role);
      this.functionLabels.push(mix(number, functionLabel));
      if (thematicRole !== ABSENT) this.descriptions.push(mix(number, thematicRole));
      if (descriptionWords.length > 0) this.descriptions.push(mix(number + 1, descriptionWords[0]));
    }
  }
}

export class ArgumentFeatures extends Templates {
  private readonly facts = new WeakMap<Predicate, PredicateFacts>();

  constructor(private readonly withNeighbours: boolean) {
    super();
  }

  extract(predicate: Predicate, candidate: Constituent): void {
    let facts = this.facts.get(predicate);
    if (facts === undefined) {
      facts = new PredicateFacts(predicate);
      this.facts.set(predicate, facts);
    }
    const level = predicate.site.levelOf(candidate);
    this.reset();
    const core = this.addCore(facts, candidate, level);
    this.addSurroundings(facts, candidate, level, core);
    this.addControl(predicate, candidate, level, core);
    this.addWords(predicate, candidate, core);
    this.addFrame(facts, candidate, core);
    this.addTraces(facts, candidate, level, core);
    if (!this.withNeighbours) return;
    addNeighbourFeatures(this, predicate, candidate, level, core.place);
    addRolesetFeatures(this, predicate, candidate, level, core.place);
  }

  private addCore(facts: PredicateFacts, candidate: Constituent, level: Level): Core {
    const { predicate } = facts;
    const { site } = predicate;
    let descent = candidate.start < site.position ? 1 : 2;
    for (let node = candidate.parent; node && node !== level.ancestor; node = node.parent)
      descent = mix(descent, node.type);
    descent = mix(descent, candidate.type);
    this.atom(1);
    const roleset = this.atom(predicate.roleset);
    const lemma = this.atom(predicate.lemma);
    const voice = this.atom(facts.voice);
    const signature = this.atom(predicate.signature);
    const verbClass = this.atom(predicate.entry.verbClass);
    const place = this.atom(descent);
    const shape = this.atom(shapeOf(candidate));
    const path = this.atom(mix(level.path, descent));
    const foldedPath = this.atom(mix(level.foldedPath, descent));
    const relation = this.atom(deepRelation(site, candidate, level));
    const marker = this.atom(markerOf(candidate));
    const ascent = this.atom(level.foldedPath);
    const tag = this.atom(site.word.tag);
    const form = this.atom(site.word.form);
    this.pair(voice, path);
    this.pair(voice, foldedPath);
    this.triple(voice, place, tag);
    this.triple(voice, foldedPath, roleset);
    this.triple(voice, foldedPath, signature);
    this.triple(voice, place, roleset);
    this.triple(voice, place, verbClass);
    this.triple(voice, place, signature);
    this.triple(voice, relation, signature);
    this.triple(voice, ascent, shape);
    this.pair(lemma, place);
    this.pair(lemma, foldedPath);
    this.pair(roleset, voice);
    this.pair(roleset, shape);
    this.pair(roleset, relation);
    this.pair(verbClass, relation);
    this.pair(form, place);
    this.pair(form, marker);
    this.pair(marker, roleset);
    this.pair(marker, lemma);
    this.pair(marker, verbClass);
    this.pair(marker, signature);
    this.triple(marker, voice, foldedPath);
    this.pair(this.atom(site.word.suffix), place);
    this.pair(this.atom(site.word.broadClass), relation);
    // These let a sentence with words unlearn the guesses that masked sentences have to make.
    const worded = this.atom(site.sentence.masked ? ABSENT : 1);
    this.pair(worded, place);
    this.triple(worded, voice, foldedPath);
    this.triple(worded, roleset, place);
    return { roleset, lemma, voice, signature, verbClass, place, foldedPath, relation, marker };
  }

  private addSurroundings(facts: PredicateFacts, candidate: Constituent, level: Level, core: Core): void {
    const { site } = facts.predicate;
    const { roleset, voice, place, foldedPath, signature, relation } = core;
    const { ancestor, below } = level;
    const subcat = this.atom(facts.subcat);
    this.triple(subcat, voice, place);
    this.triple(subcat, roleset, place);
    this.triple(this.atom(facts.markedSubcat), roleset, place);
    // Xue and Palmer's syntactic frame: the noun phrases and clauses around the predicate, with the candidate marked.
    let frame = site.subject === candidate ? 1 : site.subject ? 2 : 3;
    for (const sister of site.sisters) {
      if (sister === candidate) frame = mix(frame, sister.type + 1);
      else if (sister === site.terminal) frame = mix(frame, 1);
      else if (sister.kind === "nominal" || sister.kind === "clause" || sister.kind === "subordinate")
        frame = mix(frame, sister.type);
    }
    frame = this.atom(frame);
    this.triple(frame, voice, foldedPath);
    this.triple(frame, voice, roleset);
    this.triple(frame, voice, signature);
    this.triple(frame, relation, core.verbClass);
    // A short word beside a clause may be an expletive.
    this.triple(frame, candidate.end - candidate.start === 1 ? candidate.head.form : ABSENT, voice);
    let rule = ancestor.type;
    for (const child of ancestor.children)
      rule = mix(rule, child.type + (child === below ? 1 : child.contains(candidate) ? 2 : 0));
    rule = this.atom(rule);
    this.pair(rule, voice);
    this.pair(rule, foldedPath);
    this.pair(this.atom(mix(ancestor.type, ancestor.parent?.type ?? 0)), foldedPath);
    this.pair(this.atom(candidate.rule), place);
    const left = candidate.sister(-1);
    const right = candidate.sister(1);
    const leftType = this.atom(left ? mix(left.type, left.head.tag) : 1);
    const rightType = this.atom(right ? mix(right.type, right.head.tag) : 1);
    this.triple(leftType, rightType, place);
    this.pair(leftType, foldedPath);
    this.pair(rightType, foldedPath);
    this.pair(this.atom(left?.head.form ?? ABSENT), place);
    this.pair(this.atom(right?.head.form ?? ABSENT), place);
    const previous = site.sentence.wordAt(candidate.start - 1);
    const next = site.sentence.wordAt(candidate.end);
    const edges = this.pair(this.atom(previous.tag), this.atom(next.tag));
    this.pair(edges, place);
    this.pair(this.atom(previous.form), place);
    this.pair(this.atom(next.form), place);
    const words = candidate.start < site.position ? site.position - candidate.end : candidate.start - site.position - 1;
    this.triple(this.count(bucket(words), 7), voice, place);
    this.pair(this.count(bucket(candidate.end - candidate.start), 7), place);
    let [sistersBetween, twinsBetween, stops] = [0, 0, 1];
    for (const child of ancestor.children) {
      const isBetween =
        child.start >= Math.min(candidate.end, below.end) && child.end <= Math.max(candidate.start, below.start);
      if (!isBetween) continue;
      if (child.kind === "punctuation" || child.kind === "conjunction") stops = child.type;
      else sistersBetween++;
      if (child.type === candidate.type) twinsBetween++;
    }
    const gap = this.pair(this.count(sistersBetween, 3), this.count(twinsBetween, 2));
    this.triple(gap, this.atom(stops), foldedPath);
    this.triple(gap, roleset, place);
  }

  /** What tells whether a constituent outside the predicate's clause or phrase is understood as its argument. */
  private addControl({ site, entry }: Predicate, candidate: Constituent, level: Level, core: Core): void {
    const { roleset, voice, place, foldedPath, relation } = core;
    const crossed = this.triple(
      this.count(level.clauses, 3),
      this.count(level.subjects, 2),
      this.count(level.nominals, 2),
    );
    const borrowed = this.triple(
      this.count(level.objects, 2),
      this.count(level.governors, 3),
      this.count(level.subjects),
    );
    const top = this.atom(
      mix(mix(level.ancestor.type, level.below.type), Number(level.ancestor.headChild === candidate)),
    );
    this.triple(crossed, voice, place);
    this.triple(borrowed, voice, place);
    this.triple(crossed, top, place);
    this.triple(borrowed, top, place);
    this.triple(this.count(level.coordinations), this.count(level.ancestor.coordinated), foldedPath);
    this.triple(this.count(site.subject !== undefined), this.count(site.objects.length, 2), foldedPath);
    const governor = this.atom(level.governor?.terminal.head.lemma ?? ABSENT);
    const construction = this.atom(level.governor?.construction ?? ABSENT);
    this.pair(governor, foldedPath);
    this.triple(governor, construction, place);
    this.triple(governor, voice, place);
    this.triple(governor, roleset, place);
    this.triple(construction, borrowed, place);
    this.triple(this.atom(level.governor?.terminal.head.broadClass ?? ABSENT), construction, place);
    const support = site.governor?.terminal.head.lemma ?? ABSENT;
    this.triple(this.atom(support), voice, foldedPath);
    this.triple(support, governor, this.count(level.governors, 4));
    this.triple(this.atom(level.constructions), voice, place);
    this.triple(this.count(level.relatives, 2), voice, place);
    const light = this.count(entry.lightVerbs.includes(support));
    this.triple(light, voice, foldedPath);
    const ownGovernor = this.count(site.governor?.terminal === candidate.headTerminal);
    this.triple(light, ownGovernor, place);
    const marker = this.atom(level.marker);
    this.pair(marker, foldedPath);
    this.triple(marker, voice, relation);
    this.triple(marker, governor, place);
    // What the predicate's own phrase already holds makes a farther argument less likely.
    const first = this.atom(site.kind === "verb" ? ABSENT : (site.sisters[0]?.head.tag ?? ABSENT));
    this.pair(first, foldedPath);
    const stranded = this.count(
      site.sisters.some(({ kind, children }) => kind === "prepositional" && children.length === 1),
    );
    this.triple(stranded, relation, foldedPath);
    this.triple(stranded, roleset, foldedPath);
    const opener = site.levels.find(({ ancestor }) => ancestor.kind === "subordinate")?.ancestor.children[0];
    this.triple(this.atom(opener ? mix(opener.type, opener.head.tag) : ABSENT), voice, foldedPath);
  }

  private addWords({ site }: Predicate, candidate: Constituent, core: Core): void {
    const { roleset, lemma, voice, place, foldedPath, relation, marker, verbClass } = core;
    const { sentence } = site;
    const { head, start, end } = candidate;
    const content = candidate.content.head;
    const headWord = this.atom(head.form);
    const headTag = this.atom(head.tag);
    this.pair(headWord, place);
    this.pair(headWord, lemma);
    this.pair(headWord, verbClass);
    this.pair(headWord, voice);
    // Corpora with traces and corpora without differ in their habits, as over whether "also" is DIS or ADV.
    this.pair(headWord, sentence.rich ? 2 : 1);
    this.pair(headWord, foldedPath);
    this.pair(headWord, site.word.broadClass);
    this.pair(headWord, site.word.tag);
    this.triple(headTag, voice, foldedPath);
    this.triple(headTag, roleset, place);
    const lead = marker || place;
    const contentLemma = this.atom(content.lemma);
    const contentTag = this.atom(mix(content.tag, candidate.content.parent?.type ?? 0));
    const broad = this.atom(content.broadClass);
    const middle = this.atom(content.middleClass);
    const narrow = this.atom(content.narrowClass);
    const spelling = this.atom(content.shape);
    this.pair(contentLemma, lead);
    this.pair(contentLemma, roleset);
    this.pair(contentTag, lead);
    this.triple(contentTag, lead, roleset);
    this.pair(broad, lead);
    this.pair(middle, lead);
    this.pair(narrow, lead);
    this.pair(spelling, lead);
    this.pair(broad, voice);
    this.triple(broad, lead, site.word.broadClass);
    this.pair(contentLemma, voice);
    this.pair(this.atom(content.suffix), place);
    const animacy = broad || contentLemma;
    this.triple(animacy, relation, roleset);
    this.triple(animacy, relation, core.signature);
    this.triple(animacy, relation, voice);
    const [first, second, last] = [
      sentence.words[start],
      sentence.wordAt(end - start > 1 ? start + 1 : -1),
      sentence.words[end - 1],
    ];
    const firstWord = this.atom(first.form);
    const firstTags = this.pair(this.atom(first.tag), this.atom(second.tag));
    this.pair(firstWord, place);
    this.pair(firstWord, this.atom(second.form));
    this.pair(firstWord, contentLemma);
    this.pair(firstTags, place);
    this.pair(firstTags, roleset);
    this.pair(this.atom(last.form), place);
    this.pair(this.atom(last.tag), place);
    const lemmas: number[] = [];
    for (let at = start; at < Math.min(end, start + MAX_BAG); at++) lemmas.push(sentence.words[at].lemma);
    this.bag(candidate.kind === "clause" || candidate.kind === "verbal" ? [] : lemmas);
    // "in the first week of May" is about time by more than its head.
    const inner = candidate.content.parent;
    const modifiers = candidate.kind === "prepositional" && inner?.kind === "nominal" ? inner.children : [];
    this.bag(
      modifiers.slice(0, MAX_BAG).map((child) => (child.head === content ? ABSENT : child.head.form)),
      marker,
    );
    this.bag(marker === ABSENT ? [] : modifiers.slice(0, MAX_BAG).map((child) => child.head.tag), marker);
    // Who the subject is bears on what the other constituents are.
    const subject = site.subject !== candidate ? site.subject?.head : undefined;
    this.triple(this.atom(subject ? subject.broadClass || subject.form : ABSENT), roleset, place);
  }

  /** What the frames say, which is all that is known of a roleset that training never saw. */
  private addFrame(facts: PredicateFacts, candidate: Constituent, core: Core): void {
    const { entry, particles } = facts.predicate;
    const marker = markerOf(candidate) || (candidate.kind === "clause" ? candidate.head.form : ABSENT);
    const marked = (entry.roles ?? [])
      .filter(({ markers }) => markers.includes(marker))
      .map(({ role }) => hashText(role));
    this.bag(marker !== ABSENT && marked.length === 0 ? [1] : marked, core.place, core.marker);
    this.bag(facts.functionLabels, core.relation);
    this.bag(facts.descriptions, core.relation);
    this.pair(this.count(particles.some(({ start }) => start === candidate.start)), core.place);
  }

  private addTraces(facts: PredicateFacts, candidate: Constituent, level: Level, core: Core): void {
    const { site } = facts.predicate;
    const tags: number[] = [];
    const places: number[] = [];
    if (site.sentence.rich) {
      tags.push(...candidate.node.label.functionTags.map(hashText));
      for (const trace of candidate.traces) {
        const place = tracePlace(site, trace);
        if (place === undefined) continue;
        places.push(place);
        tags.push(...trace.node.label.functionTags.map((tag) => hashText(tag === "SBJ" ? "trace" : tag)));
      }
      if (tags.length === 0) tags.push(1);
      if (places.length === 0) places.push(1);
    }
    this.bag(tags, core.place, core.marker);
    this.bag(tags, core.roleset, core.foldedPath);
    this.bag(places, core.voice, core.foldedPath);
    this.bag(places, core.place, core.relation);
    const understood = this.atom(site.sentence.rich ? understoodAs(site, candidate, level) : ABSENT);
    for (const atom of [core.place, core.relation, core.voice, core.foldedPath]) this.pair(understood, atom);
    const rich = this.atom(site.sentence.rich ? 1 : ABSENT);
    for (const atom of [core.place, core.marker, core.foldedPath]) this.pair(rich, atom);
    this.triple(rich, core.roleset, core.relation);
    const nulls = this.atom(facts.nulls);
    this.pair(nulls, core.foldedPath);
    this.triple(nulls, core.place, places[0] ?? ABSENT);
  }
}
