// Findings as they are reported: in a file, at a line and column.
import type { RuleCode, Severity } from "./rules";

/** Lines and columns count from 1, columns in UTF-16 units. The end is just past the last character. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Report extends Location {
  readonly severity: Severity;
  readonly code: RuleCode;
  readonly message: string;
  readonly related: readonly (Location & { readonly message: string })[];
  /** Whether a certain fix exists. */
  readonly fixable: boolean;
  /** Tells the fault from others of its file and code by its content, so that it stays the same when lines move. */
  readonly fingerprint: string;
}
