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
