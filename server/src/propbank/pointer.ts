// Pointers such as `0:1*7:1`: their spelling, and the nodes that they name.
import type { Tree, TreeNode } from "../treebank/tree";
import type { NodeAddress, Pointer } from "./proposition";

const POINTER = /^\d{1,9}:\d{1,9}(?:[*,;]\d{1,9}:\d{1,9})*$/;

export function parsePointer(text: string): Pointer | undefined {
  if (!POINTER.test(text)) return undefined;
  const parts = text.split(/([*,;:])/);
  const nodes: NodeAddress[] = [];
  const joins: Pointer["joins"][number][] = [];
  for (let at = 0; at < parts.length; at += 4) {
    if (at > 0) joins.push(parts[at - 1] as Pointer["joins"][number]);
    nodes.push({ terminal: Number(parts[at]), height: Number(parts[at + 2]) });
  }
  return { nodes, joins };
}

export function printAddress({ terminal, height }: NodeAddress): string {
  return `${terminal}:${height}`;
}

export function printPointer({ nodes, joins }: Pointer): string {
  return nodes.map((node, at) => (at > 0 ? joins[at - 1] : "") + printAddress(node)).join("");
}

/** The node so many levels above the terminal, or undefined when the tree has none. */
export function nodeAtAddress(tree: Tree, { terminal, height }: NodeAddress): TreeNode | undefined {
  let node: TreeNode | undefined = tree.terminals[terminal];
  for (let level = 0; level < height && node; level++) node = node.parent;
  return node;
}

/** The node's address from its first terminal. */
export function addressOf(node: TreeNode): NodeAddress {
  let height = 0;
  for (let below = node; below.children.length > 0; below = below.children[0]) height++;
  return { terminal: node.firstTerminal, height };
}

/** The nodes of the pointer that the tree has. */
export function nodesOfPointer(tree: Tree, pointer: Pointer): TreeNode[] {
  return pointer.nodes.flatMap((address) => nodeAtAddress(tree, address) ?? []);
}

/** The pointer to these nodes, in this order, with one kind of join. */
export function pointerTo(nodes: readonly TreeNode[], join: Pointer["joins"][number]): Pointer {
  return { nodes: nodes.map(addressOf), joins: nodes.slice(1).map(() => join) };
}
