// Reads one line of a .prop file, in any dialect, without its tree. It never throws.
import type { TextRange } from "../treebank/problem";
import { Grid } from "./grid";
import { parsePointer } from "./pointer";
import type { Pointer } from "./proposition";
import { type AnnotationProblem, type ArgumentSource, quote, report } from "./source";

/** Which predicate a line is about. */
export interface LineKey {
  /** The path field, as written. */
  readonly file: string;
  readonly tree: number;
  readonly terminal: number;
}

export interface Field extends TextRange {
  readonly text: string;
}

/** A `0:1*7:1-ARG0`: an argument, a link or `rel`. */
export interface PointerItem {
  /** As written. */
  readonly label: string;
  readonly pointer: Pointer;
  readonly source: ArgumentSource;
}

export interface LineHeader extends LineKey {
  /** The whole record. */
  readonly text: string;
  readonly fields: {
    readonly file: Field;
    readonly tree: Field;
    readonly terminal: Field;
    readonly annotator: Field;
    /** Absent in a header of six fields. */
    readonly frameFile: Field | undefined;
    readonly roleset: Field;
    readonly inflection: Field | undefined;
  };
}

export interface PointerLine {
  /** Absent when the line cannot be read at all. */
  readonly header: LineHeader | undefined;
  readonly items: readonly PointerItem[];
  readonly problems: readonly AnnotationProblem[];
}

const MAX_LINE_LENGTH = 20_000;
/** The path may hold spaces, so it runs up to the first two numbers. */
const KEY = /^[^\S\n]*([^\s#](?:.{0,1000}?\S)??)[^\S\n]+(\d{1,9})[^\S\n]+(\d{1,9})(?!\S)/m;

/** The file, tree and terminal of a record, at a small part of the cost of parsing it. */
export function lineKey(text: string): LineKey | undefined {
  const match = text.length > MAX_LINE_LENGTH ? null : KEY.exec(text);
  return match ? { file: match[1], tree: Number(match[2]), terminal: Number(match[3]) } : undefined;
}

export function parsePointerLine(text: string): PointerLine {
  const problems: AnnotationProblem[] = [];
  if (text.length > MAX_LINE_LENGTH) {
    const message = `This line is not read: it has more than ${MAX_LINE_LENGTH} characters.`;
    report(problems, "too-large", { start: 0, end: 1 }, message);
    return { header: undefined, items: [], problems };
  }
  const grid = new Grid(text);
  if (grid.rows === 0) return { header: undefined, items: [], problems };
  const fields = Array.from({ length: grid.width(0) }, (_, at): Field => {
    const { start, end } = grid.range(0, at);
    return { start, end, text: text.slice(start, end) };
  });
  const key = lineKey(text);
  const fileEnd = fields[0].start + (key?.file.length ?? 0);
  const rest = fields.filter(({ start }) => start > fileEnd);
  const length = headerLength(rest);
  const [tree, terminal, annotator, ...names] = rest.slice(0, length);
  const frameFile =
    names.length > 2 || (names.length === 2 && !isInflection(names[1].text)) ? names.shift() : undefined;
  // Where a field is missing, the inflection would pass for the roleset.
  if (!key || length < 4 || isInflection(names[0].text)) {
    const message = "A line starts with a path, a tree number, a terminal number, an annotator and a roleset.";
    report(problems, "annotation-syntax", grid.rowRange(0), message);
    return { header: undefined, items: [], problems };
  }
  const file = { start: fields[0].start, end: fileEnd, text: key.file };
  const header = {
    ...key,
    text,
    fields: { file, tree, terminal, annotator, frameFile, roleset: names[0], inflection: names.at(1) },
  };
  return { header, items: rest.slice(length).flatMap((field) => readItem(field, problems) ?? []), problems };
}

function isInflection(text: string): boolean {
  return /^(?:-+|[-igpv][-fpn][-pob][-3][-ap])$/.test(text);
}

/** How many fields from the tree number on belong to the header. It ends with the inflection, or before a pointer. */
function headerLength(fields: readonly Field[]): number {
  let length = Math.min(3, fields.length);
  while (length < Math.min(6, fields.length) && !/^\d+:/.test(fields[length].text)) {
    if (isInflection(fields[length++].text) && length > 4) break;
  }
  return length;
}

function readItem({ text, start, end }: Field, problems: AnnotationProblem[]): PointerItem | undefined {
  const dash = text.indexOf("-");
  const pointer = dash > 0 && /^[^()*]+$/.test(text.slice(dash + 1)) ? parsePointer(text.slice(0, dash)) : undefined;
  if (!pointer) {
    report(problems, "annotation-syntax", { start, end }, `${quote(text)} is not a pointer such as 0:1-ARG0.`);
    return undefined;
  }
  let at = start;
  const pieces = text
    .slice(0, dash)
    .split(/[*,;]/)
    .map((piece) => {
      at += piece.length + 1;
      return { start: at - piece.length - 1, end: at - 1 };
    });
  const label = { start: start + dash + 1, end };
  return { label: text.slice(dash + 1), pointer, source: { start, end, label, pieces } };
}

export function isRel({ label }: PointerItem): boolean {
  return label.toLowerCase() === "rel";
}

export function isLink({ label }: PointerItem): boolean {
  return label.startsWith("LINK-");
}
