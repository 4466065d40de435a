// Cuts a treebank into one segment per tree without parsing it, so that unbalanced brackets damage one tree only.
import { atomEnd, BACKSLASH, CLOSE, isSpace, lineEnd, NEWLINE, OPEN, skipSpace } from "./characters";
import { isRootLabel } from "./label";
import { MAX_DEPTH } from "./limits";
import type { TextRange } from "./problem";

/** A tree with the comments before it and the space after it. Segments follow each other without gaps. */
export interface Segment extends TextRange {
  /** False only for a last segment of comments or space. */
  readonly hasTree: boolean;
  /** The cut depends on no text from this offset on. It is past the text's end when more text could move the cut. */
  readonly reach: number;
}

/** How far to look for the bracket that closes a tree whose lines are not indented. */
const LOOKAHEAD = 50_000;

/**
 * Comments, banners, SGML lines, and the scores that parsers print between trees. A comment must end before a line opens
 * another, or each one that is left open would be searched to the end of the file.
 */
const ASIDE = /\/~?\*(?:(?!\n\/~?\*)[\s\S])*?\*~?\/|(?:\*x\*|[<#]|;;|%)[^\n]*|-?\d[-+.\deE\t ]*(?=\r?\n|$)/y;
/** An SGML tag with a tree after it on the same line. */
const TAG_BEFORE_TREE = /<[^<>\n]*>(?=[ \t]*\([ \t]*\()/y;

/** Where the tree begins, past any asides and any lines without brackets, which go to `onStray`. */
export function skipPreamble(text: string, from: number, onStray?: (range: TextRange) => void): number {
  let at = skipSpace(text, from);
  while (at < text.length && text.charCodeAt(at) !== OPEN) {
    let end = matchEnd(TAG_BEFORE_TREE, text, at) ?? matchEnd(ASIDE, text, at);
    if (end === undefined) {
      const line = text.slice(at, lineEnd(text, at)).trimEnd();
      if (line.includes("(")) break;
      end = at + line.length;
      onStray?.({ start: at, end });
    }
    at = skipSpace(text, end);
  }
  return at;
}

function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** The segment that starts at `start`, which is 0 or the end of another. */
export function nextSegment(text: string, start: number): Segment {
  const open = skipPreamble(text, start);
  if (open >= text.length) return { start, end: text.length, hasTree: false, reach: text.length + 1 };
  const scanner = new TreeScanner(text, start, open);
  const end = scanner.findEnd();
  // A comment whose end is not in sight may yet turn out to hold this tree.
  const inComment = /\/~?\*(?![\s\S]*?\*~?\/)/.test(text.slice(start, open + 3));
  return { start, end, hasTree: true, reach: inComment ? text.length + 1 : scanner.reach };
}

export function* segments(text: string): Generator<Segment> {
  for (let start = 0; start < text.length; ) {
    const segment = nextSegment(text, start);
    yield segment;
    start = segment.end;
  }
}

class TreeScanner {
  reach = 0;
  private readonly rootLabel: string;
  private readonly margin: number;
  /** Brackets at the margin before this offset are known to be inside the tree. */
  private closesAt = -1;
  private indented = false;

  constructor(
    private readonly text: string,
    start: number,
    private readonly open: number,
  ) {
    this.rootLabel = text.charCodeAt(open) === OPEN ? this.labelAt(open) : "";
    let lineStart = open;
    while (lineStart > start && text.charCodeAt(lineStart - 1) !== NEWLINE) lineStart--;
    this.margin = open - lineStart;
  }

  findEnd(): number {
    const { text } = this;
    // A tree that has lost its first bracket is still one tree.
    let depth = text.charCodeAt(this.open) === OPEN ? 0 : 1;
    for (let at = this.open; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === OPEN) {
        if (text.charCodeAt(at - 1) === BACKSLASH) continue;
        if (depth <= 0 && at > this.open && this.startsTreeAfterClose(at)) return at;
        depth++;
      } else if (code === CLOSE) depth--;
      else if (code === NEWLINE) {
        let lineStart = at + 1;
        let next = lineStart;
        for (; next < text.length && isSpace(text.charCodeAt(next)); next++) {
          if (text.charCodeAt(next) === NEWLINE) lineStart = next + 1;
        }
        if (next >= text.length) break;
        if (this.endsBefore(next, next - lineStart, lineStart > at + 1, depth)) {
          this.see(lineEnd(text, next));
          return lineStart;
        }
        at = next - 1;
      }
    }
    this.see(text.length);
    return text.length;
  }

  /** Whether the line whose first character is at `at` is no longer part of the tree. */
  private endsBefore(at: number, column: number, afterBlank: boolean, depth: number): boolean {
    const code = this.text.charCodeAt(at);
    if (depth <= 0) {
      if (code === CLOSE) return false;
      // One column of slack, for a next tree that has lost the first bracket of "( (S".
      return afterBlank || column <= this.margin + 1 || code !== OPEN || this.startsTreeAfterClose(at);
    }
    if (at < this.closesAt) return false;
    if (column > this.margin) {
      this.indented = true;
      return false;
    }
    if (code !== OPEN) return code !== CLOSE && (afterBlank || !this.closesAhead(at, depth));
    return afterBlank || isRootLabel(this.labelAt(at)) || this.isSiblingLine(at) || !this.closesAhead(at, depth);
  }

  /** Whether a line at the margin opens as this tree did, in a layout where only trees start there. */
  private isSiblingLine(at: number): boolean {
    if (this.labelAt(at) !== this.rootLabel) return false;
    return this.indented || this.text.slice(this.open, lineEnd(this.text, this.open)).includes(")");
  }

  /** After the brackets have balanced: is this bracket another tree, or the rest of one that closed too early? */
  private startsTreeAfterClose(at: number): boolean {
    const label = this.labelAt(at);
    if (isRootLabel(label)) return true;
    if (isRootLabel(this.rootLabel) || at < this.closesAt) return false;
    return label === this.rootLabel || !this.closesAhead(at, 1, true);
  }

  /** Whether `depth` open brackets all close before anything that surely starts another tree. */
  private closesAhead(from: number, openBrackets: number, stopAtMargin = false): boolean {
    const { text } = this;
    const limit = Math.min(text.length, from + LOOKAHEAD);
    let depth = openBrackets;
    let at = from;
    for (; at < limit && depth > 0 && depth <= MAX_DEPTH; at++) {
      const code = text.charCodeAt(at);
      if (code === CLOSE) depth--;
      if (code !== OPEN || text.charCodeAt(at - 1) === BACKSLASH) continue;
      if (text.charCodeAt(at - 1) === NEWLINE && (stopAtMargin || this.surelyStartsTree(at))) break;
      depth++;
    }
    this.see(at);
    if (depth === 0) this.closesAt = at;
    return depth === 0;
  }

  private surelyStartsTree(at: number): boolean {
    return isRootLabel(this.labelAt(at)) || /\n\r?\n$/.test(this.text.slice(Math.max(0, at - 3), at));
  }

  private labelAt(open: number): string {
    const start = skipSpace(this.text, open + 1);
    const end = atomEnd(this.text, start);
    this.see(end);
    return this.text.slice(start, end);
  }

  private see(offset: number): void {
    this.reach = Math.max(this.reach, offset + 1);
  }
}
