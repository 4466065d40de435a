// Says what is at an offset of any document: the sentence, and the node or the written proposition.
import { isBlock } from "../propbank/annotation";
import type { Block } from "../propbank/block";
import type { TextRange } from "../treebank/problem";
import { isEmpty, nodeAt, type TreeNode } from "../treebank/tree";
import { AnnotationDocument } from "./annotation";
import { type Saved, savedIn } from "./companion";
import type { Segment, SegmentedDocument } from "./document";
import type { Pairing } from "./pairing";
import { type Sentence, sentenceOf } from "./sentence";

export interface Spot {
  readonly document: SegmentedDocument;
  readonly segment: Segment;
  /** From the start of `segment`. */
  readonly offset: number;
  /** Absent in annotation whose trees are not at hand. */
  readonly sentence?: Sentence;
  /** In trees: the node whose word, label or bracket is here. */
  readonly node?: TreeNode;
  /** In annotation: the proposition whose line, column or lemma is here. */
  readonly saved?: Saved;
}

export function spotAt(document: SegmentedDocument, at: number, pairing: Pairing | undefined): Spot | undefined {
  const segment = document.segmentAt(at);
  if (!segment?.counts) return undefined;
  const place = { document, segment, offset: at - segment.offset };
  if (!(document instanceof AnnotationDocument)) {
    const sentence = pairing && sentenceOf(pairing, segment);
    return { ...place, sentence, node: sentence && nodeUnder(sentence, place.offset) };
  }
  const key = document.keyOf(segment);
  const tree = key && pairing?.alignment.treeOf(key.tree);
  const sentence = pairing && tree && sentenceOf(pairing, tree);
  const record = document.recordOf(segment);
  let written: readonly Saved[] = [];
  if (sentence?.saved[0]?.document === document) written = sentence.saved.filter((saved) => saved.record === segment);
  else if (sentence) written = pairing?.companionIn(document)?.saved(key?.tree ?? 0, sentence.tree) ?? [];
  else if (isBlock(record)) written = savedIn(document, segment, record);
  const here = written.filter((saved) => saved.record === segment);
  return { ...place, sentence, saved: isBlock(record) ? savedAtCell(record, here, place.offset) : here[0] };
}

/** The cursor stands between characters, so it is also on a range that ends at it. */
export function touches({ start, end }: TextRange, offset: number): boolean {
  return start <= offset && offset <= end;
}

/** The position among the overt words of the terminal at the spot. */
export function wordAt({ node }: Spot): number | undefined {
  return node?.word !== undefined && !isEmpty(node) ? node.firstWord : undefined;
}

/** A terminal's tag and word, or a constituent's bracket and label. */
export function openingOf(node: TreeNode): TextRange {
  const end = node.word === undefined ? node.labelStart + node.label.text.length : node.wordStart + node.word.length;
  return { start: node.start, end };
}

function nodeUnder({ tree }: Sentence, offset: number): TreeNode | undefined {
  const node = nodeAt(tree, offset);
  return node && touches(openingOf(node), offset) ? node : undefined;
}

function savedAtCell({ grid, layout }: Block, written: readonly Saved[], offset: number): Saved | undefined {
  for (let row = 0; row < grid.rows; row++) {
    if (offset > grid.rowRange(row).end) continue;
    let column = 0;
    while (offset > grid.range(row, column).end) column++;
    if (column >= layout.firstRole) return written.find(({ source }) => source.column === column - layout.firstRole);
    return written.find(({ source }) => touches(grid.rowRange(row), source.predicate.start));
  }
  return undefined;
}
