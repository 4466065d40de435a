// Finds the stored trees that are most like a given one, by the normalised tree kernel.
import { Contexts } from "./contexts";
import { Forest } from "./forest";
import { Matcher } from "./matcher";
import { isMasked } from "./production";
import { Interner, Lists } from "./tables";
import { type KernelOptions, type KernelTree, MAX_KERNEL_NODES } from "./tree";

export interface Neighbour {
  /** What `add` returned for the tree. */
  readonly id: number;
  readonly similarity: number;
}

export class NearestTrees {
  private readonly forest = new Forest();
  private readonly matcher: Matcher;
  private readonly contexts: Contexts;
  /** A subtree in a context: its production, its member number and the context. */
  private readonly occurrences = new Interner();
  private readonly byProduction = new Lists();
  /** Each distinct tree as its occurrences, and its scale. */
  private readonly shapes = new Interner();
  private readonly scales: number[] = [];
  private readonly shapeOf: number[] = [];
  private readonly key = new Int32Array(3);
  private readonly shape = new Int32Array(MAX_KERNEL_NODES);

  constructor(options: KernelOptions) {
    this.matcher = new Matcher(this.forest, options);
    this.contexts = new Contexts(options);
  }

  /** Stores a tree and returns its id. Ids count from 0. */
  add(tree: KernelTree): number {
    const { forest, key, occurrences, byProduction } = this;
    const { reader } = this.matcher;
    this.matcher.add(tree);
    let length = 0;
    for (let node = 0; node < reader.size; node++) {
      if (isMasked(forest.productions, forest.production[node])) continue;
      key[0] = forest.production[node];
      key[1] = forest.member[node];
      key[2] = this.contexts.add(reader, node);
      const known = occurrences.size;
      const occurrence = occurrences.intern(key, 0, key.length);
      this.shape[length++] = occurrence;
      if (occurrence === known) byProduction.push(key[0], occurrence);
    }
    const shape = this.shapes.intern(this.shape, 0, length);
    if (shape === this.scales.length) this.scales.push(reader.scale());
    return this.shapeOf.push(shape) - 1;
  }

  /** At most `count` accepted trees that have anything in common with this one: the nearest first, then the oldest. */
  nearest(tree: KernelTree, count: number, accept: (id: number) => boolean = () => true): Neighbour[] {
    const similarities = this.similarities(tree);
    const best: Neighbour[] = [];
    for (let id = 0, least = 0; id < this.shapeOf.length && count > 0; id++) {
      const similarity = similarities[this.shapeOf[id]];
      if (similarity <= least || !accept(id)) continue;
      best.splice(best.findLastIndex((other) => other.similarity >= similarity) + 1, 0, { id, similarity });
      if (best.length > count) best.pop();
      if (best.length === count) least = best[count - 1].similarity;
    }
    return best;
  }

  /** By shape. */
  private similarities(tree: KernelTree): Float64Array {
    const values = this.occurrenceValues(tree);
    const scale = this.matcher.reader.scale();
    const { keys, starts, size } = this.shapes;
    const similarities = new Float64Array(size);
    for (let shape = 0; shape < size; shape++) {
      let sum = 0;
      for (let at = starts[shape]; at < starts[shape + 1]; at++) sum += values[keys[at]];
      similarities[shape] = sum * scale * this.scales[shape];
    }
    return similarities;
  }

  /** What each occurrence adds to the kernel between this tree and a stored one that has it. */
  private occurrenceValues(tree: KernelTree): Float64Array {
    const { matcher, byProduction } = this;
    const { keys, size } = this.occurrences;
    const values = new Float64Array(size);
    matcher.match(tree);
    const { deltas } = matcher;
    for (let node = 0; node < matcher.reader.size; node++) {
      const { start, productions } = matcher.matchOf(node);
      const weights = this.contexts.weightsFor(this.contexts.find(matcher.reader, node));
      for (const production of productions) {
        const end = byProduction.end(production);
        for (let at = byProduction.start(production); at < end; at++) {
          const occurrence = byProduction.numbers[at];
          values[occurrence] += deltas[start + keys[3 * occurrence + 1]] * weights[keys[3 * occurrence + 2]];
        }
      }
    }
    return values;
  }
}
