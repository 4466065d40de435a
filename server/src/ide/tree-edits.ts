// Turns a selection in a tree document, and the name of an edit, into edits of that tree.
import type { Antecedent, TreeEdit } from "../protocol";
import { moveInto, moveOut, relabel, unwrap, wrap } from "../treebank/edit";
import { insertTrace } from "../treebank/edit-indices";
import { InputError, type TextRange } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import { dominates, nodeAt, type Tree, type TreeNode, wordOf } from "../treebank/tree";
import type { Segment } from "./document";
import { type TreeDocument, treeOf } from "./trees";

/** A run of sisters. */
export interface Selection {
  readonly segment: Segment;
  readonly tree: Tree;
  readonly first: TreeNode;
  readonly last: TreeNode;
}

export const TITLES: Readonly<Record<TreeEdit["kind"], string>> = {
  wrap: "Wrap in New Node",
  unwrap: "Unwrap Node",
  relabel: "Relabel Node",
  intoPrevious: "Move Node into Previous Sister",
  intoNext: "Move Node into Next Sister",
  out: "Move Node out of Its Parent",
  trace: "Insert Co-indexed Trace",
};

/** The node at the cursor, or the sisters that a selection touches. */
export function selectionIn(document: TreeDocument, range: TextRange): Selection | undefined {
  const segment = document.segmentAt(range.start);
  if (!segment?.counts) return undefined;
  const tree = treeOf(segment);
  const selected = segment.text.slice(range.start - segment.offset, range.end - segment.offset);
  const start = range.start - segment.offset + selected.length - selected.trimStart().length;
  const end = start + selected.trim().length;
  let [first, last] = [nodeAt(tree, start), nodeAt(tree, Math.max(start, end - 1))];
  if (!first || !last) return undefined;
  if (dominates(first, last) || dominates(last, first)) {
    const outer = dominates(first, last) ? first : last;
    return { segment, tree, first: outer, last: outer };
  }
  while (first.parent && !dominates(first.parent, last)) first = first.parent;
  while (last.parent && last.parent !== first.parent) last = last.parent;
  return { segment, tree, first, last };
}

export function editsAt({ tree, first, last }: Selection, edit: Omit<TreeEdit, "uri" | "range">): TextEdit[] {
  const { kind, label = "NP", trace } = edit;
  if (kind === "wrap") return wrap(tree, first, last, label);
  if (first !== last) throw new InputError("Select just one node.");
  if (kind === "unwrap") return unwrap(tree, first);
  if (kind === "relabel") return relabel(tree, first, label);
  if (kind === "out") return moveOut(tree, first);
  if (kind !== "trace") return moveInto(tree, first, kind === "intoNext" ? "next" : "previous");
  const antecedent = trace && tree.nodes[trace.antecedent];
  if (!antecedent) throw new InputError("A trace needs an antecedent in its tree.");
  return insertTrace(tree, first, trace.side, { kind: trace.kind, label, antecedent });
}

/** The phrases that a trace may stand for, those with a WH word first. */
export function antecedentsOf(tree: Tree): Antecedent[] {
  const isWh = ({ label }: TreeNode): number => Number(label.category.startsWith("WH"));
  return tree.nodes
    .filter((node) => node.parent?.parent && node.word === undefined)
    .sort((a, b) => isWh(b) - isWh(a))
    .map(({ id, label, firstTerminal, endTerminal }) => ({
      node: id,
      label: label.text,
      category: label.category.replace(/^WH/, ""),
      words: tree.terminals
        .slice(firstTerminal, Math.min(endTerminal, firstTerminal + 12))
        .map(wordOf)
        .join(" "),
    }));
}
