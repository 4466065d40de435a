// Weighted sums of the normalised tree kernel over many stored trees, one sum for each class.
import { Contexts } from "./contexts";
import { Forest } from "./forest";
import { type DotLoop, dotLoop, specialise } from "./loops";
import { type Match, Matcher } from "./matcher";
import { isMasked } from "./production";
import { Interner, Lists, type NextArray, withRoom } from "./tables";
import type { KernelOptions, KernelTree } from "./tree";

/** An entry is a subtree's member number, a context, and the summed weight of its occurrences in that context. */
const CONTEXT = 1;
const WEIGHT = 2;
const ENTRY_SIZE = 3;

export class TreeScorer {
  private readonly forest = new Forest();
  private readonly matcher: Matcher;
  private readonly contexts: Contexts;
  /** A list for each production and class, so that a query reads nothing of the classes that it does not ask for. */
  private readonly entries = new Lists();
  /** Each entry's place in its list. These serve only growth, and are not saved. */
  private readonly known = new Interner();
  private places: Int32Array = new Int32Array(16);
  private readonly key = new Int32Array(3);
  private loop: DotLoop | undefined;
  private loaded = false;

  constructor(
    options: KernelOptions,
    private readonly classCount: number,
  ) {
    this.matcher = new Matcher(this.forest, options);
    this.contexts = new Contexts(options);
  }

  /** Adds `weights[i]` to the tree's weight in `classes[i]`. The tree is stored if it is new. */
  add(tree: KernelTree, classes: ArrayLike<number>, weights: ArrayLike<number>): void {
    if (this.loaded) throw new Error("A scorer that was loaded cannot grow.");
    const { forest, key } = this;
    const { reader } = this.matcher;
    this.matcher.add(tree);
    const scale = reader.scale();
    for (let node = 0; node < reader.size; node++) {
      if (isMasked(forest.productions, forest.production[node])) continue;
      key[1] = forest.member[node];
      key[2] = this.contexts.add(reader, node);
      for (let at = 0; at < classes.length; at++) {
        if (weights[at] === 0) continue;
        key[0] = forest.production[node] * this.classCount + classes[at];
        const entry = this.entryOfKey();
        this.entries.floats[entry + WEIGHT] += scale * weights[at];
      }
    }
  }

  /** Adds to `scores[i]` the sum, over the stored trees, of their weight in `classes[i]` times their kernel value. */
  score(tree: KernelTree, classes: ArrayLike<number>, scores: Float64Array): void {
    const { matcher, classCount } = this;
    const { reader } = matcher;
    matcher.match(tree);
    const scale = reader.scale();
    for (let node = 0; node < reader.size; node++) {
      const match = matcher.matchOf(node);
      if (match.start < 0) continue;
      const context = this.contexts.find(reader, node);
      let loop: DotLoop | undefined;
      for (let at = 0; at < classes.length; at++) {
        // A subtree that an earlier candidate had in the same context is summed only once.
        const { memo } = match;
        const key = context * classCount + classes[at];
        let known = 0;
        while (known < memo.length && memo[known] !== key) known += 2;
        if (known === memo.length) {
          loop ??= this.loopFor(context);
          memo.push(key, this.sum(loop, match, classes[at]));
        }
        scores[at] += scale * memo[known + 1];
      }
    }
  }

  save(): Int32Array[] {
    return [this.forest, this.contexts, this.entries].flatMap((part) => part.save());
  }

  /** Fills a new scorer from what one with the same options saved. It keeps the arrays and never writes to them. */
  load(next: NextArray): void {
    for (const part of [this.forest, this.contexts, this.entries]) part.load(next);
    this.loaded = true;
  }

  private sum(loop: DotLoop, { productions, start }: Match, label: number): number {
    const { entries, classCount } = this;
    let sum = 0;
    for (let at = 0; at < productions.length; at++) {
      const list = productions[at] * classCount + label;
      const end = entries.end(list);
      if (end > 0) sum += loop.sum(entries.start(list), end, start);
    }
    return sum;
  }

  private loopFor(context: number): DotLoop {
    const entries = this.entries.numbers;
    const { deltas } = this.matcher;
    const contexts = this.contexts.weightsFor(context);
    if (this.loop?.entries !== entries || this.loop.deltas !== deltas || this.loop.contexts !== contexts) {
      this.loop = specialise(dotLoop, entries, deltas, contexts);
    }
    return this.loop;
  }

  private entryOfKey(): number {
    const { key, known, entries } = this;
    const list = key[0];
    const count = known.size;
    const id = known.intern(key, 0, key.length);
    if (id === count) {
      const entry = entries.extend(list, ENTRY_SIZE);
      entries.numbers[entry] = key[1];
      entries.numbers[entry + CONTEXT] = key[2];
      this.places = withRoom(this.places, id + 1);
      this.places[id] = entry - entries.start(list);
    }
    return entries.start(list) + this.places[id];
  }
}
