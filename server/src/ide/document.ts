// A document as a list of segments, each with its own text, so that an edit costs only the segments that it touches.
import { Emitter, type Position, type Range } from "vscode-languageserver";
import type { TextRange } from "../treebank/problem";
import type { Segment as Cut } from "../treebank/segment";

/** Finds the end of the segment that starts at `start`, without looking at the text before it. */
export type Cutter = (text: string, start: number) => Cut;

/** Its text never changes, so it is the key of whatever is computed from that text. Its place follows the edits. */
export interface Segment {
  readonly text: string;
  /** Whether it is a tree, a block of columns or a pointer line, rather than only comments or space. */
  readonly counts: boolean;
  readonly offset: number;
  readonly line: number;
  /** How many segments that count come before it: a tree's number. */
  readonly number: number;
}

export interface DocumentChange {
  /** What was replaced, in offsets from before the edit. */
  readonly range: TextRange;
  readonly text: string;
  /** The run of segments that gave way to `added`. They keep their last places. */
  readonly removed: readonly Segment[];
  readonly added: readonly Segment[];
}

interface PlacedSegment extends Segment {
  offset: number;
  line: number;
  number: number;
  readonly lineBreaks: number;
  /** How far past its own end the text decided its cut. */
  overreach: number;
}

/** Above this many items, spreading them into `splice` could overflow the stack. */
const MAX_SPREAD = 10_000;

export class SegmentedDocument {
  private all: PlacedSegment[] = [];
  private countedOnly: PlacedSegment[] = [];
  private maxOverreach = 0;
  private readonly changes = new Emitter<DocumentChange>();
  readonly onChange = this.changes.event;
  /** The editor's version while it has the document open, and null while the text is the disk's. */
  version: number | null = null;
  /** Where the user last was. Background work starts here, and what must be cut short keeps what is near it. */
  attention = 0;

  constructor(
    readonly uri: string,
    private readonly cut: Cutter,
    text: string,
  ) {
    this.replace({ start: 0, end: 0 }, text);
  }

  get segments(): readonly Segment[] {
    return this.all;
  }

  /** The segments that count, by their numbers. */
  get counted(): readonly Segment[] {
    return this.countedOnly;
  }

  get length(): number {
    const last = this.all.at(-1);
    return last ? last.offset + last.text.length : 0;
  }

  /** Whether the segment is still part of the document. */
  has(segment: Segment): boolean {
    return this.segmentAt(segment.offset) === segment;
  }

  /** The segment that holds the offset, or the last one. */
  segmentAt(offset: number): Segment | undefined {
    return this.all[this.indexAt(offset)];
  }

  /** The segments that touch the range. */
  segmentsIn({ start, end }: TextRange): readonly Segment[] {
    return this.all.slice(this.indexAt(start), this.indexAt(end) + 1);
  }

  /** Every segment, in order of distance from `attention`. */
  *nearestFirst(): Generator<Segment> {
    const { all } = this;
    const centre = this.indexAt(this.attention);
    for (let step = 0; centre + step < all.length || step < centre; step++) {
      if (centre + step < all.length) yield all[centre + step];
      if (step < centre) yield all[centre - step - 1];
    }
  }

  getText(range: TextRange = { start: 0, end: this.length }): string {
    const segments = this.segmentsIn(range);
    const base = segments[0]?.offset ?? 0;
    return joinTexts(segments).slice(range.start - base, range.end - base);
  }

  offsetAt({ line, character }: Position): number {
    const start = this.lineStart(line);
    if (start === undefined) return this.length;
    const next = this.lineStart(line + 1);
    if (next === undefined) return Math.min(start + character, this.length);
    if (start + character < next - 1) return start + character;
    const hasReturn = next - start > 1 && this.getText({ start: next - 2, end: next - 1 }) === "\r";
    return next - (hasReturn ? 2 : 1);
  }

