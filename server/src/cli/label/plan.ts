// Settles, before any work, which files `rolecall label` reads and writes.
import { type Stats, statSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { formatOfName } from "../../propbank/records";
import { InputError } from "../../treebank/problem";
import { isFolder, isInside, listFiles, stemOf } from "../../workspace/files";
import { STANDARD_INPUT } from "../../workspace/read";
import { checkWritable } from "../../workspace/write";
import type { OutputFormat } from "./batch";

export interface LabelOptions {
  readonly targets?: string;
  readonly to?: OutputFormat;
  readonly output?: string;
  readonly model?: string;
  readonly frames?: string;
  readonly encoding?: string;
  readonly jobs: number;
  readonly force?: boolean;
}

export interface Task {
  readonly input: string;
  /** Absent for standard output. */
  readonly output?: string;
}

const EXTENSIONS: Readonly<Record<OutputFormat, string>> = {
  props: "props",
  prop: "prop",
  conll: "gold_conll",
  jsonl: "jsonl",
  text: "txt",
};

export async function plan(
  paths: readonly string[],
  options: LabelOptions,
  command: Command,
): Promise<{ tasks: Task[]; to: OutputFormat }> {
  const inputs = await listInputs(paths);
  if (options.targets !== undefined && inputs.length > 1) command.error("error: --targets takes one tree file");
  if (options.targets === STANDARD_INPUT && inputs[0] === STANDARD_INPUT) {
    command.error("error: standard input cannot be both the trees and the targets");
  }
  const { output = "-" } = options;
  if (output === "-") {
    return { tasks: inputs.map((input) => ({ input })), to: options.to ?? (process.stdout.isTTY ? "text" : "props") };
  }
  const folders = paths.filter(isFolder);
  const toFolder = inputs.length > 1 || folders.length > 0 || /[\\/]$/.test(output) || statusOf(output)?.isDirectory();
  if (toFolder && statusOf(output)?.isDirectory() === false) {
    command.error(`error: with several tree files -o names a folder, but ${output} is a file`);
  }
  const to = options.to ?? (toFolder ? undefined : formatOfName(output)) ?? "props";
  const tasks = inputs.map((input) => {
    const base = folders.find((folder) => isInside(folder, input)) ?? path.dirname(input);
    const name = `${input === STANDARD_INPUT ? "stdin" : stemOf(input)}.${EXTENSIONS[to]}`;
    return { input, output: toFolder ? path.join(output, path.relative(base, path.dirname(input)), name) : output };
  });
  const taken = new Map<string, string>();
  for (const { input, output: file } of tasks) {
    const other = taken.get(file);
    if (other !== undefined) throw new InputError(`The labels of ${other} and of ${input} would both go to ${file}.`);
    if (isSameFile(input, file)) throw new InputError(`The labels would replace their own trees, ${input}.`);
    taken.set(file, input);
    await checkWritable(file, options.force);
  }
  return { tasks, to };
}

async function listInputs(paths: readonly string[]): Promise<string[]> {
  const named = new Set(paths);
  const listed = (await listFiles(paths)).filter(({ file, kind }) => kind === "trees" || named.has(file));
  const wrong = listed.find(({ file, kind }) => kind !== "trees" && formatOfName(file));
  if (wrong) throw new InputError(`${wrong.file} holds annotation. Name the trees, and give this file as --targets.`);
  if (listed.length === 0) throw new InputError(`There are no tree files in ${paths.join(", ")}.`);
  return listed.map(({ file }) => file);
}

export function statusOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    // Reading or writing the file will say what is wrong with it.
    return undefined;
  }
}

function isSameFile(input: string, output: string): boolean {
  const [a, b] = [statusOf(input), statusOf(output)];
  return a?.isFile() === true && a.ino === b?.ino && a.dev === b.dev && a.size === b.size;
}
