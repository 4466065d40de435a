// Reads one tree at a time into its productions and links, and finds its norm.
import { Aligner, CHILDREN_AT, CLASS_AT, HEAD_AT, TERMINAL } from "./production";
import { Interner, withRoom } from "./tables";
import {
  ARITY,
  HEAD,
  type KernelOptions,
  type KernelTree,
  LABEL,
  LABEL_CLASS,
  MAX_KERNEL_NODES,
  NODE_SIZE,
  WORD,
  WORD_CLASS,
} from "./tree";

export class TreeReader {
  readonly aligner: Aligner;
  /** Those of all the trees read, until their owner clears them. */
  readonly productions = new Interner();
  tree: KernelTree = new Int32Array(0);
  size = 0;
  readonly production = new Int32Array(MAX_KERNEL_NODES);
  /** -1 for the root. */
  readonly parent = new Int32Array(MAX_KERNEL_NODES);
  /** A node's children lie in `children` from `firstChild[node]` to `firstChild[node + 1]`. */
  readonly firstChild = new Int32Array(MAX_KERNEL_NODES + 1);
  readonly children = new Int32Array(MAX_KERNEL_NODES);
  private readonly orphans = new Int32Array(MAX_KERNEL_NODES);
  private readonly family = new Int32Array(MAX_KERNEL_NODES);
  /** By production. */
  families: Int32Array = new Int32Array(16);
  private readonly key = new Int32Array(CHILDREN_AT + 2 * MAX_KERNEL_NODES);
  private deltas = new Float64Array(0);

  constructor(private readonly options: KernelOptions) {
    this.aligner = new Aligner(options);
  }

  read(tree: KernelTree): void {
    const { key, orphans, children, firstChild, parent, productions } = this;
    const { approximate, similarWords } = this.options;
    // Exact matching is approximate matching with a class for each label and no gaps.
    const labelClass = approximate ? LABEL_CLASS : LABEL;
    this.tree = tree;
    this.size = tree.length / NODE_SIZE;
    for (let node = 0, orphanCount = 0; node < this.size; node++) {
      const at = node * NODE_SIZE;
      const arity = tree[at + ARITY];
      let length = CHILDREN_AT;
      key[0] = tree[at + LABEL];
      key[CLASS_AT] = tree[at + labelClass];
      key[HEAD_AT] = arity === 0 ? TERMINAL : approximate ? tree[at + HEAD] : 0;
      if (arity === 0) key[length++] = (similarWords && tree[at + WORD_CLASS]) || tree[at + WORD];
      orphanCount -= arity;
      for (let position = 0; position < arity; position++) {
        const child = orphans[orphanCount + position];
        children[firstChild[node] + position] = child;
        parent[child] = node;
        key[length++] = tree[child * NODE_SIZE + LABEL];
        key[length++] = tree[child * NODE_SIZE + labelClass];
      }
      orphans[orphanCount++] = node;
      parent[node] = -1;
      firstChild[node + 1] = firstChild[node] + arity;
      const known = productions.size;
      const production = productions.intern(key, 0, length);
      if (production === known) {
        this.families = withRoom(this.families, known + 1);
        this.families[known] = this.aligner.familyOf(productions, known);
      }
      this.production[node] = production;
    }
  }

  /** Writes what identifies a node's subtree, given its children's numbers in `subtree`, and returns the length. */
  writeSubtree(node: number, production: number, subtree: Int32Array, key: Int32Array): number {
    const { children, firstChild } = this;
    let length = 0;
    key[length++] = production;
    for (let at = firstChild[node]; at < firstChild[node + 1]; at++) key[length++] = subtree[children[at]];
    if (length === 1) key[length++] = this.wordOf(node);
    return length;
  }

  isTerminal(node: number): boolean {
    return this.firstChild[node] === this.firstChild[node + 1];
  }

  labelOf(node: number): number {
    return this.tree[node * NODE_SIZE + LABEL];
  }

  wordOf(terminal: number): number {
    return this.tree[terminal * NODE_SIZE + WORD];
  }

  /** 1 / √K(tree, tree), which normalises the kernel; 0 for a tree that does not even match itself. */
  scale(): number {
    const { size, family, production, families } = this;
    if (this.deltas.length < size * size) this.deltas = new Float64Array(size * size);
    let sum = 0;
    for (let node = 0; node < size; node++) {
      const own = families[production[node]];
      family[node] = own;
      for (let other = 0; other <= node; other++) {
        if (family[other] !== own) continue;
        const delta = other === node ? this.ownDelta(node) : this.delta(node, other);
        this.deltas[node * size + other] = delta;
        sum += (other === node ? 1 : 2) * delta * this.contextWeight(node, other);
      }
    }
    return sum > 0 ? 1 / Math.sqrt(sum) : 0;
  }

  /** A node aligns with itself child by child. */
  private ownDelta(node: number): number {
    const { children, firstChild, options } = this;
    let delta = options.decay;
    if (this.isTerminal(node) && this.wordOf(node) === 0) return this.delta(node, node);
    for (let at = firstChild[node]; at < firstChild[node + 1]; at++) {
      delta *= 1 + this.deltas[children[at] * (this.size + 1)];
    }
    return delta;
  }

  private delta(node: number, other: number): number {
    const { aligner, productions, production, children, firstChild, family } = this;
    let delta = aligner.align(productions, production[node], productions, production[other]);
    if (this.isTerminal(node)) {
      const word = this.wordOf(node);
      return word !== 0 && word === this.wordOf(other) ? delta : delta * (this.options.similarWords ?? 0);
    }
    for (let pair = 0; pair < aligner.pairCount; pair++) {
      const a = children[firstChild[node] + aligner.pairs[2 * pair]];
      const b = children[firstChild[other] + aligner.pairs[2 * pair + 1]];
      if (family[a] === family[b]) delta *= 1 + this.deltas[Math.max(a, b) * this.size + Math.min(a, b)];
    }
    return delta;
  }

  private contextWeight(node: number, other: number): number {
    const { context } = this.options;
    if (!context) return 1;
    let weight = context[0];
    for (let level = 1, a = node, b = other; level < context.length; level++) {
      a = this.parent[a];
      b = this.parent[b];
      if (a < 0 || b < 0 || this.labelOf(a) !== this.labelOf(b)) break;
      weight += context[level];
    }
    return weight;
  }
}
