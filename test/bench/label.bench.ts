// `rolecall label` from outside: throughput, memory, scaling and start-up; and reading trees, against NLTK.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import which from "which";
import { parseTree } from "../../server/src/treebank/parse";
import { streamTrees } from "../../server/src/workspace/segments";
import { CLI, dataPath, medianTime, percentile, printTable, ROOT, rolecall, runProgram } from "./support";

const PYTHON = process.env.ROLECALL_PYTHON ?? "/usr/bin/python3";
const NLTK = `
import os, sys, time
from nltk.corpus.reader import BracketParseCorpusReader
start = time.perf_counter()
count = sum(1 for _ in BracketParseCorpusReader(os.path.dirname(sys.argv[1]), [os.path.basename(sys.argv[1])]).parsed_sents())
print(count, time.perf_counter() - start)`;
const REPORT_USAGE = `import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;

interface Run {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
  readonly output: string;
}

function label(folder: string, input: string, jobs: number, prefix: readonly string[] = []): Run {
  const [hook, output] = [path.join(folder, "usage.mjs"), path.join(folder, "out.props")];
  writeFileSync(hook, REPORT_USAGE);
  const [program, ...args] = [...prefix, process.execPath, "--import", pathToFileURL(hook).href, CLI, "label", input];
  const start = performance.now();
  const usage: NodeJS.ResourceUsage = JSON.parse(
    runProgram(program, [...args, "--jobs", `${jobs}`, "-o", output, "--force"]),
  );
  return {
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1024,
    output: readFileSync(output, "utf8"),
  };
}

function labelling(folder: string, small: string, large: string): void {
  const oneCore = which.sync("taskset", { nothrow: true }) ? ["taskset", "-c", "0"] : [];
  const name = oneCore.length > 0 ? "one core" : "one job";
  const runs = [label(folder, small, 1, oneCore), label(folder, large, 1, oneCore), label(folder, large, 2)];
  const [tenth, whole, two] = runs;
  const names = [`a tenth of the input, ${name}`, name, "two jobs"];
  printTable(
    ["rolecall label, start-up included", "predicates", "seconds", "CPU seconds", "predicates a second", "peak MB"],
    runs.map(({ seconds, cpuSeconds, megabytes, output }, at) => {
      const count = output.match(/^[^-\s]/gm)?.length ?? 0;
      return [
        names[at],
        count,
        seconds.toFixed(1),
        cpuSeconds.toFixed(1),
        Math.round(count / seconds),
        Math.round(megabytes),
      ];
    }),
  );
  if (two.output !== whole.output) throw new Error("Two jobs give another output than one.");
  printTable(
    ["ratio", "measured"],
    [
      [`two jobs' speed to that of ${name}`, (whole.seconds / two.seconds).toFixed(2)],
      ["time for ten times the input", (whole.seconds / tenth.seconds).toFixed(2)],
      ["memory for ten times the input", (whole.megabytes / tenth.megabytes).toFixed(2)],
    ],
  );
}

function startUp(folder: string): void {
  const [trees, props] = [path.join(folder, "one.mrg"), path.join(folder, "one.props")];
  writeFileSync(trees, "( (S (NP (NNS Owls)) (VP (VBP hunt))))\n");
  writeFileSync(props, "- (A0*)\nhunt.01 (V*)\n");
  const bare = medianTime(() => runProgram(process.execPath, ["-e", ""]), 15);
  const commands = [
    ["--help"],
    ["search", "NP", trees],
    ["score", props, props],
    ["diff", props, props],
    ["convert", props, "--to", "prop"],
    ["lint", trees],
    ["label", trees],
  ];
  const rows = commands.map((args) => {
    const time = medianTime(() => rolecall(...args), 9);
    return [`rolecall ${args[0]}`, Math.round(time), (time / bare).toFixed(2)];
  });
  printTable(["one sentence", "ms", "times a bare node"], [["node", Math.round(bare), "1.00"], ...rows]);
}

function loading(): void {
  const script = `const { loadLabeller } = await import(${JSON.stringify(pathToFileURL(path.join(ROOT, "dist/index.mjs")).href)});
const start = performance.now();
await loadLabeller();
console.log(performance.now() - start);`;
  const times = Array.from({ length: 5 }, () =>
    Number(runProgram(process.execPath, ["--input-type=module", "-e", script])),
  );
  printTable(["loading the model and its code", "ms"], [["median of 5", Math.round(percentile(times, 0.5))]]);
}

async function reading(file: string): Promise<void> {
  const start = performance.now();
  let count = 0;
  for await (const batch of streamTrees(file))
    count += batch.filter(({ text }) => parseTree(text).words.length > 0).length;
  const rows = [["Rolecall", count, ((performance.now() - start) / 1000).toFixed(2)]];
  const printed = existsSync(PYTHON) ? runProgram(PYTHON, ["-c", NLTK, file], [0, 1]).trim() : "";
  const [trees, seconds] = printed.split(" ").map(Number);
  rows.push(printed ? ["NLTK", trees, seconds.toFixed(2)] : ["NLTK is absent: set ROLECALL_PYTHON", "", ""]);
  printTable(["reading trees, start-up left out", "trees", "seconds"], rows);
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "rolecall-bench-"));
  try {
    const files = [dataPath("ewt/dev.mrg"), ...globSync("*.mrg", { cwd: dataPath("masc/dev"), absolute: true }).sort()];
    const text = files.map((file) => `${readFileSync(file, "utf8")}\n`).join("");
    const [small, large] = [path.join(folder, "small.mrg"), path.join(folder, "large.mrg")];
    writeFileSync(small, text.repeat(3));
    writeFileSync(large, text.repeat(30));
    labelling(folder, small, large);
    await reading(large);
    loading();
    startUp(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
