// Streams annotated sentences, each a tree with its propositions, from files and folders in any format.
import { parseRecord, resolveRecord } from "../propbank/annotation";
import { parseBlock } from "../propbank/block";
import { conllSentence } from "../propbank/conll";
import type { Proposition } from "../propbank/proposition";
import type { AnnotationFormat } from "../propbank/records";
import { plural } from "../propbank/source";
import { parseTree } from "../treebank/parse";
import { InputError } from "../treebank/problem";
import { isDamaged, type Tree } from "../treebank/tree";
import { type Companion, Companions } from "./companions";
import { groupFiles } from "./groups";
import { type PairedText, type PairOptions, streamPairs } from "./pairs";
import { displayName, STANDARD_INPUT, streamText } from "./read";
import { describeProblem, streamAnnotation } from "./segments";

export interface CorpusSentence {
  /** The file that the tree is from. */
  readonly file: string;
  /** The tree's number in that file, from 0. */
  readonly number: number;
  readonly tree: Tree;
  /** In the order of their predicates. */
  readonly propositions: readonly Proposition[];
  /** `file:line:column: message` for a damaged tree, and for annotation that cannot be read or does not fit it. */
  readonly problems: readonly string[];
}

export interface CorpusOptions extends Omit<PairOptions, "finder"> {
  readonly encoding?: string;
}

/**
 * Tree files are read with their first companion, annotation files with their trees, and CoNLL files and standard input
 * by themselves. `onProblem` is also told of the files in a folder that are left out.
 */
export async function* readCorpus(
  paths: readonly string[],
  options: CorpusOptions = {},
): AsyncGenerator<CorpusSentence> {
  const finder = new Companions(options.encoding);
  const { groups, others, absent } = await groupFiles(paths, finder);
  const conll = others.filter(({ file, kind }) => kind === "conll" || file === STANDARD_INPUT);
  const leftOut = [
    ...groups.flatMap(({ trees, companions }) => (companions.length > 0 ? [] : { file: trees, lacks: "annotation" })),
    ...others
      .filter((other) => other.kind !== "frames" && !conll.includes(other))
      .map(({ file, kind }) => ({ file, lacks: kind ? "trees" : "trees or annotation in a known format" })),
  ];
  for (const { file, lacks } of leftOut) {
    if (paths.includes(file)) throw new InputError(`${file} is no corpus: no ${lacks} can be found for it.`);
    options.onProblem?.(`${file} is left out: no ${lacks} can be found for it.`);
  }
  for (const [file, fields] of absent) {
    options.onProblem?.(
      `${file} names ${plural(fields.length, "tree file")} that cannot be found, such as ${fields[0]}.`,
    );
  }
  for (const { trees, companions } of groups) {
    if (companions.length > 0) yield* readAnnotated(trees, companions[0], { ...options, finder });
  }
  for (const { file } of conll) yield* readConllFile(file, await finder.encodingOf(file), options.onBytes);
}

/** The sentences of one tree file with one annotation file, wherever that is. */
export async function* readAnnotated(
  treeFile: string,
  companion: Companion,
  options: PairOptions,
): AsyncGenerator<CorpusSentence> {
  for await (const batch of streamPairs(treeFile, companion, options)) {
    for (const paired of batch) if (paired.hasTree) yield sentenceOf(paired, companion.format);
  }
}

export function sentenceOf(paired: PairedText, format: AnnotationFormat): CorpusSentence {
  const tree = parseTree(paired.text);
  const problems = isDamaged(tree) ? tree.problems.map((problem) => describeProblem(paired, problem)) : [];
  const propositions = paired.records.flatMap((record) => {
    const reading = resolveRecord(parseRecord(format, record.text), tree);
    problems.push(...reading.problems.map((problem) => describeProblem(record, problem)));
    return reading.propositions;
  });
  propositions.sort((a, b) => a.word - b.word);
  return { file: paired.place.file, number: paired.number, tree, propositions, problems };
}

async function* readConllFile(
  file: string,
  encoding: string | undefined,
  onBytes: PairOptions["onBytes"],
): AsyncGenerator<CorpusSentence> {
  for await (const batch of streamAnnotation(file, "conll", streamText(file, { encoding, onBytes }))) {
    for (const record of batch) {
      if (!record.hasTree) continue;
      const { tree, propositions, problems } = conllSentence(parseBlock("conll", record.text));
      const described = problems.map((problem) => describeProblem(record, problem));
      yield { file: displayName(file), number: record.number, tree, propositions, problems: described };
    }
  }
}
