// Changes a tree's brackets and labels, never its words. Each edit is of `tree.text`, and throws an InputError if refused.
import { parseTree } from "./parse";
import { InputError } from "./problem";
import { applyEdits, type TextEdit } from "./text-edit";
import { isDamaged, type Tree, type TreeNode } from "./tree";

export type Side = "previous" | "next";

/** Puts the sisters from `first` to `last` under a new node. */
export function wrap(tree: Tree, first: TreeNode, last: TreeNode, label: string): TextEdit[] {
  if (first.parent !== last.parent) throw new InputError("Only sisters can be wrapped together.");
  return checked(tree, [insertion(first.start, `(${validLabel(label)} `), insertion(last.end, ")")]);
}

/** Removes a node, and leaves its children in its place. */
export function unwrap(tree: Tree, node: TreeNode): TextEdit[] {
  if (node.children.length === 0) throw new InputError("A word keeps its tag. Unwrap a phrase.");
  if (!node.parent) throw new InputError("The outermost bracket holds the tree together.");
  return checked(tree, [removal(node.start, node.children[0].start), removeClosing(node)]);
}

/** Makes a node the last child of its previous sister, or the first of its next. */
export function moveInto(tree: Tree, node: TreeNode, side: Side): TextEdit[] {
  const sisters = node.parent?.children ?? [];
  const sister: TreeNode | undefined = sisters[sisters.indexOf(node) + (side === "next" ? 1 : -1)];
  if (!sister?.children.length) throw new InputError(`This node has no ${side} sister that is a phrase.`);
  if (side === "previous") return checked(tree, [removeClosing(sister), insertion(node.end, ")")]);
  return checked(tree, [
    insertion(node.start, `(${sister.label.text} `),
    removal(sister.start, sister.children[0].start),
  ]);
}

/** Makes a first child its parent's previous sister, or a last child the next. */
export function moveOut(tree: Tree, node: TreeNode): TextEdit[] {
  const { parent } = node;
  if (!parent?.parent) throw new InputError("This node is at the top of its tree.");
  const { children } = parent;
  if (children.length === 1) throw new InputError("This node is an only child. Unwrap its parent instead.");
  if (node === children[0]) {
    return checked(tree, [removal(parent.start, node.start), insertion(children[1].start, `(${parent.label.text} `)]);
  }
  if (node !== children.at(-1))
    throw new InputError("Only a first or last child can leave without reordering the words.");
  return checked(tree, [insertion(children[children.length - 2].end, ")"), removeClosing(parent)]);
}

export function relabel(tree: Tree, node: TreeNode, label: string): TextEdit[] {
  if (node.wordStart === node.start) {
    return checked(tree, [insertion(node.start, `(${validLabel(label)} `), insertion(node.end, ")")]);
  }
  return checked(tree, [
    { start: node.labelStart, end: node.labelStart + node.label.text.length, text: validLabel(label) },
  ]);
}

export function validLabel(label: string): string {
  if (!/^[^\s()]*[^\s()\\]$/.test(label)) throw new InputError("A label has no spaces or brackets, and is not empty.");
  return label;
}

export function insertion(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

function removal(start: number, end: number): TextEdit {
  return { start, end, text: "" };
}

function removeClosing(node: TreeNode): TextEdit {
  return removal(node.end - 1, node.end);
}

/** The edits, if they leave a sound tree with the same words. */
export function checked(tree: Tree, edits: TextEdit[]): TextEdit[] {
  if (isDamaged(tree)) throw new InputError("Mend this tree's brackets first.");
  const edited = parseTree(applyEdits(tree.text, edits));
  const hasSameWords =
    edited.words.length === tree.words.length && edited.words.every(({ word }, at) => word === tree.words[at].word);
  if (isDamaged(edited) || !hasSameWords) throw new InputError("That would change which words the tree has.");
  return edits;
}
