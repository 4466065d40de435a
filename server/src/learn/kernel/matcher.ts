// Computes Δ between each node of one tree and every subtree of a forest (Zhou et al. 2011, equation 2').
import type { Forest } from "./forest";
import { arityOf, bitCount, CLASS_AT, signatureOf } from "./production";
import { TreeReader } from "./reader";
import { Interner, Lists } from "./tables";
import { type KernelOptions, type KernelTree, MAX_KERNEL_NODES } from "./tree";

/** The caches are emptied when they hold more numbers than this. */
const MAX_PLAN_NUMBERS = 1 << 22;
const MAX_SHARED_SUBTREES = 128;

/** A step of a plan: a stored production, its factor, its rows' width, a count of pairs, and the pairs. */
const FACTOR = 1;
const WIDTH = 2;
const PAIR_COUNT = 3;
const PAIRS = 4;

const NO_MATCH = new Float64Array(0);

/** One subtree of the input against the forest. */
export interface Match {
  /** Δ by member number: 0 for all but the subtrees of `productions`. */
  readonly deltas: Float64Array;
  /** The stored productions that match. */
  readonly productions: readonly number[];
}

interface Plan {
  readonly productions: number[];
  /** How much of the family's list has been aligned. The forest may have grown since. */
  aligned: number;
  family: number;
  group: number;
}

interface OwnMatch extends Match {
  readonly group: number;
  readonly written: number;
}

export class Matcher {
  readonly reader: TreeReader;
  /** By the reader's production: what it matches in the forest, and how. */
  private plans: Plan[] = [];
  private steps = new Lists();
  /** The subtrees of the last few inputs, since the candidates of one predicate have many in common. */
  private readonly subtrees = new Interner();
  private readonly matches: OwnMatch[] = [];
  private readonly subtree = new Int32Array(MAX_KERNEL_NODES);
  /** By group: arrays of zeros to use again. */
  private readonly spare: Float64Array[][] = [];
  private readonly key = new Int32Array(MAX_KERNEL_NODES + 1);
  private readonly childDeltas: Float64Array[] = [];
  private readonly columns = new Int32Array(MAX_KERNEL_NODES);
  private readonly positions = new Int32Array(MAX_KERNEL_NODES);

  constructor(
    private readonly forest: Forest,
    private readonly options: KernelOptions,
  ) {
    this.reader = new TreeReader(options);
  }

  /** Adds the tree to the forest, and leaves it in the reader. */
  add(tree: KernelTree): void {
    this.forgetMatches();
    this.read(tree);
    this.forest.add(this.reader);
  }

  /** Compares the tree with the forest, and leaves it in the reader. */
  match(tree: KernelTree): void {
    if (this.matches.length > MAX_SHARED_SUBTREES) this.forgetMatches();
    this.read(tree);
    const { reader, key, subtree } = this;
    const { children, firstChild } = reader;
    for (let node = 0; node < reader.size; node++) {
      let length = 0;
      key[length++] = reader.production[node];
      for (let at = firstChild[node]; at < firstChild[node + 1]; at++) key[length++] = subtree[children[at]];
      if (length === 1) key[length++] = reader.wordOf(node);
      subtree[node] = this.subtrees.intern(key, 0, length);
      if (subtree[node] === this.matches.length) this.matches.push(this.matchNode(node));
    }
  }

  matchOf(node: number): Match {
    return this.matches[this.subtree[node]];
  }

  private read(tree: KernelTree): void {
    const { productions } = this.reader;
    if (this.steps.used + 4 * productions.starts[productions.size] > MAX_PLAN_NUMBERS) {
      this.forgetMatches();
      productions.clear();
      this.plans = [];
      this.steps = new Lists();
    }
    this.reader.read(tree);
    while (this.plans.length < productions.size)
      this.plans.push({ productions: [], aligned: 0, family: -1, group: -1 });
  }

  private planOf(production: number): Plan {
    const { forest, steps } = this;
    const { aligner, productions } = this.reader;
    const plan = this.plans[production];
    if (plan.group < 0 || plan.family < 0) {
      const at = productions.starts[production] + CLASS_AT;
      this.key[0] = aligner.familyOf(productions, production);
      plan.family = forest.families.find(this.key, 0, 1);
      plan.group = forest.groups.find(productions.keys, at, at + 1);
      if (plan.group < 0 || plan.family < 0) return plan;
    }
    const { numbers } = forest.relatives;
    const start = forest.relatives.start(plan.family);
    const end = forest.relatives.end(plan.family);
    if (start + plan.aligned === end) return plan;
    const signature = signatureOf(productions, production);
    for (let at = start + plan.aligned; at < end; at += 2) {
      if (bitCount(signature ^ numbers[at + 1]) > aligner.maxGaps) continue;
      const stored = numbers[at];
      const factor = aligner.align(productions, production, forest.productions, stored);
      if (factor === 0) continue;
      plan.productions.push(stored);
      const step = steps.extend(production, PAIRS + 2 * aligner.pairCount);
      steps.numbers[step] = stored;
      steps.floats[step + FACTOR] = factor;
      steps.numbers[step + WIDTH] = 1 + Math.max(1, arityOf(forest.productions, stored));
      steps.numbers[step + PAIR_COUNT] = aligner.pairCount;
      for (let pair = 0; pair < 2 * aligner.pairCount; pair++) steps.numbers[step + PAIRS + pair] = aligner.pairs[pair];
    }
    plan.aligned = end - start;
    return plan;
  }

