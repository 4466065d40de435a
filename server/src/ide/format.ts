// Format Document: re-indents trees and aligns columns, and changes no token.
import { parseBlock } from "../propbank/block";
import { alignBlock } from "../propbank/edit-block";
import { narrowEdit } from "../propbank/follow/splice";
import { styleOf } from "../propbank/style";
import { parseTree } from "../treebank/parse";
import { layoutEdits } from "../treebank/print";
import type { TextRange } from "../treebank/problem";
import { applyEdits, shiftEdits, type TextEdit } from "../treebank/text-edit";
import { AnnotationDocument } from "./annotation";
import type { SegmentedDocument } from "./document";

const SAMPLE_LENGTH = 50_000;
/** Beyond so many segments each gets one edit, which an editor applies far sooner than one for each space. */
const MAX_FINELY_EDITED = 200;

/** The edits of the trees or blocks that the range touches; of all without one. */
export function formatEdits(document: SegmentedDocument, range?: TextRange): TextEdit[] {
  const format = formatterOf(document);
  const segments = (range ? document.segmentsIn(range) : document.segments).filter(({ counts }) => counts);
  return segments.flatMap(({ text, offset }) => {
    const edits = format(text);
    return segments.length > MAX_FINELY_EDITED
      ? narrowEdit(text, applyEdits(text, edits), offset)
      : shiftEdits(edits, offset);
  });
}

function formatterOf(document: SegmentedDocument): (text: string) => TextEdit[] {
  const sample = document.getText({ start: 0, end: Math.min(document.length, SAMPLE_LENGTH) });
  if (!(document instanceof AnnotationDocument)) {
    const indentation = { newline: sample.includes("\r\n") ? "\r\n" : "\n", tabs: sample.includes("\n\t") };
    return (text) => layoutEdits(parseTree(text), indentation);
  }
  const { format } = document;
  if (format === "prop") return () => [];
  const style = styleOf(format, sample);
  return (text) => alignBlock(parseBlock(format, text), style);
}
