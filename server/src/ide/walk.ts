// The order of work in a file: its predicates, how many are done, and which is next. Each search yields between trees.
import type { Destination, Outcome, Progress } from "../protocol/workbench";
import type { Segment } from "./document";
import type { Focused } from "./focus";
import type { Pairing } from "./pairing";
import { confidenceOf, draftsOf, isPending } from "./review";
import { type Sentence, sentenceOf } from "./sentence";

/** Labelling this many takes about a second. */
const MAX_RANKED = 1_000;

/** Takes the place of the file's own order, as one lemma's instances across files do. */
export interface WorkQueue {
  /** Undefined leaves the step to the file. */
  step(from: Focused | undefined, to: "next" | "previous" | "unlabelled"): Promise<Outcome | undefined>;
  progress(): Progress;
}

/** A place between or on the words of a tree. */
export interface Stop {
  readonly segment: Segment;
  readonly word: number;
}

/** A tree's predicates by their words. It holds no parse, so a file's worth of these is small. */
export interface Tally {
  /** Everything that it was counted from. */
  readonly sources: readonly unknown[];
  readonly all: readonly number[];
  readonly pending: readonly number[];
  readonly marked: readonly number[];
  confidences?: readonly number[];
}

const tallies = new WeakMap<Segment, Tally>();

function wordsOf(sentence: Sentence): number[] {
  const words = [...sentence.saved.map(({ proposition }) => proposition), ...sentence.unlabelled()].map(
    ({ word }) => word,
  );
  return [...new Set(words)].filter((word) => sentence.isPredicate(word)).sort((a, b) => a - b);
}

export function tallyOf(pairing: Pairing, segment: Segment): Tally {
  const sources = [
    pairing.resources,
    draftsOf(segment),
    ...(pairing.companions[0]?.records(segment.number) ?? []),
    ...pairing.marksOf(segment),
  ];
  const known = tallies.get(segment);
  if (known?.sources.length === sources.length && known.sources.every((own, at) => own === sources[at])) return known;
  const sentence = sentenceOf(pairing, segment);
  const all = wordsOf(sentence);
  const pending = all.filter((word) => isPending(sentence, word));
  const tally = { sources, all, pending, marked: all.filter((word) => sentence.markAt(word)) };
  tallies.set(segment, tally);
  return tally;
}

export function* countProgress(pairing: Pairing, title: string): Generator<void, Progress> {
  const progress = { title, done: 0, total: 0, marked: 0 };
  for (const segment of pairing.trees.counted) {
    const { all, pending, marked } = tallyOf(pairing, segment);
    progress.total += all.length;
    progress.done += all.length - pending.length;
    progress.marked += marked.length;
    yield;
  }
  return progress;
}

/** The first such predicate past `from`, going round the end of the file and back to `from` itself. */
export function* findStop(
  pairing: Pairing,
  from: Stop,
  to: Exclude<Destination, "leastConfident">,
): Generator<void, Stop | undefined> {
  const trees = pairing.trees.counted;
  const direction = to === "previous" ? -1 : 1;
  for (let step = 0; step <= trees.length && trees.length > 0; step++) {
    const segment = trees[(from.segment.number + direction * step + trees.length) % trees.length];
    const { all, pending, marked } = tallyOf(pairing, segment);
    const words = { next: all, previous: all.toReversed(), unlabelled: pending, marked }[to];
    const word = words.find((own) => step > 0 || direction * (own - from.word) > 0);
    if (word !== undefined) return { segment, word };
    yield;
  }
  return undefined;
}

/** The pending predicates from this tree on, the least confident first. */
export function* rankByConfidence(pairing: Pairing, from: Segment): Generator<void, (Stop & { confidence: number })[]> {
  const trees = pairing.trees.counted;
  const stops: (Stop & { confidence: number })[] = [];
  for (let step = 0; step < trees.length && stops.length < MAX_RANKED; step++) {
    const segment = trees[(from.number + step) % trees.length];
    const tally = tallyOf(pairing, segment);
    const confidences =
      tally.confidences ?? tally.pending.map((word) => confidenceOf(sentenceOf(pairing, segment), word));
    tally.confidences = confidences;
    stops.push(...tally.pending.map((word, at) => ({ segment, word, confidence: confidences[at] })));
    yield;
  }
  return stops.sort((a, b) => a.confidence - b.confidence || a.segment.number - b.segment.number);
}
