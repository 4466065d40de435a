// One interface over .props, .prop and CoNLL files: parse a record, then resolve it against its tree.
import type { Tree } from "../treebank/tree";
import { type Block, parseBlock, resolveBlock } from "./block";
import { lineKey, type PointerLine, parsePointerLine } from "./pointer-line";
import { type AnnotationFormat, records } from "./records";
import { resolveLine } from "./resolve-line";
import type { Reading } from "./source";

/** Both kinds have the `problems` that show without a tree. A block is also a `Reading`, which counts rows. */
export type AnnotationRecord = Block | PointerLine;

export function parseRecord(format: AnnotationFormat, text: string): AnnotationRecord {
  return format === "prop" ? parsePointerLine(text) : parseBlock(format, text);
}

export function isBlock(record: AnnotationRecord): record is Block {
  return "grid" in record;
}

/** Its problems are the record's own and those of not fitting the tree. Every span and pointer is inside the tree. */
export function resolveRecord(record: AnnotationRecord, tree: Tree): Reading {
  return isBlock(record) ? resolveBlock(record, tree) : resolveLine(record, tree);
}

export interface PlacedRecord {
  readonly text: string;
  /** Where `text` starts in the file. */
  readonly offset: number;
  /** The number of its tree. Absent for a pointer line whose header cannot be read. */
  readonly tree: number | undefined;
  /** A pointer line's path field. */
  readonly file?: string;
}

/** Every record of a text with the tree that it is about. None is parsed. */
export function placeRecords(format: AnnotationFormat, text: string): PlacedRecord[] {
  const placed: PlacedRecord[] = [];
  for (const { start: offset, end, hasTree } of records(format, text)) {
    if (!hasTree) continue;
    const own = text.slice(offset, end);
    const key = format === "prop" ? lineKey(own) : undefined;
    placed.push({ text: own, offset, tree: format === "prop" ? key?.tree : placed.length, file: key?.file });
  }
  return placed;
}
