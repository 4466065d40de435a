// Computes Δ between each node of one tree and every subtree of a forest (Zhou et al. 2011, equation 2').
import type { Forest } from "./forest";
import { type ProductLoop, productLoop, specialise } from "./loops";
import { bitCount, signatureOf } from "./production";
import { TreeReader } from "./reader";
import { Interner, Lists } from "./tables";
import { type KernelOptions, type KernelTree, MAX_KERNEL_NODES } from "./tree";

/** The caches are emptied when they hold more numbers than this. */
const MAX_PLAN_NUMBERS = 1 << 22;
const MAX_SHARED_DELTAS = 1 << 15;
const MAX_SHARED_SUBTREES = 128;

/** A step of a plan: a stored production, its factor, a count of pairs of children, and their positions. */
const FACTOR = 1;
const PAIR_COUNT = 2;
const PAIRS = 3;

/** One subtree of the input against the forest. */
export interface Match {
  /** The stored productions that match. */
  readonly productions: readonly number[];
  readonly family: number;
  /** Where its Δs start in `Matcher.deltas`, one for each member of the family; -1 if no production matches. */
  readonly start: number;
  /** For the caller's results, which are forgotten with the match. */
  readonly memo: number[];
}

const NO_MATCH: Match = { productions: [], family: -1, start: -1, memo: [] };

interface Plan {
  readonly productions: number[];
  /** How much of the family's list has been aligned. The forest may have grown since. */
  aligned: number;
  family: number;
}

export class Matcher {
  readonly reader: TreeReader;
  /** The Δs of the matches. */
  deltas = new Float64Array(8 * MAX_SHARED_DELTAS);
  private used = 0;
  /** By the reader's production: what it matches in the forest, and how. */
  private plans: Plan[] = [];
  private steps = new Lists();
  /** The subtrees of the last few inputs, since the candidates of one predicate have many in common. */
  private readonly subtrees = new Interner();
  private readonly matches: Match[] = [];
  private readonly subtree = new Int32Array(MAX_KERNEL_NODES);
  private readonly key = new Int32Array(MAX_KERNEL_NODES + 1);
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
    for (let node = 0; node < reader.size; node++) {
      subtree[node] = this.subtrees.intern(key, 0, reader.writeSubtree(node, reader.production[node], subtree, key));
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
    while (this.plans.length < productions.size) this.plans.push({ productions: [], aligned: 0, family: -1 });
  }

  private planOf(production: number): Plan {
    const { forest, steps } = this;
    const { aligner, productions } = this.reader;
    const plan = this.plans[production];
    if (plan.family < 0) plan.family = forest.families.find(this.reader.families, production, production + 1);
    if (plan.family < 0) return plan;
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
      steps.numbers[step + PAIR_COUNT] = aligner.pairCount;
      for (let pair = 0; pair < 2 * aligner.pairCount; pair++) steps.numbers[step + PAIRS + pair] = aligner.pairs[pair];
    }
    plan.aligned = end - start;
    return plan;
  }

  private matchNode(node: number): Match {
    const { reader } = this;
    const { productions, family } = this.planOf(reader.production[node]);
    if (productions.length === 0) return NO_MATCH;
    const size = this.forest.familySizes[family];
    const start = this.allocate(size);
    if (reader.isTerminal(node)) this.matchTerminal(node, start, size);
    else this.matchConstituent(node, start, size);
    return { productions, family, start, memo: [] };
  }

  private matchTerminal(node: number, target: number, size: number): void {
    const { steps, deltas } = this;
    const { members } = this.forest;
    const { numbers } = members;
    const production = this.reader.production[node];
    const word = this.reader.wordOf(node);
    for (let member = 0; member < size; member++) deltas[target + member] = 0;
    for (let step = steps.start(production); step < steps.end(production); step += PAIRS) {
      const same = steps.floats[step + FACTOR];
      const similar = same * (this.options.similarWords ?? 0);
      const end = members.end(steps.numbers[step]);
      for (let at = members.start(steps.numbers[step]); at < end; at += 2) {
        deltas[target + numbers[at]] = numbers[at + 1] === word && word !== 0 ? same : similar;
      }
    }
  }

  /** Δ starts as the alignment's factor, and is multiplied by 1 + Δ of each pair of children that may match. */
  private matchConstituent(node: number, target: number, size: number): void {
    const { forest, deltas } = this;
    const { members, edges } = forest;
    const { children, firstChild, production } = this.reader;
    const { numbers: steps, floats } = this.steps;
    if (this.loop?.members !== members.numbers || this.loop.edges !== edges.numbers || this.loop.deltas !== deltas) {
      this.loop = specialise(productLoop, members.numbers, edges.numbers, deltas);
    }
    const { loop } = this;
    const first = this.steps.start(production[node]);
    const last = this.steps.end(production[node]);
    // Under exact matching a family has just one production.
    const isWhole = members.end(steps[first]) - members.start(steps[first]) === size;
    deltas.fill(isWhole ? floats[first + FACTOR] : 0, target, target + size);
    for (let step = first; step < last; ) {
      const stored = steps[step];
      if (!isWhole) loop.set(members.start(stored), members.end(stored), target, floats[step + FACTOR]);
      const next = step + PAIRS + 2 * steps[step + PAIR_COUNT];
      for (step += PAIRS; step < next; step += 2) {
        const { family, start } = this.matchOf(children[firstChild[node] + steps[step]]);
        const list = start < 0 ? -1 : forest.edgesOf(stored, steps[step + 1], family);
        if (list >= 0) loop.multiply(edges.start(list), edges.end(list), target, start);
      }
    }
  }

  private allocate(count: number): number {
    if (this.used + count > this.deltas.length) {
      const longer = new Float64Array(2 * (this.used + count));
      longer.set(this.deltas);
      this.deltas = longer;
    }
    this.used += count;
    return this.used - count;
  }

  private forgetMatches(): void {
    if (this.matches.length === 0) return;
    this.used = this.matches.length = 0;
    this.subtrees.clear();
  }
}
