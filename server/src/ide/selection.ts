// Expand Selection: from a word or label through each constituent above it.
import type { SelectionRange } from "vscode-languageserver";
import type { TextRange } from "../treebank/problem";
import { nodeAt, type Tree } from "../treebank/tree";
import { AnnotationDocument } from "./annotation";
import type { SegmentedDocument } from "./document";
import { touches } from "./spot";
import { treeOf } from "./trees";

export function selectionAt(document: SegmentedDocument, at: number): SelectionRange {
  const segment = document.segmentAt(at);
  const offset = at - (segment?.offset ?? 0);
  let ranges: TextRange[] = [];
  if (segment?.counts) {
    ranges = document instanceof AnnotationDocument ? inRecord(segment.text, offset) : inTree(treeOf(segment), offset);
  }
  let selection: SelectionRange | undefined;
  for (const range of ranges.filter((own) => touches(own, offset)).reverse()) {
    selection = { range: document.rangeOf(range, segment), parent: selection };
  }
  return selection ?? { range: document.rangeOf({ start: at, end: at }) };
}

function inTree(tree: Tree, offset: number): TextRange[] {
  const lowest = nodeAt(tree, offset);
  if (!lowest) return [];
  const { label, labelStart, word = "", wordStart } = lowest;
  const ranges: TextRange[] = [
    { start: labelStart, end: labelStart + label.text.length },
    { start: wordStart, end: wordStart + word.length },
    // An untagged word is its whole node.
  ].filter(({ start, end }) => start < end && start > lowest.start);
  for (let node: typeof lowest | undefined = lowest; node; node = node.parent) ranges.push(node);
  return ranges;
}

/** The cell or pointer, and then the block or line. */
function inRecord(text: string, offset: number): TextRange[] {
  const record = { start: text.length - text.trimStart().length, end: text.trimEnd().length };
  const cell = { start: offset, end: offset };
  while (/\S/.test(text.charAt(cell.start - 1))) cell.start--;
  while (/\S/.test(text.charAt(cell.end))) cell.end++;
  return cell.start < cell.end ? [cell, record] : [record];
}
