// Yang and Zong 2014, section 3.2: the five features that look at a sentence's other predicates.
import { ABSENT, type Templates } from "../../learn/features";
import { mix } from "../../learn/hash";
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
  for (const other of predicate.neighbours) if (other >= from && other < to) between++;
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

  const previous = predicate.neighbours.includes(position - 1) ? sentence.words[position - 1].lemma : ABSENT;
  const run = t.atom(previous && mix(previous, Number(before) + 2 * Number(between > 1)));
  t.pair(run, place);
  t.pair(run, predicate.lemma);
}

function isClauseBetween({ ancestor }: Level, from: number, to: number): boolean {
  return ancestor.children.some((child) => child.kind === "clause" && child.start >= from && child.end <= to);
}