  offsetsOf({ start, end }: Range): TextRange {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  positionAt(offset: number): Position {
    const segment = this.segmentAt(offset);
    if (!segment) return { line: 0, character: 0 };
    const within = Math.min(offset - segment.offset, segment.text.length);
    const line = segment.line + countLineBreaks(segment.text, within);
    const start =
      line > segment.line ? segment.offset + segment.text.lastIndexOf("\n", within - 1) + 1 : this.lineStart(line);
    return { line, character: segment.offset + within - (start ?? 0) };
  }

  /** The range of some offsets, which count from the start of `segment` if one is given. */
  rangeOf({ start, end }: TextRange, segment?: Segment): Range {
    const base = segment?.offset ?? 0;
    return { start: this.positionAt(base + start), end: this.positionAt(base + end) };
  }

  /** Replaces the whole text, keeping the segments at either end that are as they were. */
  setText(text: string): void {
    const { all, length } = this;
    let first = 0;
    while (first < all.length && text.startsWith(all[first].text, all[first].offset)) first++;
    const start = all[first]?.offset ?? length;
    let end = length;
    for (let last = all.length - 1; last >= first; last--) {
      const moved = all[last].offset + text.length - length;
      if (moved < start || !text.startsWith(all[last].text, moved)) break;
      end = all[last].offset;
    }
    if (start < end || text.length !== length)
      this.replace({ start, end }, text.slice(start, end + text.length - length));
  }

  replace(range: TextRange, text: string): void {
    let first = this.firstAffected(range.start);
    const { cuts, end } = this.recut(first, range, text);
    let next = end;
    // A segment that was cut again as it was keeps its identity, and so everything that was computed from it.
    let from = 0;
    let to = cuts.length;
    const keepLeading = (limit: number): void => {
      for (; from < to && first < next; from++, first++) {
        const old = this.all[first];
        if (old.offset + old.text.trimEnd().length > limit || !keep(old, cuts[from])) break;
      }
    };
    // First only those before the edit, so that of two equal trees it is the one deleted that goes.
    keepLeading(range.start);
    while (from < to && first < next && keep(this.all[next - 1], cuts[to - 1])) [to, next] = [to - 1, next - 1];
    keepLeading(Number.POSITIVE_INFINITY);
    const added = cuts.slice(from, to);
    const removed = this.all.slice(first, next);
    const number = this.all[first]?.number ?? this.countedOnly.length;
    this.all = spliced(this.all, first, removed.length, added);
    this.countedOnly = spliced(this.countedOnly, number, removed.filter(isCounted).length, added.filter(isCounted));
    this.placeFrom(first);
    this.changes.fire({ range, text, removed, added });
  }

  private firstAffected(offset: number): number {
    let first = this.indexAt(offset);
    for (let index = first - 1; index >= 0; index--) {
      const end = this.all[index + 1].offset;
      if (end + this.maxOverreach <= offset) break;
      if (end + this.all[index].overreach > offset) first = index;
    }
    return first;
  }

  /** Cuts from segment `first` on, until a cut after the edit falls on an old one: before segment `end`. */
  private recut(first: number, range: TextRange, text: string): { cuts: PlacedSegment[]; end: number } {
    const { all } = this;
    const base = all[first]?.offset ?? 0;
    const growth = text.length - (range.end - range.start);
    let next = Math.min(all.length, this.indexAt(range.end) + 1);
    const old = joinTexts(all.slice(first, next));
    let window = old.slice(0, range.start - base) + text + old.slice(range.end - base);
    const cuts: PlacedSegment[] = [];
    for (let at = 0; at < window.length || next < all.length; ) {
      const cut = at < window.length ? this.cut(window, at) : undefined;
      if (!cut || (cut.reach > window.length && next < all.length)) {
        // Doubling the text in sight keeps the rescans linear.
        const end = this.indexAt(all[next].offset + window.length - at) + 1;
        window += joinTexts(all.slice(next, end));
        next = end;
        continue;
      }
      const own = window.slice(at, cut.end);
      const overreach = cut.reach - cut.end;
      this.maxOverreach = Math.max(this.maxOverreach, overreach);
      const lineBreaks = countLineBreaks(own, own.length);
      cuts.push({ text: own, counts: cut.hasTree, offset: 0, line: 0, number: 0, lineBreaks, overreach });
      at = cut.end;
      const oldOffset = base + at - growth;
      const index = this.indexAt(oldOffset);
      if (oldOffset >= range.end && all[index]?.offset === oldOffset) return { cuts, end: index };
    }
    return { cuts, end: all.length };
  }

  private placeFrom(first: number): void {
    const { all } = this;
    const from = Math.max(0, first - 1);
    let { offset, line, number } = first > 0 ? all[from] : { offset: 0, line: 0, number: 0 };
    for (let index = from; index < all.length; index++) {
      const segment = all[index];
      segment.offset = offset;
      segment.line = line;
      segment.number = number;
      offset += segment.text.length;
      line += segment.lineBreaks;
      if (segment.counts) number++;
    }
  }

  private lineStart(line: number): number | undefined {
    if (line === 0) return 0;
    const segment = this.all[lastIndexWhere(this.all, (other) => other.line < line)];
    if (!segment || segment.line + segment.lineBreaks < line) return undefined;
    let at = 0;
    for (let passed = segment.line; passed < line; passed++) at = segment.text.indexOf("\n", at) + 1;
    return segment.offset + at;
  }

  private indexAt(offset: number): number {
    return lastIndexWhere(this.all, (segment) => segment.offset <= offset);
  }
}

/** The last item that passes a test which all before it pass too; 0 if none does. */
function lastIndexWhere<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  for (let high = items.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (passes(items[middle])) low = middle;
    else high = middle - 1;
  }
  return low;
}

function keep(old: PlacedSegment, cut: PlacedSegment): boolean {
  if (old.text !== cut.text || old.counts !== cut.counts) return false;
  old.overreach = cut.overreach;
  return true;
}

function spliced<Item>(items: Item[], start: number, count: number, added: readonly Item[]): Item[] {
  if (added.length > MAX_SPREAD) return items.slice(0, start).concat(added, items.slice(start + count));
  items.splice(start, count, ...added);
  return items;
}

function isCounted(segment: Segment): boolean {
  return segment.counts;
}

function joinTexts(segments: readonly Segment[]): string {
  return segments.map((segment) => segment.text).join("");
}

function countLineBreaks(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
