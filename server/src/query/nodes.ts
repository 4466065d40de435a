// A tree as Tregex sees it, with its words as nodes of their own, in flat arrays that are reused from tree to tree.
import type { Tree, TreeNode } from "../treebank/tree";

export const NONE = -1;

/** Tregex's reader rewrites these, so patterns are written against the rewritten form. */
const ESCAPE = /\\([*/])/g;
const BRACKET_NAME = /-[LR]RB-|=[LR]RB=/g;
const MAY_NEED_REWRITING = /\\|[LR]RB[-=]/;

/** Nodes are numbered in preorder, so those below `node` are the ones from `node + 1` up to `ends[node]`. */
export class Nodes {
  count = 0;
  /** The label, or the word. */
  readonly values: string[] = [];
  /** For a word, its terminal. */
  readonly sources: TreeNode[] = [];
  readonly parents: number[] = [];
  readonly ends: number[] = [];
  /** The number here of each of `Tree.nodes`. */
  private readonly numbers: number[] = [];

  load(tree: Tree): void {
    const { values, sources, parents, ends, numbers } = this;
    let count = 0;
    for (const source of tree.nodes) {
      let parent = source.parent === undefined ? NONE : numbers[source.parent.id];
      numbers[source.id] = count;
      if (source.wordStart !== source.start) {
        values[count] = source.label.text;
        sources[count] = source;
        parents[count] = parent;
        ends[count] = count + 1;
        parent = count++;
      }
      if (source.word !== undefined) {
        values[count] = source.word;
        sources[count] = source;
        parents[count] = parent;
        ends[count] = ++count;
      }
    }
    for (let node = count - 1; node > 0; node--) {
      if (ends[node] > ends[parents[node]]) ends[parents[node]] = ends[node];
    }
    this.finish(count, tree.text);
  }

  /** Ends the filling of the arrays from `text`. */
  finish(count: number, text: string): void {
    this.count = count;
    if (text.includes("\\") || text.includes("LRB") || text.includes("RRB")) this.rewriteValues();
  }

  numberOf(source: TreeNode): number {
    return this.numbers[source.id];
  }

  isLeaf(node: number): boolean {
    return this.ends[node] === node + 1;
  }

  isWord(node: number): boolean {
    return this.isLeaf(node) && this.sources[node].word !== undefined;
  }

  firstChild(node: number): number {
    return this.isLeaf(node) ? NONE : node + 1;
  }

  lastChild(node: number): number {
    return this.isLeaf(node) ? NONE : this.childAbove(node, this.ends[node] - 1);
  }

  onlyChild(node: number): number {
    return !this.isLeaf(node) && this.ends[node + 1] === this.ends[node] ? node + 1 : NONE;
  }

  nextSister(node: number): number {
    return node > 0 && this.ends[node] < this.ends[this.parents[node]] ? this.ends[node] : NONE;
  }

  previousSister(node: number): number {
    return this.parents[node] === node - 1 ? NONE : this.childAbove(this.parents[node], node - 1);
  }

  children(node: number): number[] {
    const children: number[] = [];
    for (let child = node + 1; child < this.ends[node]; child = this.ends[child]) children.push(child);
    return children;
  }

  private childAbove(parent: number, descendant: number): number {
    let node = descendant;
    while (this.parents[node] !== parent) node = this.parents[node];
    return node;
  }

  private rewriteValues(): void {
    for (let node = 0; node < this.count; node++) {
      if (!MAY_NEED_REWRITING.test(this.values[node])) continue;
      const value = this.values[node].replace(ESCAPE, "$1");
      this.values[node] = this.isLeaf(node)
        ? value.replace(BRACKET_NAME, (name) => (name[1] === "L" ? "(" : ")"))
        : value;
    }
  }
}
