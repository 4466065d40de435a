// Tells which tree of an edited file each of its earlier trees has become. Only trees that changed are parsed.
import { parseTree } from "../../treebank/parse";
import { skipPreamble } from "../../treebank/segment";
import { isDamaged, type Tree } from "../../treebank/tree";
import {
  anchorsIn,
  certainPairs,
  type Gap,
  gapsBetween,
  groupBy,
  inOrder,
  type Pair,
  range,
  uniquePairs,
} from "./sequence";
import { type Sentence, TerminalMap } from "./terminals";

/** The texts of a file's trees. An object that is in two versions is the same tree, whatever copies it has. */
export type TreeTexts = readonly { readonly text: string }[];

/** Old and new trees among which words may have moved. */
interface Group {
  readonly before: readonly number[];
  readonly after: readonly number[];
  terminals?: TerminalMap;
}

/** A version's trees, with what is worked out about each when it is first needed. */
export class Version {
  private readonly trees = new Map<number, Tree>();
  private readonly shapes = new Map<number, string>();

  constructor(readonly texts: TreeTexts) {}

  get length(): number {
    return this.texts.length;
  }

  tree(sentence: number): Tree {
    const tree = this.trees.get(sentence) ?? parseTree(this.texts[sentence].text);
    this.trees.set(sentence, tree);
    return tree;
  }

  sentences(numbers: readonly number[]): Sentence[] {
    return numbers.map((sentence) => ({ sentence, tree: this.tree(sentence) }));
  }

  shape(sentence: number): string {
    const shape = this.shapes.get(sentence) ?? shapeOf(this.texts[sentence].text);
    this.shapes.set(sentence, shape);
    return shape;
  }

  words(sentence: number): string {
    return wordsOf(this.tree(sentence));
  }
}

