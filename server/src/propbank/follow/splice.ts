// Replaces a run of a column file's blocks, keeping one blank line between blocks and the file's own line ends.
import type { TextEdit } from "../../treebank/text-edit";
import type { PlacedRecord } from "../annotation";

export function lineBreakOf(records: readonly PlacedRecord[]): string {
  return records[0]?.text.includes("\r\n") ? "\r\n" : "\n";
}

/** The block of a sentence without predicates. */
export function blankBlock(words: number, lineBreak: string): string {
  return `-${lineBreak}`.repeat(Math.max(1, words)) + lineBreak;
}

/** Puts `blocks` in the place of the records from `start` up to `end`. */
export function spliceBlocks(
  records: readonly PlacedRecord[],
  start: number,
  end: number,
  blocks: readonly string[],
): TextEdit {
  const lineBreak = lineBreakOf(records);
  const gapAfter = (block: string): string =>
    lineBreak.repeat(Math.max(0, 2 - (block.slice(block.trimEnd().length).split("\n").length - 1)));
  const last = records.at(-1);
  const offsetOf = (index: number): number => records[index]?.offset ?? (last ? last.offset + last.text.length : 0);
  const opening = last && start === records.length && blocks.length > 0 ? gapAfter(last.text) : "";
  const isLast = (at: number): boolean => end === records.length && at === blocks.length - 1;
  const text = opening + blocks.map((block, at) => (isLast(at) ? block : block + gapAfter(block))).join("");
  return { start: offsetOf(start), end: offsetOf(end), text };
}

/** The edit that turns `old`, which stands at `offset`, into `text`, without what they share at either end. */
export function narrowEdit(old: string, text: string, offset: number): TextEdit[] {
  if (old === text) return [];
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === text[head]) head++;
  // An editor cannot address the middle of a line break or of a surrogate pair.
  while (/[\r\ud800-\udbff]/.test(old[head - 1] ?? "")) head--;
  while (head + tail < shorter && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  while (tail > 0 && /[\r\ud800-\udbff]/.test(old[old.length - 1 - tail] ?? "")) tail--;
  return [{ start: offset + head, end: offset + old.length - tail, text: text.slice(head, text.length - tail) }];
}
