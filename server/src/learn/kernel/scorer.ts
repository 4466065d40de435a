// Weighted sums of the normalised tree kernel over many stored trees, one sum for each class.
import { Contexts } from "./contexts";
import { Forest } from "./forest";
import { Matcher } from "./matcher";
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
  /** By class and then by production, so that a query reads nothing of the classes that it does not ask for. */
  private readonly entries: Lists[];
  /** Each entry's place in its list. These serve only growth, and are not saved. */
  private readonly known = new Interner();
  private places: Int32Array = new Int32Array(16);
  private readonly key = new Int32Array(4);
  private loaded = false;

  constructor(options: KernelOptions, classCount: number) {
    this.matcher = new Matcher(this.forest, options);
    this.contexts = new Contexts(options);
    this.entries = Array.from({ length: classCount }, () => new Lists());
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
      key[0] = forest.production[node];
      key[1] = forest.member[node];
      key[2] = this.contexts.add(reader, node);
      for (let at = 0; at < classes.length; at++) {
        if (weights[at] === 0) continue;
        key[3] = classes[at];
        const entry = this.entryOfKey();
        this.entries[classes[at]].floats[entry + WEIGHT] += scale * weights[at];
      }
    }
  }

  /** Adds to `scores[i]` the sum, over the stored trees, of their weight in `classes[i]` times their kernel value. */
  score(tree: KernelTree, classes: ArrayLike<number>, scores: Float64Array): void {
    const { matcher } = this;
    const { reader } = matcher;
    matcher.match(tree);
    const scale = reader.scale();
    for (let node = 0; node < reader.size; node++) {
      const { deltas, productions } = matcher.matchOf(node);
      if (productions.length === 0) continue;
      const weights = this.contexts.weightsFor(reader, node);
      for (let at = 0; at < classes.length; at++) {
        scores[at] += scale * dot(this.entries[classes[at]], productions, deltas, weights);
      }
    }
  }

  save(): Int32Array[] {
    return [this.forest, this.contexts, ...this.entries].flatMap((part) => part.save());
  }

  /** Fills a new scorer from what one with the same options saved. It keeps the arrays and never writes to them. */
  load(next: NextArray): void {
    for (const part of [this.forest, this.contexts, ...this.entries]) part.load(next);
    this.loaded = true;
  }

  private entryOfKey(): number {
    const { key, known } = this;
    const production = key[0];
    const entries = this.entries[key[3]];
    const count = known.size;
    const id = known.intern(key, 0, key.length);
    if (id === count) {
      const entry = entries.extend(production, ENTRY_SIZE);
      entries.numbers[entry] = key[1];
      entries.numbers[entry + CONTEXT] = key[2];
      this.places = withRoom(this.places, id + 1);
      this.places[id] = entry - entries.start(production);
    }
    return entries.start(production) + this.places[id];
  }
}

function dot(entries: Lists, productions: readonly number[], deltas: Float64Array, weights: Float64Array): number {
  const { numbers, floats } = entries;
  let sum = 0;
  for (let at = 0; at < productions.length; at++) {
    const end = entries.end(productions[at]);
    for (let entry = entries.start(productions[at]); entry < end; entry += ENTRY_SIZE) {
      sum += deltas[numbers[entry]] * weights[numbers[entry + CONTEXT]] * floats[entry + WEIGHT];
    }
  }
  return sum;
}
