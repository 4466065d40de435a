// Prints lint's reports as text, JSON or SARIF.
import path from "node:path";
import { pathToFileURL } from "node:url";
import picocolors from "picocolors";
import { version } from "../../../package.json";
import { describeTotals, type Report } from "../lint/report";
import { formatSarif } from "../lint/sarif";
import { escapeTerminal } from "../render/escape";
import { isInside } from "../workspace/files";
import { placeText } from "../workspace/place";
import { usesColour } from "./output";

const COLOURS = { error: "red", warning: "yellow", info: "blue", hint: "dim" } as const;

/** Lines that editors and terminals turn into links. */
export function textOf(reports: readonly Report[]): string {
  const colours = picocolors.createColors(usesColour());
  const lines = reports.flatMap((report) => {
    const severity = colours[COLOURS[report.severity]](report.severity);
    const code = colours.dim(`[${report.code}]`);
    return [
      `${colours.bold(escapeTerminal(placeText(report)))}: ${severity}: ${escapeTerminal(report.message)} ${code}\n`,
      ...report.related.map((other) => `  ${colours.dim(escapeTerminal(`${placeText(other)}: ${other.message}`))}\n`),
    ];
  });
  return lines.join("");
}

/** JSON escapes only some of the control characters that a terminal obeys. */
function safeJson(json: string): string {
  return json.replace(/[\x7f-\x9f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
}

export function jsonOf(reports: readonly Report[]): string {
  const objects = reports.map(({ file, line, column, severity, code, message }) =>
    JSON.stringify({ file, line, column, severity, code, message }),
  );
  return objects.length === 0 ? "[]\n" : safeJson(`[\n${objects.join(",\n")}\n]\n`);
}

export function sarifOf(reports: readonly Report[]): string {
  const uriOf = (file: string): string =>
    isInside(".", file)
      ? path.relative(".", file).split(path.sep).map(encodeURIComponent).join("/")
      : pathToFileURL(file).href;
  return safeJson(formatSarif(reports, version, uriOf));
}

export function summaryOf(reports: readonly Report[], files: number, excused: number): string {
  const fixable = reports.filter((report) => report.fixable).length;
  const severities = reports.map(({ severity }) => severity);
  return describeTotals(severities, files, excused) + (fixable > 0 ? ` --fix mends ${fixable}; --diff shows how.` : "");
}
