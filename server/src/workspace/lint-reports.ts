// Turns findings at offsets into reports at lines and columns.
import { createHash } from "node:crypto";
import type { FileFinding } from "../lint/file";
import type { Location, Report } from "../lint/report";
import { type RuleCode, type Severities, severityOf } from "../lint/rules";
import type { InputError, TextRange } from "../treebank/problem";
import { type Place, placeAfter } from "./place";
import { displayName } from "./read";

function fingerprintOf(identity: string): string {
  return createHash("sha256").update(identity.replace(/\s+/g, " ").trim()).digest("hex").slice(0, 16);
}

/** In the order of the text. It is scanned once, however many findings there are. */
export function reportsOf(file: string, text: string, findings: readonly FileFinding[]): Report[] {
  const ranges = findings.flatMap((finding) => [finding, ...finding.related]);
  const places = new Map<number, Place>();
  let place: Place = { file: displayName(file), line: 1, column: 1 };
  let at = 0;
  for (const offset of ranges.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b)) {
    place = placeAfter(place, text.slice(at, offset));
    places.set(offset, place);
    at = offset;
  }
  const locate = ({ start, end }: TextRange): Location => {
    const { line: endLine, column: endColumn } = places.get(end) as Place;
    return { ...(places.get(start) as Place), endLine, endColumn };
  };
  return findings
    .toSorted((a, b) => a.start - b.start)
    .map((finding) => ({
      ...locate(finding),
      severity: finding.severity,
      code: finding.code,
      message: finding.message,
      related: finding.related.map((related) => ({ ...locate(related), message: related.message })),
      fixable: finding.edits.length > 0,
      fingerprint: fingerprintOf(finding.identity),
    }));
}

/** The report of a problem that comes with its place, unless its rule is off. */
export function reportAt(
  { file, line, column }: Place,
  code: RuleCode,
  message: string,
  severities: Severities,
): Report[] {
  const severity = severityOf(code, severities);
  if (severity === "off") return [];
  const location = { file, line, column, endLine: line, endColumn: column };
  // Numbers in such a message are lines and columns.
  const fingerprint = fingerprintOf(message.replaceAll(file, "").replace(/\d+/g, ""));
  return [{ ...location, severity, code, message, related: [], fixable: false, fingerprint }];
}

export function reportUnreadable(file: string, { message }: InputError, severities: Severities): Report[] {
  const name = displayName(file);
  const placed = /^(.*?):(\d+): (.*)/s.exec(message);
  const place = { file: name, line: Number(placed?.[2] ?? 1), column: 1 };
  return reportAt(place, "unreadable-file", placed?.[3] ?? message, severities);
}
