// Shows a pattern's matches in a tree as short texts.
import type { Proposition } from "../../../server/src/propbank/proposition";
import { type MatchedNode, Query } from "../../../server/src/query/query";
import { parseTree } from "../../../server/src/treebank/parse";
import type { Tree } from "../../../server/src/treebank/tree";

/** A word as itself, and any other node as its label and first terminal: `NP:the`. */
export function nameOf(tree: Tree, { node, isWord }: MatchedNode) {
  return isWord ? node.word : `${node.label.text}:${tree.terminals[node.firstTerminal].word}`;
}

export function found(pattern: string, text: string, propositions: Proposition[] = []) {
  const tree = parseTree(text);
  return new Query(pattern)
    .matches(tree, propositions)
    .map((match) => nameOf(tree, match))
    .join(" ");
}
