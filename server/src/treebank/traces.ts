// Follows traces, such as *T*-1, to the constituents that they stand for.
import { isEmpty, type Tree, type TreeNode } from "./tree";

export interface NullElement {
  /** Without its index: `*T*`, `*PRO*`, `*`, `0`. */
  readonly kind: string;
  readonly index: number | undefined;
}

/** The null element that an empty node consists of; the last one, as in (SBAR 0 (S *T*-1)), if it has several. */
export function nullElementOf(tree: Tree, node: TreeNode): NullElement | undefined {
  if (!isEmpty(node) || node.endTerminal === node.firstTerminal) return undefined;
  const word = tree.terminals[node.endTerminal - 1].word ?? "";
  const index = /-(\d+)$/.exec(word);
  return index ? { kind: word.slice(0, index.index), index: Number(index[1]) } : { kind: word, index: undefined };
}

/** The constituent that carries the index of the node's trace. It may be empty itself. */
export function antecedentOf(tree: Tree, node: TreeNode): TreeNode | undefined {
  const index = nullElementOf(tree, node)?.index;
  return index === undefined ? undefined : tree.nodes.find((other) => other.label.index === index && other !== node);
}

/** The node, its antecedent, that one's antecedent and so on. */
export function traceChain(tree: Tree, node: TreeNode): TreeNode[] {
  const chain = [node];
  for (let next = antecedentOf(tree, node); next && !chain.includes(next); next = antecedentOf(tree, next)) {
    chain.push(next);
  }
  return chain;
}
