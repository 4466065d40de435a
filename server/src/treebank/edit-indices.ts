// Inserts co-indexed traces and renames indices. Each edit is of `tree.text`, and throws an InputError if refused.
import { checked, insertion, type Side, validLabel } from "./edit";
import { InputError, type TextRange } from "./problem";
import type { TextEdit } from "./text-edit";
import { isEmpty, type Tree, type TreeNode } from "./tree";

/** The digits of an index, in a label (`NP-1`, `PP=1`) or a trace (`*T*-1`). */
export interface IndexUse extends TextRange {
  readonly index: number;
}

export function indexUses(tree: Tree): IndexUse[] {
  const usesIn = (text: string, offset: number): IndexUse[] =>
    Array.from(text.matchAll(/(?<=.[-=])\d+(?=[-=]|$)/g), ({ 0: digits, index }) => ({
      start: offset + index,
      end: offset + index + digits.length,
      index: Number(digits),
    }));
  return tree.nodes.flatMap((node) => [
    ...usesIn(node.label.text, node.labelStart),
    ...(node.word !== undefined && isEmpty(node) ? usesIn(node.word, node.wordStart) : []),
  ]);
}

export function renameIndex(tree: Tree, index: number, name: string): TextEdit[] {
  if (!/^\d{1,6}$/.test(name)) throw new InputError("An index is a whole number.");
  const uses = indexUses(tree);
  if (Number(name) !== index && uses.some((use) => use.index === Number(name))) {
    throw new InputError(`This tree already uses the index ${name}.`);
  }
  const edits = uses.filter((use) => use.index === index).map(({ start, end }) => ({ start, end, text: name }));
  return checked(tree, edits);
}

export interface Trace {
  /** Such as `*T*` or `*PRO*`. */
  readonly kind: string;
  /** Of the phrase around it, such as `NP-SBJ`. */
  readonly label: string;
  readonly antecedent: TreeNode;
}

/** Adds a trace as a sister of `node`. Its antecedent gets the lowest free index if it has none. */
export function insertTrace(tree: Tree, node: TreeNode, side: Side, { kind, label, antecedent }: Trace): TextEdit[] {
  if (!node.parent) throw new InputError("A trace goes beside a node inside the tree.");
  if (!antecedent.parent || antecedent.word !== undefined) throw new InputError("An antecedent is a phrase.");
  const edits: TextEdit[] = [];
  let { index } = antecedent.label;
  if (index === undefined) {
    const used = new Set(indexUses(tree).map((use) => use.index));
    for (index = 1; used.has(index); ) index++;
    edits.push(insertion(antecedent.labelStart + antecedent.label.text.length, `-${index}`));
  }
  const trace = `(${validLabel(label)} (-NONE- ${validLabel(kind)}-${index}))`;
  const space = spaceBetweenSisters(tree, node, node.parent);
  edits.push(side === "previous" ? insertion(node.start, trace + space) : insertion(node.end, space + trace));
  return checked(tree, edits);
}

/** A line break and indentation where the node's sisters have them, and otherwise a space. */
function spaceBetweenSisters({ text }: Tree, node: TreeNode, { children }: TreeNode): string {
  const at = Math.max(1, children.indexOf(node));
  const space = at < children.length ? text.slice(children[at - 1].end, children[at].start) : "";
  return /\r?\n[ \t]*$/.exec(space)?.[0] ?? " ";
}
