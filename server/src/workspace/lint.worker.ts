// The thread that lints a workspace. It posts `LintMessage`s to lint-thread.ts.
import path from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { describeTotals, type Report } from "../lint/report";
import { SEVERITIES, type Severity } from "../lint/rules";
import { formatOfName } from "../propbank/records";
import type { LintSummary } from "../protocol/health";
import { InputError } from "../treebank/problem";
import { Companions } from "./companions";
import { hasTreeExtension, isInside, kindOfFile } from "./files";
import { type LintedFile, lintPaths } from "./lint";
import { readBaseline } from "./lint-baseline";
import type { LintOptions, LintProgress } from "./lint-settings";
import type { FileProblems, LintMessage, WorkspaceLint } from "./lint-thread";
import { filesOf } from "./scope";

const job: WorkspaceLint = workerData;

function post(message: LintMessage): void {
  parentPort?.postMessage(message);
}

function progressOf(total: number): LintProgress {
  let [done, told] = [0, 0];
  return {
    advance(amount): void {
      done += amount / total;
      if (done < told + 0.01) return;
      told = done;
      post({ kind: "progress", share: done });
    },
  };
}

/** A pointer file that serves many tree files is checked whole or not at all, since its problems are replaced whole. */
async function withSharedFiles(files: readonly string[]): Promise<string[]> {
  const finder = new Companions();
  const companions = await Promise.all(files.filter(hasTreeExtension).map((file) => finder.of(file)));
  return [...files, ...companions.flat().flatMap(({ file, paths }) => (paths ? file : []))];
}

function problemsOf({ file, source }: LintedFile, reports: readonly Report[]): FileProblems {
  const rank = ({ severity }: Report): number => SEVERITIES.indexOf(severity);
  const shown = reports.toSorted((a, b) => rank(a) - rank(b)).slice(0, job.limit);
  const lines = shown.length > 0 && formatOfName(file) === "prop" ? source?.text.split("\n") : undefined;
  const placed = shown.map((report) => ({ ...report, record: lines?.[report.line - 1] }));
  return { file: path.resolve(file), reports: placed, hidden: reports.length - shown.length };
}

async function lintWorkspace(): Promise<LintSummary> {
  const baselines = await Promise.all(job.baselines.map(readBaseline));
  const included = new Set(await filesOf(job));
  // Companions and frames are read wherever they are.
  const isExcluded = (file: string): boolean =>
    !included.has(file) && job.folders.some((folder) => isInside(folder.path, file));
  const paths: string[] = [];
  for (const file of job.only ? await withSharedFiles(job.only.filter((own) => included.has(own))) : included) {
    const kind = await kindOfFile(file);
    if (kind && kind !== "jsonl") paths.push(file);
  }
  const options: LintOptions = {
    fallbacks: job.fallbacks,
    isUntrusted: job.isUntrusted,
    onStart: progressOf,
    ...(job.usesModel && { loadLabeller: async (directory) => (await import("./model")).loadLabeller(directory) }),
  };
  const severities: Severity[] = [];
  let [files, excused] = [0, 0];
  for await (const linted of lintPaths(paths, options)) {
    if (isExcluded(path.resolve(linted.file))) continue;
    const fresh = linted.reports.filter((report) => !baselines.some((isKnown) => isKnown(report)));
    files++;
    excused += linted.reports.length - fresh.length;
    for (const { severity } of fresh) severities.push(severity);
    if (fresh.length > 0 || job.only) post({ kind: "file", problems: problemsOf(linted, fresh) });
  }
  return { message: describeTotals(severities, files, excused), problems: severities.length };
}

try {
  post({ kind: "done", summary: await lintWorkspace() });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post({ kind: "refused", message: error.message });
}
