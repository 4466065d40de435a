// Rules about a tree's null elements.
import { antecedentOf, nullElementOf } from "../treebank/traces";
import type { Tree } from "../treebank/tree";
import type { Fault } from "./finding";

/** Tools that strip labels to their categories leave the index on a trace, but none on its antecedent. */
function isStripped({ nodes }: Tree): boolean {
  return nodes.every(({ label }) => label.text === label.category);
}

export function checkTraces(tree: Tree, faults: Fault[]): void {
  if (tree.terminals.length === tree.words.length || isStripped(tree)) return;
  for (const node of tree.terminals) {
    const index = nullElementOf(tree, node)?.index;
    if (index === undefined || antecedentOf(tree, node)) continue;
    faults.push({
      code: "dangling-trace",
      message: `The trace ${node.word} has no antecedent: no constituent of this tree has the index ${index}.`,
      node,
    });
  }
}
