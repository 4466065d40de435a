// The library: `import { ... } from "rolecall"` reads, labels, lints and scores as the command line does.
import type { Report } from "./lint/report";
import { lintPaths } from "./workspace/lint";
import { loadLabeller } from "./workspace/model";

export type { Frames, Roleset } from "./propbank/frames";
export type { Argument, Proposition } from "./propbank/proposition";
export type { Format } from "./propbank/records";
export { type Score, Scorer } from "./propbank/score";
export { printAnnotation } from "./propbank/write";
export type { Labeller, Suggestion, Target } from "./srl/api";
export { InputError, type Problem } from "./treebank/problem";
export { type Span, type Tree, type TreeNode, textOf } from "./treebank/tree";
export { readTreebank } from "./treebank/treebank";
export { type CorpusSentence, readCorpus } from "./workspace/corpus";
export { loadFrames } from "./workspace/frames";
export { suggest } from "./workspace/suggest";
export { loadLabeller, type Report };

/** The problems of files or folders with their companions. The options outrank those of a project file. */
export async function lint(
  paths: readonly string[],
  options: { readonly frames?: string; readonly model?: string; readonly encoding?: string } = {},
): Promise<Report[]> {
  const reports: (readonly Report[])[] = [];
  for await (const file of lintPaths(paths, { ...options, loadLabeller })) reports.push(file.reports);
  return reports.flat();
}