  private matchNode(node: number): OwnMatch {
    const { children, firstChild, production } = this.reader;
    const { productions, group } = this.planOf(production[node]);
    if (productions.length === 0) return { deltas: NO_MATCH, productions, group, written: production[node] };
    const deltas = this.zeros(group);
    const arity = firstChild[node + 1] - firstChild[node];
    for (let at = 0; at < arity; at++) this.childDeltas[at] = this.matchOf(children[firstChild[node] + at]).deltas;
    if (arity === 0) this.matchTerminal(production[node], this.reader.wordOf(node), deltas);
    else this.matchConstituent(production[node], deltas);
    return { deltas, productions, group, written: production[node] };
  }

  private matchTerminal(production: number, word: number, deltas: Float64Array): void {
    const { steps } = this;
    const { rows } = this.forest;
    const { numbers } = rows;
    for (let step = steps.start(production); step < steps.end(production); step += PAIRS) {
      const same = steps.floats[step + FACTOR];
      const similar = same * (this.options.similarWords ?? 0);
      const end = rows.end(steps.numbers[step]);
      for (let row = rows.start(steps.numbers[step]); row < end; row += 2) {
        deltas[numbers[row]] = numbers[row + 1] === word && word !== 0 ? same : similar;
      }
    }
  }

  /** The hot loop. Up to three children are multiplied in one pass over the rows, and any others in a pass each. */
  private matchConstituent(production: number, deltas: Float64Array): void {
    const { childDeltas, columns, positions } = this;
    const { numbers: steps, floats } = this.steps;
    const { rows } = this.forest;
    const { numbers } = rows;
    const last = this.steps.end(production);
    for (let step = this.steps.start(production); step < last; ) {
      const start = rows.start(steps[step]);
      const end = rows.end(steps[step]);
      const factor = floats[step + FACTOR];
      const width = steps[step + WIDTH];
      const next = step + PAIRS + 2 * steps[step + PAIR_COUNT];
      let count = 0;
      for (step += PAIRS; step < next; step += 2) {
        if (childDeltas[steps[step]] === NO_MATCH) continue;
        positions[count] = steps[step];
        columns[count++] = 1 + steps[step + 1];
      }
      if (count === 0) {
        for (let row = start; row < end; row += width) deltas[numbers[row]] = factor;
        continue;
      }
      const a = childDeltas[positions[0]];
      const i = columns[0];
      if (count === 1) {
        for (let row = start; row < end; row += width) deltas[numbers[row]] = factor * (1 + a[numbers[row + i]]);
        continue;
      }
      const b = childDeltas[positions[1]];
      const j = columns[1];
      if (count === 2) {
        for (let row = start; row < end; row += width) {
          deltas[numbers[row]] = factor * (1 + a[numbers[row + i]]) * (1 + b[numbers[row + j]]);
        }
        continue;
      }
      const c = childDeltas[positions[2]];
      const k = columns[2];
      for (let row = start; row < end; row += width) {
        deltas[numbers[row]] =
          factor * (1 + a[numbers[row + i]]) * (1 + b[numbers[row + j]]) * (1 + c[numbers[row + k]]);
      }
      for (let pair = 3; pair < count; pair++) {
        const d = childDeltas[positions[pair]];
        const column = columns[pair];
        for (let row = start; row < end; row += width) deltas[numbers[row]] *= 1 + d[numbers[row + column]];
      }
    }
  }

  private zeros(group: number): Float64Array {
    const size = this.forest.groupSizes[group];
    while (this.spare.length <= group) this.spare.push([]);
    const spare = this.spare[group].pop();
    return spare && spare.length >= size ? spare : new Float64Array(size + (size >> 2));
  }

  /** Wipes only what was written, which is often a small part of a group. */
  private forgetMatches(): void {
    const { rows } = this.forest;
    const { numbers } = rows;
    const steps = this.steps.numbers;
    for (const { deltas, group, written } of this.matches) {
      if (deltas === NO_MATCH) continue;
      const last = this.steps.end(written);
      for (let step = this.steps.start(written); step < last; step += PAIRS + 2 * steps[step + PAIR_COUNT]) {
        const end = rows.end(steps[step]);
        const width = steps[step + WIDTH];
        for (let row = rows.start(steps[step]); row < end; row += width) deltas[numbers[row]] = 0;
      }
      this.spare[group].push(deltas);
    }
    this.matches.length = 0;
    this.subtrees.clear();
  }
}
