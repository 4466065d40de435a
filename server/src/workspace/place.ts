// Places in files, as messages name them.

/** Counted from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export function countLineBreaks(text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The place of an offset in a text that starts at `start`. */
export function placeAfter(start: Place, text: string, offset = text.length): Place {
  const breaks = countLineBreaks(text, offset);
  const column = breaks === 0 ? start.column + offset : offset - text.lastIndexOf("\n", offset - 1);
  return { file: start.file, line: start.line + breaks, column };
}

export function placeOf(file: string, text: string, offset: number): Place {
  return placeAfter({ file, line: 1, column: 1 }, text, offset);
}

export function placeText({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}
