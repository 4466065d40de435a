// The trees that the kernel compares, made of hashes only, and the kernel's parameters.

/** Nodes in postorder, `NODE_SIZE` numbers each. Make one with `KernelTreeBuilder`. */
export type KernelTree = Int32Array;

export const NODE_SIZE = 5;
export const LABEL = 0;
export const LABEL_CLASS = 1;
export const ARITY = 2;
/** A constituent has a head where a terminal has a word. */
export const HEAD = 3;
export const WORD = 3;
export const WORD_CLASS = 4;

/** The count of common fragments grows exponentially with a tree's size, and 1 / its root must fit a 32-bit float. */
export const MAX_KERNEL_NODES = 200;

export interface ApproximateMatching {
  /** λ1, in (0, 1]: the penalty for each child that has no partner. */
  readonly gap: number;
  /** λ2, in (0, 1]: the penalty for each label that matches another of its class. */
  readonly substitution: number;
  /** Productions whose best alignment has more gaps do not match. No limit if absent, which is slowest by far. */
  readonly maxGaps?: number;
}

/** The convolution tree kernel of Zhou et al. (2011), section 4. With `decay` alone it is Collins and Duffy's. */
export interface KernelOptions {
  /** λ, in (0, 1]. */
  readonly decay: number;
  /** The weight of a pair of nodes, what it gains if their parents' labels agree, and if their grandparents' do too. */
  readonly context?: readonly [number, number, number];
  readonly approximate?: ApproximateMatching;
  /** The penalty for two words that share only their class. Word classes are ignored if it is absent or 0. */
  readonly similarWords?: number;
}

/** Takes a tree's nodes bottom up: each constituent straight after its last child. Reusable after `finish`. */
export class KernelTreeBuilder {
  private readonly nodes: number[] = [];
  private orphans = 0;

  /** Word 0 is masked and equals no other. Class 0 is none. A word must always come with the same class. */
  terminal(label: number, labelClass: number, word: number, wordClass = 0): void {
    this.nodes.push(label, labelClass, 0, word, wordClass);
    this.orphans++;
  }

  /** The parent of the last `arity` nodes that have none yet. `head` is a position among them. */
  constituent(label: number, labelClass: number, arity: number, head: number): void {
    if (arity > this.orphans || head < 0 || head >= arity) {
      throw new RangeError(`No constituent has ${arity} of ${this.orphans} nodes as children and head ${head}.`);
    }
    this.nodes.push(label, labelClass, arity, head, 0);
    this.orphans -= arity - 1;
  }

  finish(): KernelTree {
    const tree = new Int32Array(this.nodes);
    const roots = this.orphans;
    this.nodes.length = this.orphans = 0;
    if (roots !== 1) throw new RangeError(`A kernel tree has one root, not ${roots}.`);
    if (tree.length > MAX_KERNEL_NODES * NODE_SIZE) {
      throw new RangeError(`A kernel tree has at most ${MAX_KERNEL_NODES} nodes.`);
    }
    return tree;
  }
}
