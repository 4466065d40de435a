// Finds the rows and cells of a column block, without giving them a meaning.
import { isSpace, lineEnd, NEWLINE } from "../treebank/characters";
import type { TextRange } from "../treebank/problem";

const HASH = 35;
const STAR = 42;
/** The word "#" can be a predicate, and its row then has role cells. */
const ROW_OF_HASH = /#[^\S\n]+\(?[\w-]*\*/y;

/** Whether the line whose first visible character is at `at` is a comment, such as `#begin document`. */
export function isComment(text: string, at: number): boolean {
  if (text.charCodeAt(at) !== HASH) return false;
  ROW_OF_HASH.lastIndex = at;
  return !ROW_OF_HASH.test(text);
}

/** The start of the line that holds `at`, past a byte-order mark. */
export function lineStart(text: string, at: number): number {
  const start = at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
  return text[start] === "\uFEFF" ? start + 1 : start;
}

export class Grid {
  /** Each cell's start and end. */
  private readonly offsets: number[] = [];
  /** Where each row begins in `offsets`, and then their length. */
  private readonly rowOffsets: number[] = [0];

  constructor(readonly text: string) {
    const { offsets, rowOffsets } = this;
    let inRow = false;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      if (isSpace(code)) {
        if (code === NEWLINE && inRow) {
          rowOffsets.push(offsets.length);
          inRow = false;
        }
        at++;
      } else if (!inRow && isComment(text, at)) {
        at = lineEnd(text, at);
      } else {
        offsets.push(at++);
        while (at < text.length && !isSpace(text.charCodeAt(at))) at++;
        offsets.push(at);
        inRow = true;
      }
    }
    if (inRow) rowOffsets.push(offsets.length);
  }

  get rows(): number {
    return this.rowOffsets.length - 1;
  }

  width(row: number): number {
    return (this.rowOffsets[row + 1] - this.rowOffsets[row]) >> 1;
  }

  /** For a cell that the row lacks, the empty range at the row's end. */
  range(row: number, column: number): TextRange {
    const at = this.rowOffsets[row] + 2 * column;
    if (at < this.rowOffsets[row + 1]) return { start: this.offsets[at], end: this.offsets[at + 1] };
    const { end } = this.rowRange(row);
    return { start: end, end };
  }

  /** From the row's first cell to its last. */
  rowRange(row: number): TextRange {
    return { start: this.offsets[this.rowOffsets[row]], end: this.offsets[this.rowOffsets[row + 1] - 1] };
  }

  /** How far into its line the cell starts. A byte-order mark takes no room. */
  indent(row: number, column: number): number {
    const { start } = this.range(row, column);
    return start - lineStart(this.text, start);
  }

  /** Empty for a cell that the row lacks. */
  cell(row: number, column: number): string {
    const at = this.rowOffsets[row] + 2 * column;
    return at < this.rowOffsets[row + 1] ? this.text.slice(this.offsets[at], this.offsets[at + 1]) : "";
  }

  /** Whether the cell is a bare `*` or absent, as most are. */
  isBlank(row: number, column: number): boolean {
    const at = this.rowOffsets[row] + 2 * column;
    if (at >= this.rowOffsets[row + 1]) return true;
    return this.offsets[at + 1] === this.offsets[at] + 1 && this.text.charCodeAt(this.offsets[at]) === STAR;
  }
}
