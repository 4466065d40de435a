// Where the annotator is: a sentence, the selected node and the focus. And the moves from node to node.
import type { Move } from "../protocol/workbench";
import { dominates, isEmpty, nodeAt, type Tree, type TreeNode } from "../treebank/tree";
import { coincide, nodesOf } from "./corrections";
import type { Focused } from "./focus";
import type { Sentence } from "./sentence";
import type { Spot } from "./spot";

export interface Position {
  readonly sentence: Sentence;
  readonly node: TreeNode;
  /** The predicate in focus. */
  readonly word: number | undefined;
}

/** In trees, the lowest node around the cursor. In annotation, the predicate. */
export function selectedAt({ sentence, document, offset }: Spot, focused: Focused | undefined): TreeNode | undefined {
  if (!sentence) return undefined;
  const { tree, pairing } = sentence;
  return (document === pairing.trees ? nodeAt(tree, offset) : focused && tree.words[focused.word]) ?? tree.root;
}

/** What the annotator sees, and so all that a move depends on. */
export interface Scene {
  readonly tree: Tree;
  readonly word: number | undefined;
  /** The nodes of each argument of the focus. */
  readonly args: readonly (readonly TreeNode[])[];
}

export function sceneOf({ sentence, word }: Position): Scene {
  const { tree } = sentence;
  const args = word === undefined ? [] : (sentence.predicateAt(word)?.proposition.args ?? []);
  return { tree, word, args: args.map((argument) => nodesOf(tree, argument)) };
}

/** The highest node that stands for the same words. The nodes below it would take the same role. */
function topOf(node: TreeNode): TreeNode {
  return node.parent?.parent && node.parent.children.length === 1 ? topOf(node.parent) : node;
}

/** Undefined where there is no such node. */
export function moved(scene: Scene, node: TreeNode, move: Move): TreeNode | undefined {
  const { tree, word } = scene;
  if (move === "parent") return node.parent;
  if (move === "child") {
    // Towards the predicate, so that going down undoes going up from it.
    const predicate = word === undefined ? undefined : tree.words[word];
    return node.children.find((child) => predicate && dominates(child, predicate)) ?? node.children.at(0);
  }
  if (move === "nextCandidate" || move === "previousCandidate") {
    const others = candidatesOf(scene).filter((other) => !coincide(other, node));
    if (move === "nextCandidate") return others.find(({ id }) => id > node.id) ?? others.at(0);
    return others.findLast(({ id }) => id < node.id) ?? others.at(-1);
  }
  // A node with no sister on that side borrows its parent's.
  for (let own = node; own.parent; own = own.parent) {
    const sister = own.parent.children[own.parent.children.indexOf(own) + (move === "nextSister" ? 1 : -1)];
    if (sister) return sister;
  }
  return undefined;
}

/** The arguments that are shown, and the sisters of the predicate and of its ancestors within its clause. */
function candidatesOf({ tree, word, args }: Scene): TreeNode[] {
  if (word === undefined) return [];
  const found = args.flatMap((nodes) => nodes.filter((node, at) => at === 0 || !isEmpty(node)));
  const isPhrase = (node: TreeNode): boolean => !isEmpty(node) && /^(?!CC|TO|VB|HYPH)[A-Z]/.test(node.label.category);
  for (let own = tree.words[word]; own.parent; own = own.parent) {
    found.push(...own.parent.children.filter((sister) => sister !== own && isPhrase(sister)));
    if (own.parent.label.category.startsWith("S")) break;
  }
  return [...new Set(found.map(topOf))].sort((a, b) => a.id - b.id);
}
