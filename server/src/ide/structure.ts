// Folding and the outline of sentences. Both yield after each segment, so that they can be run in slices.
import { type DocumentSymbol, type FoldingRange, SymbolKind } from "vscode-languageserver";
import { isBlock } from "../propbank/annotation";
import { ConllColumn } from "../propbank/block";
import { targetOf } from "../propbank/proposition";
import { parseTree } from "../treebank/parse";
import type { TextRange } from "../treebank/problem";
import { skipPreamble } from "../treebank/segment";
import { textOf } from "../treebank/tree";
import { AnnotationDocument } from "./annotation";
import type { Segment, SegmentedDocument } from "./document";
import { treeOf } from "./trees";

/** VS Code's own limit on folds. In a larger file, the sentences nearest to the cursor have folds and entries. */
const MAX_ENTRIES = 5_000;
/** So many trees around the cursor fold at every constituent. */
const DETAILED_TREES = 100;
const TITLE_WORDS = 12;

function nearbySentences(document: SegmentedDocument): Segment[] {
  const sentences: Segment[] = [];
  for (const segment of document.nearestFirst()) {
    if (segment.counts && sentences.push(segment) === MAX_ENTRIES) break;
  }
  return sentences;
}

/** Without the comments before it and the space after it. */
function bodyOf(document: SegmentedDocument, { text }: Segment): TextRange {
  const start = document instanceof AnnotationDocument ? text.search(/^[^\S\n]*[^\s#]/m) : skipPreamble(text, 0);
  return { start: Math.max(0, start), end: text.trimEnd().length };
}

export function* foldingRanges(document: SegmentedDocument, limit = MAX_ENTRIES): Generator<void, FoldingRange[]> {
  const folds = new Map<number, FoldingRange>();
  const fold = (range: TextRange, segment: Segment): void => {
    const { start, end } = document.rangeOf(range, segment);
    if (end.line === start.line || folds.has(start.line) || folds.size >= limit) return;
    folds.set(start.line, { startLine: start.line, endLine: end.line });
  };
  for (const [rank, segment] of nearbySentences(document).entries()) {
    fold(bodyOf(document, segment), segment);
    if (rank < DETAILED_TREES && !(document instanceof AnnotationDocument)) {
      for (const node of treeOf(segment).nodes) if (node.children.length > 0) fold(node, segment);
    }
    yield;
  }
  return [...folds.values()].sort((a, b) => a.startLine - b.startLine);
}

const titles = new WeakMap<Segment, string>();

function titleOf(document: SegmentedDocument, segment: Segment): string {
  const shorten = (text: string, words: number): string => (words > TITLE_WORDS ? `${text} …` : text);
  if (!(document instanceof AnnotationDocument)) {
    // Not through the cache, which this would empty of the trees in use.
    const tree = parseTree(segment.text);
    return shorten(textOf(tree, { start: 0, end: TITLE_WORDS }), tree.words.length);
  }
  const record = document.recordOf(segment);
  if (!isBlock(record)) return record.header?.fields.roleset.text ?? "";
  if (document.format === "props") return record.propositions.map(targetOf).join(", ");
  const { grid } = record;
  const words = Array.from({ length: Math.min(grid.rows, TITLE_WORDS) }, (_, row) => grid.cell(row, ConllColumn.word));
  return shorten(words.join(" "), grid.rows);
}

/** Sentences are numbered from 0, as pointers number them. */
export function* outline(document: SegmentedDocument): Generator<void, DocumentSymbol[]> {
  const symbols: DocumentSymbol[] = [];
  for (const segment of nearbySentences(document).sort((a, b) => a.offset - b.offset)) {
    const title = titles.get(segment) ?? titleOf(document, segment);
    titles.set(segment, title);
    const number = document instanceof AnnotationDocument ? document.keyOf(segment)?.tree : segment.number;
    const range = document.rangeOf(bodyOf(document, segment), segment);
    const selectionRange = { start: range.start, end: range.start };
    const name = `${number ?? "?"}: ${title}`.trim();
    symbols.push({ name, kind: SymbolKind.String, range, selectionRange });
    yield;
  }
  return symbols;
}
