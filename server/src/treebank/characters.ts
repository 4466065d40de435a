// The character classes of bracketed text.

export const NEWLINE = 10;
export const OPEN = 40;
export const CLOSE = 41;
export const BACKSLASH = 92;
export const NO_BREAK_SPACE = 0xa0;

/** White space, with the no-break and ideographic spaces and the byte-order mark. */
export function isSpace(code: number): boolean {
  return code <= 32 || (code >= NO_BREAK_SPACE && /\s/.test(String.fromCharCode(code)));
}

export function skipSpace(text: string, from: number): number {
  let at = from;
  while (at < text.length && isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** The end of the run of characters that are neither space nor brackets. */
export function atomEnd(text: string, from: number): number {
  let at = from;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === OPEN || code === CLOSE || isSpace(code)) break;
  }
  return at;
}

/** The offset of the next line break, or the end of the text. */
export function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}
