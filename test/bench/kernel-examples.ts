// Real examples for the kernel's benchmarks, and the files in which its peers read them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { ARITY, type KernelTree, LABEL, NODE_SIZE, WORD } from "../../server/src/learn/kernel/tree";
import type { SvmOptions } from "../../server/src/learn/svm";
import { type SvmExample, type TrainedSvm, trainSvm } from "../../server/src/learn/svm-solver";
import { readConll } from "../../server/src/propbank/conll";
import { kernelTreesOf } from "../../server/src/srl/kernel-trees";
import { english } from "../../server/src/srl/languages/english";
import { candidatesOf } from "../../server/src/srl/pruning";
import { Sentence } from "../../server/src/srl/sentence";
import { Site } from "../../server/src/srl/site";
import { Vocabulary } from "../../server/src/srl/words";
import { dataPath } from "./support";

export const TRAINING_SIZE = 40_000;
export const DECAY = 0.4;
export const COST = 2.4;

/** The standard kernel alone, which is what the peers compute. */
export const STANDARD: SvmOptions = { classCount: 1, kernel: { decay: DECAY }, linearShare: 0, bias: 0.1 };

/** The first candidates of an EWT split, as differentiated PAF + SubCat trees. Arguments have the label 0. */
export function identificationExamples(split: "train" | "dev", count: number): SvmExample[] {
  const vocabulary = new Vocabulary(english, { keys: new Int32Array(0), classes: new Uint16Array(0) });
  const text = gunzipSync(readFileSync(dataPath("ewt", `${split}.gold_conll.gz`))).toString();
  const examples: SvmExample[] = [];
  for (const { tree, propositions } of readConll(text)) {
    if (examples.length >= count) break;
    const sentence = new Sentence(tree, vocabulary);
    for (const { word, args } of propositions) {
      const site = new Site(sentence, word);
      const spans = args.flatMap((argument) => argument.spans);
      for (const candidate of candidatesOf({ site, entry: { id: "", verbClass: 0, lightVerbs: [] } }, "sisters")) {
        examples.push({
          features: new Int32Array(0),
          trees: kernelTreesOf(site, candidate, { kind: "differentiated", subcat: true }),
          classes: [0],
          label: spans.some(({ start, end }) => start === candidate.start && end === candidate.end) ? 0 : -1,
        });
      }
    }
  }
  return examples.slice(0, count);
}

export function trainStandard(examples: readonly SvmExample[]): TrainedSvm {
  return trainSvm(examples, STANDARD, { mode: "one-vs-rest", cost: COST });
}

export function signOf({ label }: SvmExample): number {
  return label === 0 ? 1 : -1;
}

function bracketed(tree: KernelTree): string {
  const name = (hash: number): string => (hash >>> 0).toString(36);
  const orphans: string[] = [];
  for (let at = 0; at < tree.length; at += NODE_SIZE) {
    const children = orphans.splice(orphans.length - tree[at + ARITY]);
    orphans.push(`(${name(tree[at + LABEL])} ${children.join("") || name(tree[at + WORD])})`);
  }
  return orphans[0];
}

/** A line of SVM-Light-TK's examples or models. */
export function peerLine(example: SvmExample, weight = signOf(example)): string {
  return `${weight} |BT| ${bracketed(example.trees[0])} |ET|`;
}

/** A temporary folder for a peer's files. */
export class PeerFiles {
  private readonly folder = mkdtempSync(path.join(tmpdir(), "rolecall-kernel-"));

  path(name: string): string {
    return path.join(this.folder, name);
  }

  write(name: string, lines: readonly string[]): string {
    writeFileSync(this.path(name), `${lines.join("\n")}\n`);
    return this.path(name);
  }

  numbers(name: string): number[] {
    return readFileSync(this.path(name), "utf8").trim().split("\n").map(Number);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true });
  }
}

/** This process's CPU time so far, since CPU time is what the peers report. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The time that a peer reports for its own work, without reading and writing. */
export function reportedSeconds(output: string): number {
  const seconds = /Runtime.* in cpu-seconds: ([\d.]+)/.exec(output)?.[1];
  if (seconds === undefined) throw new Error(`The peer printed no time:\n${output.slice(-500)}`);
  return Number(seconds);
}
