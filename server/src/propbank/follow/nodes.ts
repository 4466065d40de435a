// Finds the constituent that a node of an edited tree has become.
import { dominates, isEmpty, type Tree, type TreeNode } from "../../treebank/tree";
import { certainPairs } from "./sequence";
import { type Place, type TerminalMap, terminalsOf } from "./terminals";

/** The nodes of one tree that an old node has become: itself, or the pieces that its words are now in. */
export interface Followed {
  readonly sentence: number;
  readonly tree: Tree;
  readonly nodes: readonly TreeNode[];
}

/** Undefined where the node is gone, or cannot be told with certainty. */
export function followNode(map: TerminalMap, tree: Tree, node: TreeNode): Followed | undefined {
  const terminals = terminalsOf({ tree, node });
  // Traces come and go around a constituent without changing which it is, so words count first.
  const counts = (terminal: TreeNode): boolean => isEmpty(node) || !isEmpty(terminal);
  const kept = terminals.filter(counts).flatMap((terminal) => map.targetOf(terminal) ?? []);
  if (kept.length === 0) return followSlot(map, tree, node);
  const [first] = kept;
  if (kept.some(({ sentence }) => sentence !== first.sentence)) return undefined;
  const result = (nodes: TreeNode[]): Followed => ({ sentence: first.sentence, tree: first.tree, nodes });
  if (node.word !== undefined) return result([first.node]);

  const oldChain = chainOver(
    tree,
    terminals.filter((terminal) => counts(terminal) && map.targetOf(terminal)),
    (terminal) => counts(terminal) && map.targetOf(terminal) !== undefined,
  );
  const targets = kept.map((place) => place.node);
  const newChain = chainOver(
    first.tree,
    targets,
    (terminal) => counts(terminal) && map.sourceOf(terminal) !== undefined,
  ).filter((other) => isEmpty(other) === isEmpty(node));
  const isWhole = kept.length === terminals.filter(counts).length;
  const hasSameWords = (other: TreeNode): boolean => isWhole && widthOf(other) === widthOf(node);
  const same = pick(
    node,
    oldChain.filter((other) => isEmpty(other) === isEmpty(node)),
    newChain,
    hasSameWords,
  );
  if (same && !isWhole) {
    // A word that seems removed here, and added elsewhere in the sentence, may have been moved out.
    const gone = new Set(terminals.filter((terminal) => !map.targetOf(terminal)).map(({ word }) => word));
    const isMoved = (word: TreeNode): boolean => gone.has(word.word) && !map.sourceOf(word) && !dominates(same, word);
    if (first.tree.words.some(isMoved)) return undefined;
  }
  if (same) return result([same]);
  return isWhole && !isEmpty(node) ? result(piecesOver(first.tree, targets)) : undefined;
}

function widthOf(node: TreeNode): number {
  return isEmpty(node) ? node.endTerminal - node.firstTerminal : node.endWord - node.firstWord;
}

/** From the lowest up, the nodes that hold all these terminals and no other that counts. */
function chainOver(tree: Tree, held: readonly TreeNode[], counts: (terminal: TreeNode) => boolean): TreeNode[] {
  const chain: TreeNode[] = [];
  for (let node: TreeNode | undefined = held[0]; node; node = node.parent) {
    const ancestor = node;
    if (!held.every((terminal) => dominates(ancestor, terminal))) continue;
    if (terminalsOf({ tree, node }).filter(counts).length > held.length) break;
    chain.push(node);
  }
  return chain;
}

/** Which of the new nodes over the same surviving words is `node`, one of the old. */
function pick(
  node: TreeNode,
  oldChain: readonly TreeNode[],
  newChain: readonly TreeNode[],
  hasSameWords: (other: TreeNode) => boolean,
): TreeNode | undefined {
  const rank = oldChain.indexOf(node);
  const pairs = certainPairs({ start: [0, 0], end: [oldChain.length, newChain.length] }, (i, j) => {
    const [old, now] = [oldChain[i], newChain[j]];
    if ((old.word === undefined) !== (now.word === undefined) || !old.parent !== !now.parent) return 0;
    const sameWidth = widthOf(old) === widthOf(now) ? 1 : 0;
    if (old.label.category !== now.label.category) return sameWidth;
    return (old.label.text === now.label.text ? 6 : 3) + sameWidth;
  });
  const pair = pairs.find(([old]) => old === rank);
  const paired = pair && newChain[pair[1]];
  if (paired && (paired.label.category === node.label.category || hasSameWords(paired))) return paired;
  // Among nodes with the very same words, the choice changes no role.
  const twins = newChain.filter((other) => hasSameWords(other) && (other.parent || !node.parent));
  return twins.findLast((other) => other.label.text === node.label.text) ?? twins.at(-1);
}

/** The fewest nodes that have exactly these words. */
function piecesOver(tree: Tree, words: readonly TreeNode[]): TreeNode[] {
  const wanted = new Set(words);
  const cover = (node: TreeNode): TreeNode[] => {
    if (isEmpty(node)) return [];
    const isCovered = tree.words.slice(node.firstWord, node.endWord).every((word) => wanted.has(word));
    return isCovered && node.parent ? [node] : node.children.flatMap(cover);
  };
  return cover(tree.root);
}

/** A node whose words were all retyped is known by its label and its place among its sisters. */
function followSlot(map: TerminalMap, tree: Tree, node: TreeNode): Followed | undefined {
  const { parent } = node;
  const followed = parent && followNode(map, tree, parent);
  if (!parent || followed?.nodes.length !== 1) return undefined;
  const sisters = followed.nodes[0].children;
  const keptOf = (child: TreeNode): Place[] =>
    terminalsOf({ tree, node: child }).flatMap((terminal) => map.targetOf(terminal) ?? []);
  const kept = parent.children.map(keptOf);
  const sources = sisters.map((sister) =>
    terminalsOf({ tree: followed.tree, node: sister }).filter((terminal) => map.sourceOf(terminal)),
  );
  const pairs = certainPairs({ start: [0, 0], end: [kept.length, sisters.length] }, (i, j) => {
    const [old, now] = [parent.children[i], sisters[j]];
    if (kept[i].some((place) => sources[j].includes(place.node))) return 100;
    if (kept[i].length > 0 || sources[j].length > 0 || isEmpty(old) !== isEmpty(now)) return 0;
    if (old.label.text === now.label.text) return 2;
    return old.word !== undefined && now.word !== undefined ? 1 : 0;
  });
  const pair = pairs.find(([old]) => parent.children[old] === node);
  const same = pair && sisters[pair[1]];
  if (!same || isEmpty(same) !== isEmpty(node) || sources[pair[1]].some((terminal) => !isEmpty(terminal)))
    return undefined;
  return same.word !== undefined || same.label.text === node.label.text ? { ...followed, nodes: [same] } : undefined;
}
