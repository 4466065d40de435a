// Search against Tregex: the same counts, and the time of the whole process. TREGEX_CLASSPATH names CoreNLP's classes.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { globSync } from "tinyglobby";
import { Query } from "../../server/src/query/query";
import { searchPaths } from "../../server/src/workspace/search";
import { dataPath, medianTime, printTable, rolecall, runProgram } from "./support";

const CLASSPATH = process.env.TREGEX_CLASSPATH;
const PATTERNS = path.join(import.meta.dirname, "search-patterns.txt");
const COPIES = 6;
const TIMED = [
  "NP < PP",
  "@VP << (@NP $+ @PP)",
  "__ < (/^VB/ < gave)",
  "@S < (@NP !<< PRP) < (@VP <# /^VB[DZ]/)",
  "/^WH.*-(\\d+)$/#1%index .. /^\\*T\\*-(\\d+)$/#1%index",
];

export async function run(): Promise<void> {
  if (CLASSPATH) await compareCounts(CLASSPATH);
  else console.log("Tregex is absent, so nothing is compared with it: set TREGEX_CLASSPATH.\n");
  const folder = mkdtempSync(path.join(tmpdir(), "rolecall-search-"));
  try {
    const files = globSync("*.mrg", { cwd: dataPath("masc/train"), absolute: true }).sort();
    const text = files.map((file) => readFileSync(file, "utf8")).join("\n");
    const corpus = path.join(folder, "corpus.mrg");
    writeFileSync(corpus, `${text}\n`.repeat(COPIES));
    console.log(`Whole process, counting in masc/train ${COPIES} times over:\n`);
    printTable(
      ["pattern", "matches", "Rolecall (ms)", "Tregex (ms)", "times as fast"],
      TIMED.map((pattern) => timeOf(pattern, corpus)),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function compareCounts(classpath: string): Promise<void> {
  const corpus = dataPath("masc/train");
  const driver = path.join(import.meta.dirname, "TregexCounts.java");
  const expected = runProgram("java", ["-cp", classpath, driver, PATTERNS, corpus]).split("\n").map(Number);
  const rows: [string, number, number][] = [];
  for (const [at, pattern] of readFileSync(PATTERNS, "utf8").trimEnd().split("\n").entries()) {
    let count = 0;
    for await (const batch of searchPaths(new Query(pattern), [corpus], { countOnly: true })) count += batch.count;
    rows.push([code(pattern), count, expected[at]]);
  }
  const different = rows.filter(([, ours, theirs]) => ours !== theirs);
  printTable(
    ["patterns over masc/train", "with matches", "with the same count as Tregex"],
    [[rows.length, rows.filter(([, ours]) => ours > 0).length, rows.length - different.length]],
  );
  if (different.length === 0) return;
  printTable(["pattern", "Rolecall", "Tregex"], different);
  process.exitCode = 1;
}

function timeOf(pattern: string, corpus: string): (string | number)[] {
  const counts = new Set<number>();
  const ours = medianTime(() => counts.add(Number(rolecall("search", pattern, corpus, "--count"))));
  if (!CLASSPATH) return [code(pattern), ...counts, Math.round(ours), "", ""];
  const args = ["-cp", CLASSPATH, "edu.stanford.nlp.trees.tregex.TregexPattern", "-C", "-o", pattern, corpus];
  const theirs = medianTime(() => counts.add(Number(runProgram("java", args))));
  if (counts.size > 1) throw new Error(`The counts of ${pattern} differ: ${[...counts].join(" and ")}.`);
  return [code(pattern), ...counts, Math.round(ours), Math.round(theirs), (theirs / ours).toFixed(1)];
}

function code(pattern: string): string {
  return `\`\` ${pattern.replaceAll("|", "\\|")} \`\``;
}
