// Tables of figures, as `score` and `diff` print them.
import type { Figures } from "../propbank/score";

/** Two decimals, a tie going to the even digit as it does in C's printf, and so in srl-eval.pl. */
export function twoDecimals(value: number): string {
  // Only an odd number of eighths lies exactly halfway in binary.
  const isTie = Number.isInteger(value * 8) && !Number.isInteger(value * 4);
  return (isTie ? (2 * Math.round(value * 50)) / 100 : value).toFixed(2);
}

export function figureCells({ correct, excess, missed, precision, recall, f1 }: Figures): string[] {
  return [...[correct, excess, missed].map(String), ...[precision, recall, f1].map(twoDecimals)];
}

/** The first column to the left and the others to the right. An empty row is an empty line. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0));
  const line = (row: readonly string[]): string =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join("  ");
  return rows.map((row) => `${line(row).trimEnd()}\n`).join("");
}
