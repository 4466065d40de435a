// Computes Δ between each node of one tree and every subtree of a forest (Zhou et al. 2011, equation 2').
import type { Forest } from "./forest";
import { type ProductLoop, productLoop, specialise } from "./loops";
import { arityOf, bitCount, CLASS_AT, signatureOf } from "./production";
import { TreeReader } from "./reader";
import { Interner, Lists } from "./tables";
import { type KernelOptions, type KernelTree, MAX_KERNEL_NODES } from "./tree";

/** The caches are emptied when they hold more numbers than this. */
const MAX_PLAN_NUMBERS = 1 << 22;
const MAX_SHARED_DELTAS = 1 << 16;
const MAX_SHARED_SUBTREES = 128;

/** A step of a plan: a stored production, its factor, its rows' width, a count of pairs, and the pairs. */
const FACTOR = 1;
const WIDTH = 2;
const PAIR_COUNT = 3;
const PAIRS = 4;

/** One subtree of the input against the forest. */
export interface Match {
  /** The stored productions that match. */
  readonly productions: readonly number[];
  /** Where its Δs start in `Matcher.deltas`, by member number; -1 if no production matches. */
  readonly start: number;
  /** For the caller's results, which are forgotten with the match. */
  readonly memo: number[];
}

interface Plan {
  readonly productions: number[];
  /** How much of the family's list has been aligned. The forest may have grown since. */
  aligned: number;
  family: number;
  group: number;
}

export class Matcher {
  readonly reader: TreeReader;
  /** The Δs of the matches, and zeros from `used` on. */
  deltas = new Float64Array(2 * MAX_SHARED_DELTAS);
  private used = 0;
  /** By the reader's production: what it matches in the forest, and how. */
  private plans: Plan[] = [];
  private steps = new Lists();
  /** The subtrees of the last few inputs, since the candidates of one predicate have many in common. */
  private readonly subtrees = new Interner();
  private readonly matches: Match[] = [];
  private readonly subtree = new Int32Array(MAX_KERNEL_NODES);
  private readonly key = new Int32Array(MAX_KERNEL_NODES + 1);
  private readonly childStarts = new Int32Array(MAX_KERNEL_NODES);
  private readonly partners = new Int32Array(2 * MAX_KERNEL_NODES);
  private loop: ProductLoop | undefined;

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
    if (this.used > MAX_SHARED_DELTAS || this.matches.length > MAX_SHARED_SUBTREES) this.forgetMatches();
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
      this.key[0] = this.reader.families[production];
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

  private matchNode(node: number): Match {
    const { children, firstChild, production } = this.reader;
    const { productions, group } = this.planOf(production[node]);
    if (productions.length === 0) return { productions, start: -1, memo: [] };
    const start = this.allocate(this.forest.groupSizes[group]);
    const arity = firstChild[node + 1] - firstChild[node];
    for (let at = 0; at < arity; at++) this.childStarts[at] = this.matchOf(children[firstChild[node] + at]).start;
    if (arity === 0) this.matchTerminal(production[node], this.reader.wordOf(node), start);
    else this.matchConstituent(production[node], start);
    return { productions, start, memo: [] };
  }

  private matchTerminal(production: number, word: number, target: number): void {
    const { steps, deltas } = this;
    const { rows } = this.forest;
    const { numbers } = rows;
    for (let step = steps.start(production); step < steps.end(production); step += PAIRS) {
      const same = steps.floats[step + FACTOR];
      const similar = same * (this.options.similarWords ?? 0);
      const end = rows.end(steps.numbers[step]);
      for (let row = rows.start(steps.numbers[step]); row < end; row += 2) {
        deltas[target + numbers[row]] = numbers[row + 1] === word && word !== 0 ? same : similar;
      }
    }
  }

  private matchConstituent(production: number, target: number): void {
    const { childStarts, partners, deltas } = this;
    const { numbers: steps, floats } = this.steps;
    const { numbers: rows, bounds } = this.forest.rows;
    if (this.loop?.rows !== rows || this.loop.deltas !== deltas) {
      this.loop = specialise(productLoop, rows, deltas, partners);
    }
    const last = this.steps.end(production);
    for (let step = this.steps.start(production); step < last; ) {
      const next = step + PAIRS + 2 * steps[step + PAIR_COUNT];
      let count = 0;
      for (let pair = step + PAIRS; pair < next; pair += 2) {
        const start = childStarts[steps[pair]];
        if (start < 0) continue;
        partners[2 * count] = start;
        partners[2 * count++ + 1] = 1 + steps[pair + 1];
      }
      const list = 2 * steps[step];
      this.loop.run(bounds[list], bounds[list + 1], steps[step + WIDTH], floats[step + FACTOR], target, count);
      step = next;
    }
  }

  private allocate(count: number): number {
    if (this.used + count > this.deltas.length) {
      const longer = new Float64Array(4 * (this.used + count));
      longer.set(this.deltas);
      this.deltas = longer;
    }
    this.used += count;
    return this.used - count;
  }

  private forgetMatches(): void {
    if (this.matches.length === 0) return;
    this.deltas.fill(0, 0, this.used);
    this.used = this.matches.length = 0;
    this.subtrees.clear();
  }
}
