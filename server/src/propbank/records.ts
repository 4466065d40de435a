// Cuts an annotation file into records (column blocks, or lines) without parsing them.
import { lineEnd, skipSpace } from "../treebank/characters";
import type { Segment } from "../treebank/segment";
import type { SegmentText } from "../treebank/treebank";
import { isComment } from "./grid";

/** The formats that can be a tree file's companion, and be edited in place. */
export type AnnotationFormat = "props" | "prop" | "conll";
export type Format = AnnotationFormat | "jsonl";

/** The start of the line after the one that holds `at`, past any blank lines. */
function nextFilledLine(text: string, at: number): number {
  const first = skipSpace(text, lineEnd(text, at));
  return first >= text.length ? text.length : text.lastIndexOf("\n", first) + 1;
}

/**
 * The record that starts at `start`, which is 0 or the end of another: a block or a line, with the comments before it
 * and the blank lines after it. Records are `Segment`s as trees are, so the same code can recut both after an edit.
 * `hasTree` is false only for a last record of comments or space. In column files the nth record is the nth tree's.
 */
export function nextRecord(format: Format, text: string, start: number): Segment {
  let at = skipSpace(text, start);
  while (at < text.length && isComment(text, at)) at = skipSpace(text, lineEnd(text, at));
  if (at >= text.length) return { start, end: text.length, hasTree: false, reach: text.length + 1 };
  if (format === "props" || format === "conll") at = lastRow(text, at);
  const end = nextFilledLine(text, at);
  return { start, end, hasTree: true, reach: lineEnd(text, end) + 1 };
}

/** The end of the block's last line. */
function lastRow(text: string, from: number): number {
  for (let end = lineEnd(text, from); ; ) {
    const first = skipSpace(text, end);
    const next = lineEnd(text, end + 1);
    if (first >= next || (isComment(text, first) && /^#(begin|end) /.test(text.slice(first, next)))) return end;
    end = next;
  }
}

export function* records(format: Format, text: string): Generator<Segment> {
  for (let start = 0; start < text.length; ) {
    const record = nextRecord(format, text, start);
    yield record;
    start = record.end;
  }
}

/** Cuts a text that arrives in pieces exactly as `records` cuts the whole, giving the records as they complete. */
export async function* streamRecords(format: Format, pieces: AsyncIterable<string>): AsyncGenerator<SegmentText[]> {
  let text = "";
  let retryLength = 0;
  const textOf = ({ start, end, hasTree }: Segment): SegmentText => ({ text: text.slice(start, end), hasTree });
  for await (const piece of pieces) {
    text += piece;
    if (text.length < retryLength) continue;
    const complete = [...records(format, text)].filter(({ reach }) => reach <= text.length);
    if (complete.length > 0) yield complete.map(textOf);
    text = text.slice(complete.at(-1)?.end ?? 0);
    retryLength = 2 * text.length;
  }
  yield Array.from(records(format, text), textOf);
}

/** The format that a file's name tells, `.gz` aside. */
export function formatOfName(name: string): Format | undefined {
  const plain = name.toLowerCase().replace(/\.gz$/, "");
  if (/\.(?:\w+_)?(?:conll|skel)$/.test(plain)) return "conll";
  if (/\.(?:\w+_)?prop$|(?:^|[/\\])prop\.txt$/.test(plain)) return "prop";
  return plain.endsWith(".props") ? "props" : plain.endsWith(".jsonl") ? "jsonl" : undefined;
}

/** The format that the start of a text has, or undefined when it is no annotation, or is empty. */
export function formatOfText(text: string): Format | undefined {
  const line = /^[^\S\n]*([^\s#].*)/m.exec(text.slice(0, 10_000))?.[1].trim() ?? "";
  if (line.startsWith("{")) return "jsonl";
  if (/\s\d+\s+\d+\s.*\s\d+:\d+\S*-\w/.test(line)) return "prop";
  if (/^\S+\s+\d+\s+\d+\s+\S+\s+\S+\s+\S*\*/.test(line)) return "conll";
  return /^[^\s()<]+(?:\s+(?:\([^\s*]+)?\*\S*)*$/.test(line) ? "props" : undefined;
}
