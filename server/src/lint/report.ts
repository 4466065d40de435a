// Findings as they are reported: in a file, at a line and column.
import { plural } from "../propbank/source";
import { type RuleCode, SEVERITIES, type Severity } from "./rules";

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

/** Such as "1 error, 2 warnings in 14 files, besides 3 in the baseline." */
export function describeTotals(severities: readonly Severity[], files: number, excused: number): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = severities.filter((own) => own === severity);
    return length === 0 ? [] : plural(length, severity === "info" ? "notice" : severity);
  });
  const known = excused > 0 ? `, besides ${excused} in the baseline` : "";
  return `${counts.join(", ") || "No problems"} in ${plural(files, "file")}${known}.`;
}
