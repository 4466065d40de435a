// `rolecall search`: finds the nodes that match a Tregex pattern.
import { type Command, Option } from "commander";
import picocolors from "picocolors";
import { PatternError } from "../../query/pattern";
import { Query } from "../../query/query";
import { escapeTerminal } from "../../render/escape";
import type { TextRange } from "../../treebank/problem";
import { placeText } from "../../workspace/place";
import { type SearchHit, searchPaths } from "../../workspace/search";
import { encodingOption } from "../options";
import { EXIT, print, printMessage, usesColour } from "../output";

const colours = picocolors.createColors(usesColour());

const FORMATS = {
  text: (hit: SearchHit): string => {
    const match = colours.bold(colours.red(`[[${escapeTerminal(hit.match)}]]`));
    const place = colours.cyan(escapeTerminal(placeText(hit)));
    return `${place}: ${escapeTerminal(hit.before)}${match}${escapeTerminal(hit.after)}`;
  },
  tree: (hit: SearchHit): string => escapeTerminal(hit.subtree ?? ""),
  // JSON leaves DEL and the C1 controls as they are, and a terminal obeys those.
  jsonl: (hit: SearchHit): string =>
    JSON.stringify(hit).replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`),
};

interface Options {
  readonly count?: boolean;
  readonly format: keyof typeof FORMATS;
  readonly encoding?: string;
}

const EXAMPLES = `
Examples:
  rolecall search '@NP < (@PP <# (IN < of))' corpus/
  rolecall search '@PP %role(ARG2, give.01)' corpus/ --count
  rolecall search '-NONE- < /^\\*T\\*/' corpus/`;

/** How much of a long pattern is shown on either side of a fault. */
const CONTEXT = 50;

export function register(program: Command): void {
  program
    .command("search")
    .description("find the nodes that match a Tregex pattern, with conditions on roles")
    .argument("<pattern>", "a Tregex pattern")
    .argument("<paths...>", "tree files or folders; - is standard input")
    .addOption(new Option("--count", "print only the number of matching nodes").conflicts("format"))
    .addOption(
      new Option("--format <format>", "each match in its sentence, as a subtree, or as JSON")
        .choices(Object.keys(FORMATS))
        .default("text"),
    )
    .addOption(encodingOption())
    .addHelpText("after", EXAMPLES)
    // A pattern may start with a hyphen, as -NONE- does, so unknown options are told from patterns here.
    .allowUnknownOption()
    .action((pattern: string, paths: string[], options: Options, command: Command) => {
      const unknown = /^-(?:[A-Za-z]|-[a-z]\S*)$/.test(pattern) ? pattern : paths.find((path) => /^-./.test(path));
      if (unknown) command.error(`error: unknown option '${escapeTerminal(unknown)}'`);
      return search(pattern, paths, options);
    });
}

async function search(pattern: string, paths: string[], { count, format, encoding }: Options): Promise<void> {
  const query = compile(pattern);
  if (!query) return;
  let total = 0;
  for await (const batch of searchPaths(query, paths, {
    encoding,
    countOnly: count,
    withSubtrees: format !== "text",
  })) {
    total += batch.count;
    if (batch.hits.length > 0) await print(`${batch.hits.map(FORMATS[format]).join("\n")}\n`);
    for (const problem of batch.problems) printMessage(problem);
    if (batch.problems.length > 0) process.exitCode = EXIT.badInput;
  }
  if (count) await print(`${total}\n`);
}

function compile(pattern: string): Query | undefined {
  try {
    const query = new Query(pattern);
    for (const warning of query.warnings) pointAt(pattern, warning, `warning: ${warning.message}`);
    return query;
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    pointAt(pattern, error.range, error.message);
    process.exitCode = EXIT.usage;
    return undefined;
  }
}

function pointAt(pattern: string, { start, end }: TextRange, message: string): void {
  const shown = (from: number, to: number): string => escapeTerminal(pattern.slice(from, to).replace(/\s/g, " "));
  const before = start > CONTEXT ? `…${shown(start - CONTEXT, start)}` : shown(0, start);
  const fault = shown(start, Math.min(end, start + CONTEXT));
  const rest = shown(start, start + CONTEXT) + (pattern.length > start + CONTEXT ? "…" : "");
  const marks = " ".repeat([...before].length) + "^".repeat(Math.max(1, [...fault].length));
  printMessage(`rolecall: pattern, column ${start + 1}: ${message}\n  ${before}${rest}\n  ${marks}`);
}
