// Trees with source offsets, and the ways to find a node in one.
import type { Label } from "./label";
import type { Problem } from "./problem";

/** A half-open range of a sentence's overt words. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A constituent, or a terminal: a tag together with its word. Offsets count from the start of `Tree.text`. */
export interface TreeNode {
  /** The position in `Tree.nodes`. */
  readonly id: number;
  readonly label: Label;
  readonly parent: TreeNode | undefined;
  readonly children: readonly TreeNode[];
  /** A terminal's word as written, escapes included. */
  readonly word: string | undefined;
  /** From the opening bracket to just past the closing one. An untagged word has no brackets. */
  readonly start: number;
  readonly end: number;
  readonly labelStart: number;
  /** -1 for a constituent. */
  readonly wordStart: number;
  /** The half-open range of `Tree.terminals` below this node. */
  readonly firstTerminal: number;
  readonly endTerminal: number;
  /** The half-open range of `Tree.words` below this node. */
  readonly firstWord: number;
  readonly endWord: number;
}

export type TreeProblemCode = "tree-syntax" | "failed-parse" | "missing-tags" | "too-large";

export interface Tree {
  /** The tree's segment of its file, with the comments before it and the white space after it. */
  readonly text: string;
  readonly root: TreeNode;
  /** In preorder. */
  readonly nodes: readonly TreeNode[];
  /** Null elements included: what pointers count. */
  readonly terminals: readonly TreeNode[];
  /** The overt terminals: what columns count. */
  readonly words: readonly TreeNode[];
  readonly problems: readonly Problem<TreeProblemCode>[];
}

/** Whether the tree's shape is a guess, because it is half typed or was refused. */
export function isDamaged(tree: Tree): boolean {
  return tree.problems.some(({ code }) => code === "tree-syntax" || code === "too-large");
}

/** Whether the node has no overt word, as a trace and the phrase around it have none. */
export function isEmpty(node: TreeNode): boolean {
  return node.firstWord === node.endWord;
}

export function spanOf(node: TreeNode): Span {
  return { start: node.firstWord, end: node.endWord };
}

/** Whether `node` is `ancestor` or lies below it. */
export function dominates(ancestor: TreeNode, node: TreeNode): boolean {
  return ancestor.id <= node.id && node.endTerminal <= ancestor.endTerminal;
}

/** A terminal's word as it is shown: `\/`, `\*` and `\)` without their backslash. */
export function wordOf(terminal: TreeNode): string {
  const word = terminal.word ?? "";
  return word.includes("\\") ? word.replace(/\\([/*()])/g, "$1") : word;
}

export function textOf(tree: Tree, { start, end }: Span): string {
  return tree.words.slice(start, end).map(wordOf).join(" ");
}

/** The lowest node whose text holds the offset, or ends at it. */
export function nodeAt(tree: Tree, offset: number): TreeNode | undefined {
  return (
    tree.nodes.findLast((node) => node.start <= offset && offset < node.end) ??
    (offset === tree.root.end ? tree.root : undefined)
  );
}

/** The highest node below the root with exactly these overt words. */
export function nodeOfSpan(tree: Tree, { start, end }: Span): TreeNode | undefined {
  let found: TreeNode | undefined;
  let node: TreeNode | undefined = tree.words[start];
  for (; node?.firstWord === start && node.endWord <= end; node = node.parent) {
    if (node.endWord === end && (node.parent || !found)) found = node;
  }
  return found;
}

/** The fewest nodes that together have exactly these overt words, from left to right. */
export function nodesOfSpan(tree: Tree, { start, end }: Span): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (let word = start; word < Math.min(end, tree.words.length); ) {
    let node = tree.words[word];
    while (node.parent?.parent && node.parent.firstWord === word && node.parent.endWord <= end) node = node.parent;
    nodes.push(node);
    word = node.endWord;
  }
  return nodes;
}
