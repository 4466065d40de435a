// Yang and Zong 2014, section 3.2: the features that look at a sentence's other predicates.
import { ABSENT, type Templates } from "../../learn/features";
import { hashText, mix } from "../../learn/hash";
import { isLightVerb } from "../lexicon";
import type { Predicate } from "../predicate";
import type { Constituent } from "../sentence";
import type { Level } from "../site";

export function addNeighbourFeatures(
  t: Templates,
  predicate: Predicate,
  candidate: Constituent,
  level: Level,
  place: number,
): void {
  const { position, sentence } = predicate.site;
  const before = candidate.start < position;
  const [from, to] = before ? [candidate.end, position] : [position + 1, candidate.start];
  let between = 0;
  for (const other of predicate.neighbours.keys()) if (other >= from && other < to) between++;
  const nearest = t.count(between, 2);
  t.pair(nearest, place);

  const isLocal = candidate.end - candidate.start === 1 && sentence.language.localAdjuncts.has(candidate.head.text);
  t.pair(t.atom(isLocal ? 1 : ABSENT), nearest);

  const cutClause = candidate.kind === "nominal" && (level.subjects > 0 || isClauseBetween(level, from, to));
  t.pair(t.count(cutClause), place);

  let conjunction = ABSENT;
  for (let at = from; at < to; at++) {
    const terminal = sentence.terminals[at];
    if (terminal.kind === "conjunction" && terminal.parent?.contains(predicate.site.terminal))
      conjunction = terminal.parent.type;
  }
  t.pair(t.atom(conjunction), place);

  const previous = predicate.neighbours.has(position - 1) ? sentence.words[position - 1].lemma : ABSENT;
  const run = t.atom(previous && mix(previous, Number(before) + 2 * Number(between > 1)));
  t.pair(run, place);
  t.pair(run, predicate.lemma);
}

/** Beyond the paper: the rolesets of the predicates that govern this one, and of one that heads the candidate. */
export function addRolesetFeatures(
  t: Templates,
  { site, neighbours, roleset }: Predicate,
  candidate: Constituent,
  level: Level,
  place: number,
): void {
  const rolesetOf = (terminal: Constituent | undefined): string | undefined =>
    terminal && neighbours.get(terminal.start);
  const hashOf = (id: string | undefined): number => (id === undefined ? ABSENT : hashText(id));
  const voice = hashText(site.voice);
  const construction = level.governor?.construction ?? ABSENT;
  const governor = t.atom(hashOf(rolesetOf(level.governor?.terminal)));
  t.triple(governor, construction, place);
  t.triple(governor, voice, mix(level.foldedPath, place));
  const supported = t.count(isLightVerb(rolesetOf(site.governor?.terminal) ?? ""));
  t.triple(supported, voice, mix(level.foldedPath, place));
  t.triple(supported, roleset, place);
  const head = rolesetOf(candidate.content);
  const heads = t.count(head === undefined ? 0 : isLightVerb(head) ? 2 : 1, 2);
  t.triple(heads, voice, place);
  t.triple(heads, Number(isLightVerb(neighbours.get(site.position) ?? "")) + 1, place);
  t.pair(t.atom(hashOf(head)), place);
}

function isClauseBetween({ ancestor }: Level, from: number, to: number): boolean {
  return ancestor.children.some((child) => child.kind === "clause" && child.start >= from && child.end <= to);
}
