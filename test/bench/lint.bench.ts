// What lint reports on sound and on damaged corpora, and how long it takes.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Report } from "../../server/src/lint/report";
import { placeRecords } from "../../server/src/propbank/annotation";
import { readCorpus } from "../../server/src/workspace/corpus";
import { CLI, dataPath, medianTime, printTable, runProgram } from "./support";

const COPIES = 10;

function lint(...args: string[]): Report[] {
  return JSON.parse(runProgram(process.execPath, [CLI, "lint", "--format", "json", ...args], [0, 1]));
}

async function propositionsIn(corpus: string): Promise<number> {
  let count = 0;
  for await (const { propositions } of readCorpus([corpus])) count += propositions.length;
  return count;
}

/** The copies can be written to, as the corpora themselves may not be. */
function copy(from: string, to: string, names = /./): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from)) {
    if (names.test(name)) writeFileSync(path.join(to, name), readFileSync(path.join(from, name)));
  }
}

async function soundCorpora(): Promise<void> {
  const rows = [];
  for (const name of ["masc/train", "masc/dev", "ewt/dev.mrg"]) {
    const start = performance.now();
    const reports = lint(dataPath(name));
    const seconds = (performance.now() - start) / 1000;
    const propositions = await propositionsIn(dataPath(name));
    const count = (severity: string): number => reports.filter((report) => report.severity === severity).length;
    const transitions = reports.filter(({ code }) => code === "role-transition").length;
    const rate = ((1000 * count("warning")) / propositions).toFixed(1);
    rows.push([
      name,
      propositions,
      count("error"),
      count("warning"),
      transitions,
      rate,
      count("info"),
      seconds.toFixed(1),
    ]);
  }
  console.log("Every rule on. MASC has each proposition in two files, and a fault in both counts twice.\n");
  printTable(
    [
      "corpus",
      "propositions",
      "errors",
      "warnings",
      "of them role-transition",
      "warnings per 1,000",
      "notices",
      "seconds",
    ],
    rows,
  );
}

function drifted(folder: string): void {
  copy(dataPath("masc/drifted"), folder);
  const names = readdirSync(folder).filter((name) => name.endsWith(".prop"));
  const linesOf = (file: string): string[] => placeRecords("prop", readFileSync(file, "utf8")).map(({ text }) => text);
  const [before, after] = [lint(folder, "--no-model"), lint(folder, "--no-model", "--fix")];
  const rows = names.map((name) => {
    const file = path.join(folder, name);
    const causes = (reports: Report[]): number =>
      reports.filter((report) => report.file === file && report.code === "stale-annotation").length;
    const old = linesOf(dataPath("masc/drifted", name));
    return [
      name,
      old.length,
      causes(before),
      linesOf(file).filter((line, at) => line !== old[at]).length,
      causes(after),
    ];
  });
  printTable(["masc/drifted", "lines", "stale causes", "lines realigned by --fix", "causes left"], rows);
}

async function speed(folder: string): Promise<void> {
  for (let at = 0; at < COPIES; at++) copy(dataPath("masc/train"), path.join(folder, `${at}`), /\.(?:mrg|prop)$/);
  const inputs = [
    ["one small pair of files", path.join(folder, "0/110CYL067.mrg")],
    [`${COPIES} copies of masc/train`, folder],
    ["ewt/train.gold_conll.gz", dataPath("ewt/train.gold_conll.gz")],
  ];
  const rows = [];
  for (const [name, input] of inputs) {
    const seconds = medianTime(() => lint(input, "--no-model"), statSync(input).isFile() ? 3 : 1) / 1000;
    const propositions = await propositionsIn(input);
    rows.push([name, propositions, seconds.toFixed(2), Math.round(propositions / seconds)]);
  }
  printTable(["--no-model, whole process", "propositions", "seconds", "propositions a second"], rows);
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "rolecall-lint-"));
  try {
    await soundCorpora();
    drifted(path.join(folder, "drifted"));
    await speed(path.join(folder, "copies"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
