// Inlay hints that put the words back into annotation: each row's word, and the words that pointers name.
import type { InlayHint } from "vscode-languageserver";
import { isBlock } from "../propbank/annotation";
import { type Block, ConllColumn, wordsOfRows } from "../propbank/block";
import { MASKED_WORD } from "../propbank/conll";
import { lineStart } from "../propbank/grid";
import { nodesOfPointer } from "../propbank/pointer";
import type { PointerLine } from "../propbank/pointer-line";
import { escapeTerminal } from "../render/escape";
import type { TextRange } from "../treebank/problem";
import { isDamaged, isEmpty, spanOf, type Tree, type TreeNode, textOf, wordOf } from "../treebank/tree";
import type { AnnotationDocument } from "./annotation";
import type { Segment } from "./document";
import type { Pairing } from "./pairing";
import { touches } from "./spot";
import { treeOf } from "./trees";

/** A client may ask for the hints of a whole file at once, and then gets those of so much text around the cursor. */
const MAX_HINTED_LENGTH = 200_000;
/** More than a screenful, which is answered without a pause. */
const SLICE_LENGTH = 20_000;
const MAX_WORD_WIDTH = 16;
const MAX_PHRASE_WIDTH = 32;
/** The characters that take two cells of a fixed-width font. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff01-\uff60]/u;

interface Words {
  readonly offset: number;
  readonly label: string;
  /** The whole text, where the label has been cut short. */
  readonly tooltip?: string;
}

/** The tree that a record's text is about, which is not the editor's while that has edits still to be followed. */
export function basisOf(pairing: Pairing | undefined, document: AnnotationDocument, record: Segment): Tree | undefined {
  const key = document.keyOf(record);
  const segment = key && pairing?.alignment.basis()[key.tree];
  const tree = segment && treeOf(segment);
  return tree && !isDamaged(tree) ? tree : undefined;
}

export function recordsToHint(document: AnnotationDocument, { start, end }: TextRange): Segment[] {
  const from = Math.max(start, Math.min(document.attention - MAX_HINTED_LENGTH / 2, end - MAX_HINTED_LENGTH));
  return document
    .segmentsIn({ start: from, end: Math.min(end, from + MAX_HINTED_LENGTH) })
    .filter(({ counts }) => counts);
}

/** It yields now and then, so that it can be run in slices. */
export function* wordHints(
  document: AnnotationDocument,
  range: TextRange,
  pairingOf: (record: Segment) => Pairing | undefined,
): Generator<void, InlayHint[]> {
  const hints: InlayHint[] = [];
  let length = 0;
  for (const segment of recordsToHint(document, range)) {
    const tree = basisOf(pairingOf(segment), document, segment);
    if (!tree) continue;
    const record = document.recordOf(segment);
    const padding = isBlock(record) ? { paddingRight: true } : { paddingLeft: true };
    for (const { offset, ...words } of isBlock(record) ? rowWords(record, tree) : pointerWords(record, tree)) {
      const at = segment.offset + offset;
      if (touches(range, at)) hints.push({ position: document.positionAt(at), ...words, ...padding });
    }
    length += segment.text.length;
    if (length < SLICE_LENGTH) continue;
    length = 0;
    yield;
  }
  return hints;
}

/** All of one width, so that the columns stay in line. CoNLL rows have their own words, unless those are masked. */
function rowWords({ grid, layout }: Block, tree: Tree): Words[] {
  if (layout.name !== "props" && grid.cell(0, ConllColumn.word) !== MASKED_WORD) return [];
  const words = (wordsOfRows(tree, grid.rows) ?? []).map((word) => fitted(wordOf(tree.words[word]), MAX_WORD_WIDTH));
  const widest = words.reduce((width, { label }) => Math.max(width, widthOf(label)), 0);
  return words.map(({ label, tooltip }, row) => ({
    offset: lineStart(grid.text, grid.rowRange(row).start),
    label: label + " ".repeat(widest - widthOf(label)),
    tooltip,
  }));
}

function pointerWords({ items }: PointerLine, tree: Tree): Words[] {
  return items.flatMap(({ pointer, source }) => {
    const nodes = nodesOfPointer(tree, pointer);
    if (nodes.length < pointer.nodes.length) return [];
    const overt = nodes.filter((node) => !isEmpty(node));
    const phrases = (overt.length > 0 ? overt : nodes).map((node) => phraseOf(tree, node));
    return { offset: source.end, ...fitted(phrases.join(" + "), MAX_PHRASE_WIDTH) };
  });
}

/** A node's words, or its null elements if it has none. */
export function phraseOf(tree: Tree, node: TreeNode): string {
  if (!isEmpty(node)) return textOf(tree, spanOf(node));
  return tree.terminals.slice(node.firstTerminal, node.endTerminal).map(wordOf).join(" ");
}

/** Keeps both ends, since where an argument ends is what one looks for. */
function fitted(text: string, width: number): Omit<Words, "offset"> {
  const whole = escapeTerminal(text);
  if (whole.length <= width) return { label: whole };
  const characters = [...whole];
  const ends = [characters.slice(0, width / 2), characters.slice(1 - width / 2)];
  return characters.length <= width
    ? { label: whole }
    : { label: ends.map((end) => end.join("")).join("…"), tooltip: whole };
}

function widthOf(text: string): number {
  let width = 0;
  for (const character of text)
    width += character < "\u0300" ? 1 : WIDE.test(character) ? 2 : /\p{M}/u.test(character) ? 0 : 1;
  return width;
}
