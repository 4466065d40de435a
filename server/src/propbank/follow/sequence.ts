// Aligns two sequences, keeping only the pairs that every best alignment agrees on.
import { diffArrays } from "diff";

/** A position in the old sequence and one in the new. */
export type Pair = readonly [before: number, after: number];

/** Half-open ranges of both sequences. */
export interface Gap {
  readonly start: Pair;
  readonly end: Pair;
}

/** The largest table that is filled. Longer sequences are first cut at the keys that occur once. */
const MAX_CELLS = 4_200_000;
const SMALL_CELLS = 40_000;
const MAX_EDITS = 2_000;
const SLIDE = 8;

/** `score` is what pairing two items is worth: a whole number, and 0 where they cannot be paired. */
export function certainPairs({ start, end }: Gap, score: (before: number, after: number) => number): Pair[] {
  const rows = end[0] - start[0];
  const columns = end[1] - start[1];
  if (rows * columns === 0 || rows * columns > MAX_CELLS) return [];
  const width = columns + 1;
  const best = new Int32Array((rows + 1) * width);
  for (let row = rows - 1; row >= 0; row--) {
    for (let column = columns - 1, at = row * width + column; column >= 0; column--, at--) {
      const paired = best[at + width + 1] + score(start[0] + row, start[1] + column);
      best[at] = Math.max(paired, best[at + 1], best[at + width]);
    }
  }
  // Every best path lies between the two outermost, so a step that those share is in all of them.
  function outermost(skipsOldFirst: boolean): Map<number, number> {
    const pairs = new Map<number, number>();
    for (let row = 0, column = 0; row < rows && column < columns; ) {
      const at = row * width + column;
      const worth = score(start[0] + row, start[1] + column);
      const skipsFirst = best[at] === best[at + (skipsOldFirst ? width : 1)];
      if (!skipsFirst && worth > 0 && best[at] === best[at + width + 1] + worth) {
        pairs.set(start[0] + row++, start[1] + column++);
      } else if (skipsFirst === skipsOldFirst) row++;
      else column++;
    }
    return pairs;
  }
  const other = outermost(false);
  return [...outermost(true)].filter(([before, after]) => other.get(before) === after);
}

/** Like `certainPairs`, for items that pair only when their keys are equal, and for sequences of any length. */
export function certainKeyPairs(
  before: readonly string[],
  after: readonly string[],
  score: (before: number, after: number) => number,
  gap: Gap = { start: [0, 0], end: [before.length, after.length] },
): Pair[] {
  const anchors = anchorsIn(before, after, gap);
  if (anchors.length === 0) return certainPairs(gap, (i, j) => (before[i] === after[j] ? score(i, j) : 0));
  return anchors.concat(gapsBetween(anchors, gap).flatMap((inner) => certainKeyPairs(before, after, score, inner)));
}

/** Pairs at which a long alignment can be cut into short ones. */
export function anchorsIn(before: readonly string[], after: readonly string[], { start, end }: Gap): Pair[] {
  const cells = (end[0] - start[0]) * (end[1] - start[1]);
  if (cells <= SMALL_CELLS) return [];
  const [old, now] = [range(start[0], end[0]), range(start[1], end[1])];
  const unique = uniquePairs(
    old,
    now,
    (i) => before[i],
    (j) => after[j],
  );
  if (unique.length > 0 || cells <= MAX_CELLS) return inOrder(unique);
  // Everything repeats. The ends of a common run may slide, but its inside is as sure as anything can be.
  const runs = diffArrays(before.slice(start[0], end[0]), after.slice(start[1], end[1]), { maxEditLength: MAX_EDITS });
  const anchors: Pair[] = [];
  let [i, j] = start;
  for (const { added, removed, count } of runs ?? []) {
    if (!added && !removed) for (let step = SLIDE; step < count - SLIDE; step++) anchors.push([i + step, j + step]);
    if (!added) i += count;
    if (!removed) j += count;
  }
  return anchors;
}

/** The pairs of items whose key occurs once on each side, in the old order. */
export function uniquePairs<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyBefore: (item: Item) => string,
  keyAfter: (item: Item) => string = keyBefore,
): [Item, Item][] {
  if (before.length === 0 || after.length === 0) return [];
  const targets = groupBy(after, keyAfter);
  return [...groupBy(before, keyBefore)].flatMap(([key, sources]): [Item, Item][] => {
    const found = targets.get(key);
    return sources.length === 1 && found?.length === 1 ? [[sources[0], found[0]]] : [];
  });
}

/** The longest run of the pairs, which are in the old order, that is in the new order too. */
export function inOrder(pairs: readonly Pair[]): Pair[] {
  const tails: number[] = [];
  const previous = pairs.map((pair, index) => {
    let low = 0;
    for (let high = tails.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (pairs[tails[middle]][1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    tails[low] = index;
    return low > 0 ? tails[low - 1] : -1;
  });
  const run: Pair[] = [];
  for (let index = tails.at(-1) ?? -1; index >= 0; index = previous[index]) run.push(pairs[index]);
  return run.reverse();
}

/** What lies between pairs that are in order, where both sides have something. */
export function gapsBetween(pairs: readonly Pair[], { start, end }: Gap): Gap[] {
  const gaps: Gap[] = [];
  let from = start;
  for (const pair of [...pairs, end]) {
    if (pair[0] > from[0] && pair[1] > from[1]) gaps.push({ start: from, end: pair });
    from = [pair[0] + 1, pair[1] + 1];
  }
  return gaps;
}

export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
