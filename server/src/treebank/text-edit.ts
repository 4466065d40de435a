// Replacements of parts of a text.
import type { TextRange } from "./problem";

export interface TextEdit extends TextRange {
  readonly text: string;
}

/** The edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let at = 0;
  const parts = edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((edit) => {
      const part = text.slice(at, edit.start) + edit.text;
      at = edit.end;
      return part;
    });
  return parts.join("") + text.slice(at);
}

export function shiftEdits(edits: readonly TextEdit[], offset: number): TextEdit[] {
  return edits.map(({ start, end, text }) => ({ start: start + offset, end: end + offset, text }));
}

/** An edit for the changed middle of each line of two texts that have as many lines. */
export function lineEdits(before: string, after: string): TextEdit[] {
  const edits: TextEdit[] = [];
  const lines = after.split("\n");
  let offset = 0;
  for (const [at, old] of before.split("\n").entries()) {
    const line = lines[at];
    if (old !== line) {
      const shorter = Math.min(old.length, line.length);
      let head = 0;
      while (head < shorter && old[head] === line[head]) head++;
      if (/[\uDC00-\uDFFF]/.test(old.charAt(head))) head--;
      let tail = 0;
      while (tail < shorter - head && old.at(-1 - tail) === line.at(-1 - tail)) tail++;
      if (/[\uDC00-\uDFFF]/.test(old.charAt(old.length - tail))) tail--;
      edits.push({ start: offset + head, end: offset + old.length - tail, text: line.slice(head, line.length - tail) });
    }
    offset += old.length + 1;
  }
  return edits;
}