/** A tree on one line, without the comments before it. */
export function shapeOf(text: string): string {
  return text
    .slice(skipPreamble(text, 0))
    .replace(/[ \t\r\n]+/g, " ")
    .replace(/(?<=\() |(?<!\\) (?=[()]|$)/g, "")
    .replace(/(?<=[^\\ ])\(/g, " (");
}

export function wordsOf(tree: Tree): string {
  return tree.words.map(({ word }) => word).join(" ");
}

export class Alignment {
  readonly before: Version;
  readonly after: Version;
  private readonly kept: Int32Array;
  private readonly keptFrom: Int32Array;
  private readonly oldGroups = new Map<number, Group>();
  private readonly newGroups = new Map<number, Group>();

  constructor(before: TreeTexts, after: TreeTexts) {
    this.before = new Version(before);
    this.after = new Version(after);
    this.kept = new Int32Array(before.length).fill(-1);
    this.keptFrom = new Int32Array(after.length).fill(-1);
    const middle = this.keepEnds();
    this.keepIdentical(middle);
    const shapes = (gap: Gap): Pair[] =>
      uniquePairs(
        ...this.openIn(gap),
        (i) => this.before.shape(i),
        (j) => this.after.shape(j),
      );
    for (const pair of shapes(middle)) this.keep(pair);
    for (const gap of this.gapsIn(middle)) this.keepRepeated(gap);
    for (const pair of shapes(middle)) this.keep(pair);
    this.groupEdited(middle);
  }

  /** The number of an old tree that is still there as it was, but for its layout. */
  keptAs(sentence: number): number | undefined {
    return this.kept[sentence] >= 0 ? this.kept[sentence] : undefined;
  }

  /** The old trees whose annotation may now belong to a new tree. */
  sourcesOf(sentence: number): readonly number[] {
    return this.keptFrom[sentence] >= 0 ? [this.keptFrom[sentence]] : (this.newGroups.get(sentence)?.before ?? []);
  }

  /** The new trees that an edited tree may have become. */
  targetsOf(sentence: number): readonly number[] {
    return this.oldGroups.get(sentence)?.after ?? [];
  }

  /** Where the terminals of an old tree went. Undefined for one that was kept, or removed outright. */
  terminalsOf(sentence: number): TerminalMap | undefined {
    const group = this.oldGroups.get(sentence);
    if (!group) return undefined;
    group.terminals ??= new TerminalMap(this.before.sentences(group.before), this.after.sentences(group.after));
    return group.terminals;
  }

  /** The new tree that has most of an old one's terminals, or that stands alone in its place. */
  successorOf(sentence: number): number | undefined {
    const map = this.terminalsOf(sentence);
    if (!map) return this.keptAs(sentence);
    const votes = new Map<number, number>();
    for (const terminal of this.before.tree(sentence).terminals) {
      const target = map.targetOf(terminal)?.sentence;
      if (target !== undefined) votes.set(target, (votes.get(target) ?? 0) + 1);
    }
    const targets = this.targetsOf(sentence);
    const isAlone = targets.length === 1 && this.sourcesOf(targets[0]).length === 1;
    const halfTyped = targets.find((target) => isDamaged(this.after.tree(target)));
    return [...votes].sort((a, b) => b[1] - a[1]).at(0)?.[0] ?? (isAlone ? halfTyped : undefined);
  }

  /** The new trees that were added or edited. */
  changed(): number[] {
    return range(0, this.after.length).filter((sentence) => this.keptFrom[sentence] < 0);
  }

  /** Whether every tree is as it was and where it was. */
  isIdentity(): boolean {
    return this.before.length === this.after.length && this.kept.every((now, old) => now === old);
  }

  /** Treats a tree that kept its place as edited, so that annotation can be added to it. */
  reopen(sentence: number): void {
    this.kept[sentence] = this.keptFrom[sentence] = -1;
    this.group([sentence], [sentence]);
  }

  private keep([old, now]: Pair): void {
    this.kept[old] = now;
    this.keptFrom[now] = old;
  }

  private keepEnds(): Gap {
    const [old, now] = [this.before.texts, this.after.texts];
    const shorter = Math.min(old.length, now.length);
    const isSame = (i: number, j: number): boolean => old[i] === now[j] || old[i].text === now[j].text;
    let head = 0;
    let tail = 0;
    while (head < shorter && isSame(head, head)) head++;
    while (head + tail < shorter && isSame(old.length - 1 - tail, now.length - 1 - tail)) tail++;
    if (old.length !== now.length) {
      // Beside a copy of itself, a tree that was added or removed could be either of the two.
      const edge = (version: Version): number[] =>
        range(head, version.length - tail).filter((at) => at < head + REPEAT || at >= version.length - tail - REPEAT);
      const shapes = new Set([this.before, this.after].flatMap((side) => edge(side).map((at) => side.shape(at))));
      while (head > 0 && shapes.has(this.before.shape(head - 1))) head--;
      while (tail > 0 && shapes.has(this.before.shape(old.length - tail))) tail--;
    }
    for (let at = 0; at < head; at++) this.kept[at] = this.keptFrom[at] = at;
    for (let back = 1; back <= tail; back++) {
      this.kept[old.length - back] = now.length - back;
      this.keptFrom[now.length - back] = old.length - back;
    }
    return { start: [head, head], end: [old.length - tail, now.length - tail] };
  }

  private keepIdentical({ start, end }: Gap): void {
    const numbers = new Map<object, number>();
    for (let old = start[0]; old < end[0]; old++) numbers.set(this.before.texts[old], old);
    for (let now = start[1]; now < end[1]; now++) {
      const old = numbers.get(this.after.texts[now]);
      if (old !== undefined && this.kept[old] < 0) this.keep([old, now]);
    }
  }

  /** Tells copies of one tree apart by their order. */
  private keepRepeated(gap: Gap): void {
    const [old, now] = this.openIn(gap);
    const [oldShapes, newShapes] = [old.map((i) => this.before.shape(i)), now.map((j) => this.after.shape(j))];
    const known = new Set(oldShapes);
    if (!newShapes.some((shape) => known.has(shape))) return;
    const align = (part: Gap): Pair[] => {
      const anchors = anchorsIn(oldShapes, newShapes, part);
      if (anchors.length > 0) return anchors.concat(gapsBetween(anchors, part).flatMap(align));
      // A tree of a new shape may be an edited copy, and so holds its place in the order.
      return certainPairs(part, (i, j) => (oldShapes[i] === newShapes[j] ? 3 : known.has(newShapes[j]) ? 0 : 1));
    };
    for (const [i, j] of align({ start: [0, 0], end: [old.length, now.length] })) {
      if (oldShapes[i] === newShapes[j]) this.keep([old[i], now[j]]);
    }
    // Where a tree gained a copy, its annotation is as right on one as on the other, and none has to be chosen to go.
    const [oldLeft, newLeft] = this.openIn(gap);
    const copies = groupBy(newLeft, (j) => this.after.shape(j));
    for (const [shape, sources] of groupBy(oldLeft, (i) => this.before.shape(i))) {
      const targets = copies.get(shape) ?? [];
      if (targets.length >= sources.length)
        for (const [at, source] of sources.entries()) this.group([source], [targets[at]]);
    }
  }

  private groupEdited(middle: Gap): void {
    const words = (old: number[], now: number[]): Pair[] =>
      uniquePairs(
        old,
        now,
        (i) => this.before.words(i),
        (j) => this.after.words(j),
      );
    for (const [old, now] of words(...this.openIn(middle))) this.group([old], [now]);
    for (const gap of this.gapsIn(middle)) {
      const [old, now] = this.openIn(gap);
      if (old.length > LONG_RUN && old.length === now.length && old.every((i, at) => this.areAlike(i, now[at]))) {
        for (const [at, i] of old.entries()) this.group([i], [now[at]]);
      } else this.group(old, now);
    }
    // What is left was removed in one place and added in another: moved and edited, perhaps.
    this.group(...this.openIn(middle));
  }

  private areAlike(old: number, now: number): boolean {
    const [first, second] = [this.before.tree(old).words, this.after.tree(now).words];
    const known = new Set(first.map(({ word }) => word));
    return 2 * second.filter(({ word }) => known.has(word)).length >= Math.max(first.length, second.length) - 1;
  }

  private group(before: readonly number[], after: readonly number[]): void {
    if (before.length === 0 || after.length === 0) return;
    const group = { before, after };
    for (const sentence of before) this.oldGroups.set(sentence, group);
    for (const sentence of after) this.newGroups.set(sentence, group);
  }

  /** The trees on each side that have no counterpart yet. */
  private openIn({ start, end }: Gap): [number[], number[]] {
    const open: [number[], number[]] = [[], []];
    for (let i = start[0]; i < end[0]; i++) if (this.kept[i] < 0 && !this.oldGroups.has(i)) open[0].push(i);
    for (let j = start[1]; j < end[1]; j++) if (this.keptFrom[j] < 0 && !this.newGroups.has(j)) open[1].push(j);
    return open;
  }

  private gapsIn(gap: Gap): Gap[] {
    const pairs: Pair[] = [];
    for (let old = gap.start[0]; old < gap.end[0]; old++) {
      const now = this.keptAs(old) ?? this.targetsOf(old).at(0);
      if (now !== undefined) pairs.push([old, now]);
    }
    return gapsBetween(inOrder(pairs), gap);
  }
}

/** The longest run of trees whose repetition is looked for at the ends of an edit. */
const REPEAT = 16;
/** A run of edited trees this long comes from a replacement throughout the file, and is followed tree by tree. */
const LONG_RUN = 8;
