// What the benchmarks share: the corpora, the built command line, timing and tables.
import { spawnSync } from "node:child_process";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const CLI = path.join(ROOT, "dist/cli.mjs");

export function dataPath(...parts: string[]): string {
  const data = process.env.ROLECALL_DATA;
  if (!data) throw new Error("The benchmarks need the corpora: set ROLECALL_DATA.");
  return path.resolve(data, ...parts);
}

/** Runs a program to its end and returns what it printed. */
export function runProgram(program: string, args: readonly string[], okStatus: readonly number[] = [0]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30 });
  if (!okStatus.includes(status ?? -1)) throw error ?? new Error(`${program} ${args.join(" ")}:\n${stderr}`);
  return stdout;
}

export function rolecall(...args: string[]): string {
  return runProgram(process.execPath, [CLI, ...args]);
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

/** The median time of several runs, in milliseconds. */
export function medianTime(job: () => unknown, runs = 3): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    job();
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

export function printTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}
