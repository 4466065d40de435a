// Carries one proposition, written as a pointer line, from an old tree to the constituents that it has become.
import { applyEdits, type TextEdit } from "../../treebank/text-edit";
import { dominates, isEmpty, spanOf, type Tree, type TreeNode, textOf } from "../../treebank/tree";
import { addressOf, nodeAtAddress, nodesOfPointer, printPointer } from "../pointer";
import { isLink, isRel, lineKey, type PointerItem, parsePointerLine } from "../pointer-line";
import type { Pointer } from "../proposition";
import { namesLemma, targetsOf } from "./fit";
import { followNode } from "./nodes";
import type { Place, Sentence, TerminalMap } from "./terminals";

export interface Carried extends Sentence {
  /** The line on the new tree, with whatever could be followed. */
  readonly text: string;
  /** Each of the old line's items as it is now written; undefined for one that is gone. */
  readonly items: readonly (string | undefined)[];
  /** The items that are gone, or have lost a piece or a trace. */
  readonly lost: readonly number[];
}

/** A node of a pointer, with what joins it to the one before. */
interface Piece {
  readonly join: Pointer["joins"][number];
  readonly node: TreeNode;
}

/**
 * `edit`: the trees are one edit apart. `return`: the line was set aside, and any number of edits may lie between.
 * `request`: the user asks for its return, and so vouches for a predicate that was retyped as another word.
 */
export type Occasion = "edit" | "return" | "request";

/** Undefined when the predicate is gone. */
export function carryLine(
  text: string,
  tree: Tree,
  map: TerminalMap,
  occasion: Occasion = "edit",
): Carried | undefined {
  const line = parsePointerLine(text);
  const old = line.header && tree.terminals[line.header.terminal];
  const found = old && followNode(map, tree, old);
  if (!line.header || !old || !found) return undefined;
  const predicate: Place = { sentence: found.sentence, tree: found.tree, node: found.nodes[0] };
  if (predicate.node.word === undefined || isEmpty(predicate.node)) return undefined;
  const isSameWord = predicate.node.word.toLowerCase() === old.word?.toLowerCase();
  if (!isSameWord && occasion !== "request" && !targetsOf(line).some((target) => namesLemma(target, predicate.node)))
    return undefined;

  const relatives = line.items.flatMap(({ label, pointer }) =>
    label === "LINK-SLC" ? nodesOfPointer(tree, pointer) : [],
  );
  // Of the nodes of such a link, all but the first are read as the relative pronoun. So none can fall into pieces.
  const isShattered = (node: TreeNode): boolean =>
    relatives.includes(node) && (followNode(map, tree, node)?.nodes.length ?? 0) > 1;
  const followed = line.items.map((item) => {
    const own = followItem(item, tree, map, predicate);
    const [before, after] = [nodesOfPointer(tree, item.pointer), own.pieces.map(({ node }) => node)];
    if (before.some(isShattered)) return { pieces: [], isWhole: false };
    if (isRel(item) || isLink(item) || !hangsFrom(old, before) || hangsFrom(predicate.node, after)) return own;
    // Away from its predicate, a constituent may be another that only looks like it.
    const isSame = occasion !== "return" && spell(tree, before) === spell(predicate.tree, after);
    return isSame ? own : { pieces: [], isWhole: false };
  });
  const clashing = newClashes(
    line.items.map((item) => (isLink(item) ? [] : nodesOfPointer(tree, item.pointer))),
    line.items.map((item, at) => (isLink(item) ? [] : followed[at].pieces.map(({ node }) => node))),
  );
  const { fields } = line.header;
  const edits: TextEdit[] = [
    { ...fields.tree, text: `${predicate.sentence}` },
    { ...fields.terminal, text: `${predicate.node.firstTerminal}` },
  ];
  const lost: number[] = [];
  const items = line.items.map((item, at) => {
    const { pieces, isWhole } = followed[at];
    const isGone = pieces.length === 0 || (isLink(item) && !isWhole) || (clashing.has(at) && !isRel(item));
    const written = isGone ? undefined : `${printPieces(pieces)}-${item.label}`;
    const start = isGone ? text.slice(0, item.source.start).trimEnd().length : item.source.start;
    edits.push({ start, end: item.source.end, text: written ?? "" });
    if (isGone || !isWhole) lost.push(at);
    return written;
  });
  // Where a word occurs twice, only its arguments show that it is the right one.
  const isRepeated = (own: Tree): boolean => own.words.filter(({ word }) => word === old.word).length > 1;
  if (occasion === "return" && lost.length > 0 && (isRepeated(tree) || isRepeated(predicate.tree))) return undefined;
  return { sentence: predicate.sentence, tree: predicate.tree, text: applyEdits(text, edits), items, lost };
}

