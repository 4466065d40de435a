// Makes the pages under docs/lint from the rule table: `npx tsx scripts/lint-pages.ts`.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { RULE_CODES, RULES, type RuleCode, rulePage } from "../server/src/lint/rules";

const FOLDER = "docs/lint";
const NOTE = "<!-- Made from server/src/lint/rules.ts by scripts/lint-pages.ts. -->";

function pageOf(code: RuleCode): string {
  const { summary, severity, explanation, example, fix } = RULES[code];
  const files = Object.entries(example).map(([name, text]) => `\`${name}\`\n\n\`\`\`\n${text}\n\`\`\``);
  const parts = [
    NOTE,
    `# ${code}`,
    `${summary}. Default severity: **${severity}**.`,
    explanation,
    ...(files.length > 0 ? ["## Example", ...files] : []),
    ...(fix ? ["## Quick fix", fix] : []),
    "[All rules](README.md) · [Changing a severity](../lint.md#severities)",
  ];
  return `${parts.join("\n\n")}\n`;
}

/** Padded as the formatter pads it. */
export function tableOf(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((title, at) => Math.max(title.length, ...rows.map((row) => row[at].length)));
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`)
    .join("\n");
}

function index(): string {
  const rows = RULE_CODES.map((code) => {
    const { severity, summary, fix } = RULES[code];
    return [`[${code}](${code}.md)`, severity, summary, fix ? "yes" : ""];
  });
  const table = tableOf(["code", "default", "what is wrong", "quick fix"], rows);
  const notRules =
    "These are common in sound annotation, so no rule reports them: a predicate with no ARG0 or with no arguments, " +
    "an adjunct that occurs twice, and an argument that is only a null element.";
  return `${[NOTE, "# Lint rules", "[Lint](../lint.md) says how to run them.", table, notRules].join("\n\n")}\n`;
}

/** Each page's text, by its path from the project's root. */
export function lintPages(): Map<string, string> {
  return new Map([
    [`${FOLDER}/README.md`, index()],
    ...RULE_CODES.map((code) => [rulePage(code), pageOf(code)] as const),
  ]);
}

if (process.argv[1] === import.meta.filename) {
  const root = path.dirname(import.meta.dirname);
  rmSync(path.join(root, FOLDER), { recursive: true, force: true });
  mkdirSync(path.join(root, FOLDER), { recursive: true });
  for (const [file, text] of lintPages()) writeFileSync(path.join(root, file), text);
}
