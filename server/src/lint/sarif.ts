// Writes reports as SARIF 2.1.0, which code hosts show beside the lines of a pull request.
import type { Location, Report } from "./report";
import { RULE_CODES, RULES, type Severity } from "./rules";

const LEVELS: Readonly<Record<Severity, string>> = { error: "error", warning: "warning", info: "note", hint: "note" };

/** In a SARIF message, square brackets make a link and braces a placeholder. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

/** `uriOf` gives a file's URI reference: relative to the repository's root, for a code host to find it. */
export function formatSarif(reports: readonly Report[], version: string, uriOf: (file: string) => string): string {
  const physical = ({ file, line, column, endLine, endColumn }: Location): object => ({
    artifactLocation: { uri: uriOf(file) },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  });
  const rules = RULE_CODES.map((id) => {
    const { summary, explanation, severity } = RULES[id];
    return {
      id,
      shortDescription: { text: summary },
      fullDescription: { text: explanation },
      help: { text: explanation, markdown: explanation },
      defaultConfiguration: { level: LEVELS[severity] },
    };
  });
  const results = reports.map((report) => ({
    ruleId: report.code,
    ruleIndex: RULE_CODES.indexOf(report.code),
    level: LEVELS[report.severity],
    message: messageOf(report.message),
    locations: [{ physicalLocation: physical(report) }],
    relatedLocations: report.related.map((related, id) => ({
      id,
      physicalLocation: physical(related),
      message: messageOf(related.message),
    })),
    partialFingerprints: { "content/v1": report.fingerprint },
  }));
  const run = { tool: { driver: { name: "Rolecall", version, rules } }, columnKind: "utf16CodeUnits", results };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] })}\n`;
}