/** An argument hangs, by one of its nodes at least, from the path between its predicate and the root. */
export function hangsFrom(predicate: TreeNode, nodes: readonly TreeNode[]): boolean {
  return nodes.some((node) => node.parent && dominates(node.parent, predicate) && !dominates(node, predicate));
}

function spell(tree: Tree, nodes: readonly TreeNode[]): string {
  return nodes.flatMap((node) => (isEmpty(node) ? [] : textOf(tree, spanOf(node)))).join(" ");
}

function followItem(
  { pointer }: PointerItem,
  tree: Tree,
  map: TerminalMap,
  predicate: Place,
): { pieces: Piece[]; isWhole: boolean } {
  const before: Piece[] = [];
  const pieces: Piece[] = [];
  let isWhole = true;
  for (const [at, address] of pointer.nodes.entries()) {
    const old = nodeAtAddress(tree, address);
    const found = old && followNode(map, tree, old);
    const join = pointer.joins[at - 1] ?? "*";
    if (old) before.push({ join, node: old });
    if (found?.sentence !== predicate.sentence) isWhole = false;
    else pieces.push(...found.nodes.map((node, piece): Piece => ({ join: piece === 0 ? join : ",", node })));
  }
  // A trace without the words that it stood for is no longer the same argument.
  const hasWords = (all: readonly Piece[]): boolean => all.some(({ node }) => !isEmpty(node));
  if (hasWords(before) && !hasWords(pieces)) return { pieces: [], isWhole: false };
  return { pieces: rejoin(before).length < before.length ? pieces : rejoin(pieces), isWhole };
}

/** Pieces that together make up a constituent, as they do again when an unwrapping is undone, become that one. */
function rejoin(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (let at = 0; at < pieces.length; ) {
    const { parent } = pieces[at].node;
    const parts = parent?.parent ? parent.children.filter((child) => !isEmpty(child)) : [];
    const isAll =
      parts.length > 1 &&
      parts.every((part, step) => pieces[at + step]?.node === part && (step === 0 || pieces[at + step].join === ","));
    joined.push(isAll && parent ? { join: pieces[at].join, node: parent } : pieces[at]);
    at += isAll ? parts.length : 1;
  }
  return joined;
}

function printPieces(pieces: readonly Piece[]): string {
  return printPointer({
    nodes: pieces.map(({ node }) => addressOf(node)),
    joins: pieces.slice(1).map(({ join }) => join),
  });
}

/** The items that share words after the edit and did not before. */
function newClashes(before: readonly TreeNode[][], after: readonly TreeNode[][]): Set<number> {
  const clashing = new Set<number>();
  for (let i = 0; i < after.length; i++) {
    for (let j = 0; j < i; j++)
      if (overlap(after[i], after[j]) && !overlap(before[i], before[j])) clashing.add(i).add(j);
  }
  return clashing;
}

export function overlap(first: readonly TreeNode[], second: readonly TreeNode[]): boolean {
  return first.some((a) => second.some((b) => !isEmpty(a) && !isEmpty(b) && (dominates(a, b) || dominates(b, a))));
}

/** The line with another tree number. */
export function renumbered(line: string, sentence: number): string {
  const path = lineKey(line)?.file.length ?? 0;
  return line.slice(0, path) + line.slice(path).replace(/\d+/, `${sentence}`);
}
