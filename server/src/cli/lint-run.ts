// Carries out `rolecall lint`: a check, a repair or its preview, or a new baseline.
import type { Report } from "../lint/report";
import { isAtLeast, type Severity } from "../lint/rules";
import { plural } from "../propbank/source";
import { InputError } from "../treebank/problem";
import { createDecoder } from "../workspace/encoding";
import { type LintedFile, lintPaths } from "../workspace/lint";
import { fromBaseline, readBaseline } from "../workspace/lint-baseline";
import type { LintOptions } from "../workspace/lint-settings";
import { jsonOf, sarifOf, summaryOf, textOf } from "./lint-output";
import { EXIT, print, printMessage, writeOutput } from "./output";
import { NO_PROGRESS, startProgress } from "./progress";

export interface LintArguments {
  readonly format: "text" | "json" | "sarif";
  readonly frames?: string;
  readonly encoding?: string;
  /** False for `--no-model`. */
  readonly model?: string | false;
  readonly severity?: Severity;
  readonly failOn: Severity;
  readonly fix?: boolean;
  readonly diff?: boolean;
  readonly baseline?: string;
  readonly writeBaseline?: string;
  readonly force?: boolean;
}

export async function runLint(paths: readonly string[], args: LintArguments): Promise<void> {
  // A mistyped encoding would otherwise be reported once for each file.
  if (args.encoding !== undefined) await createDecoder({ name: args.encoding, bom: false }, false);
  const isKnown = args.baseline === undefined ? undefined : await readBaseline(args.baseline);
  if (args.diff) return fix(paths, args);
  if (args.writeBaseline !== undefined)
    await (await import("../workspace/write")).checkWritable(args.writeBaseline, args.force);
  if (args.fix) await fix(paths, args);
  if (args.writeBaseline !== undefined) return writeBaseline(args.writeBaseline, paths, args);
  const reports: Report[] = [];
  let [files, excused] = [0, 0];
  for await (const linted of lint(paths, args)) {
    const fresh = linted.reports.filter((report) => !isKnown?.(report));
    files++;
    excused += linted.reports.length - fresh.length;
    for (const report of fresh) reports.push(report);
    // Before printing, since a reader such as `head` can end the process there.
    if (fresh.some(({ severity }) => isAtLeast(severity, args.failOn))) process.exitCode = EXIT.badInput;
    if (args.format !== "text" || fresh.length === 0) continue;
    // Results and the progress bar may share a terminal.
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    await print(textOf(fresh));
  }
  if (args.format !== "text") await print(args.format === "json" ? jsonOf(reports) : sarifOf(reports));
  if (files === 0) throw new InputError(`There are no trees, annotation or frames in ${paths.join(", ")}.`);
  if (args.format === "text") printMessage(summaryOf(reports, files, excused));
}

async function* lint(paths: readonly string[], args: LintArguments): AsyncGenerator<LintedFile> {
  let progress = NO_PROGRESS;
  const { frames, encoding, model, severity: minimum } = args;
  const options: LintOptions = {
    frames,
    encoding,
    minimum,
    ...(model !== false && {
      model,
      loadLabeller: async (directory) => (await import("../workspace/model")).loadLabeller(directory),
    }),
    async onStart(total) {
      progress = await startProgress("Checking", total);
      return progress;
    },
  };
  try {
    yield* lintPaths(paths, options);
  } finally {
    progress.stop();
  }
}

async function fix(paths: readonly string[], args: LintArguments): Promise<void> {
  const { applyFix, diffOf, fixOf } = await import("../workspace/lint-fix");
  let count = 0;
  // No guess of the model is ever applied, so the model need not run.
  for await (const linted of lint(paths, { ...args, model: false })) {
    const unreadable = args.diff ? linted.reports.find(({ code }) => code === "unreadable-file") : undefined;
    const found = fixOf(linted);
    try {
      if (unreadable) throw new InputError(`${unreadable.file}: ${unreadable.message}`);
      if (!found) continue;
      if (args.diff) await writeOutput(undefined, diffOf(found));
      else await applyFix(found);
      count += found.count;
      if (!args.diff) printMessage(`Fixed ${plural(found.count, "problem")} in ${found.file}.`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printMessage(`rolecall: ${error.message}`);
      process.exitCode = EXIT.badInput;
    }
  }
  if (args.diff) printMessage(`--fix would mend ${plural(count, "problem")}.`);
}

async function writeBaseline(file: string, paths: readonly string[], args: LintArguments): Promise<void> {
  const { formatBaseline } = await import("../lint/baseline");
  const faults: Report[] = [];
  for await (const { reports } of lint(paths, args)) {
    for (const report of reports) {
      // Such a file has not been checked, and a baseline must not hide that.
      if (report.code === "unreadable-file") {
        await print(textOf([report]));
        process.exitCode = EXIT.badInput;
      } else faults.push(fromBaseline(file, report));
    }
  }
  await writeOutput(file, formatBaseline(faults), { force: args.force });
  printMessage(`Listed ${plural(faults.length, "known problem")} in ${file}.`);
}
