// Finds the files that a search reads, and streams their sentences, to be parsed only on demand.
import { ConllColumn, parseBlock } from "../propbank/block";
import { conllSentence } from "../propbank/conll";
import { InputError, type TextRange } from "../treebank/problem";
import type { Span } from "../treebank/tree";
import type { Companion, Companions } from "./companions";
import { type CorpusSentence, sentenceOf } from "./corpus";
import { listFiles } from "./files";
import { groupFiles } from "./groups";
import { type PairedText, type PairOptions, streamPairs } from "./pairs";
import { displayName, streamText } from "./read";
import { describeProblem, type NumberedText, type PlacedText, streamAnnotation, streamTrees } from "./segments";

export interface SearchSource {
  readonly file: string;
  /** Whether it is a CoNLL file, which has its trees and their roles in columns. */
  readonly isConll?: boolean;
  readonly companion?: Companion;
}

export interface Sentence extends Omit<CorpusSentence, "file"> {
  /** The text of the file that the tree is from. */
  readonly record: PlacedText;
  /** Where some words are in `record`, when that is not the tree's own text. */
  readonly rangeInRecord?: (words: Span) => TextRange;
}

export interface UnreadSentence {
  /** Absent when the file has the tree in columns. */
  readonly treeText: string | undefined;
  read(): Sentence;
}

/** A named annotation file stands for its trees, and a named file of no known kind is taken for trees. */
export async function sourcesOf(
  paths: readonly string[],
  usesRoles: boolean,
  finder: Companions,
): Promise<SearchSource[]> {
  const named = new Set(paths);
  const listed = (await listFiles(paths)).filter(
    ({ file, kind }) => kind === "trees" || kind === "conll" || named.has(file),
  );
  if (listed.length === 0) throw new InputError(`There are no tree files in ${paths.join(", ")}.`);
  if (!usesRoles && listed.every(({ kind }) => kind === "trees" || kind === undefined)) return listed;

  const { groups, others } = await groupFiles(paths, finder);
  const sources: SearchSource[] = groups.map(({ trees, companions }) => ({ file: trees, companion: companions[0] }));
  for (const { file, kind } of others) {
    if (kind === "conll" || kind === undefined) sources.push({ file, isConll: kind === "conll" });
    else if (named.has(file)) throw new InputError(`${file} has no trees, and none can be found for it.`);
  }
  if (usesRoles && !sources.some(({ companion, isConll }) => companion || isConll)) {
    const names = paths.map(displayName).join(", ");
    throw new InputError(`The pattern asks about roles, but no annotation can be found for ${names}.`);
  }
  return sources;
}

/** A source's sentences in batches, with their companion's records only if `withRoles`. */
export async function* sentencesOf(
  { file, isConll, companion }: SearchSource,
  withRoles: boolean,
  options: PairOptions,
): AsyncGenerator<UnreadSentence[]> {
  const encoding = await options.finder.encodingOf(file);
  let batches: AsyncIterable<readonly (NumberedText | PairedText)[]>;
  if (isConll) batches = streamAnnotation(file, "conll", streamText(file, { encoding }));
  else batches = companion && withRoles ? streamPairs(file, companion, options) : streamTrees(file, { encoding });
  for await (const batch of batches) {
    const [first] = batch;
    if (first?.number === 0 && !first.hasTree && first.text.trim())
      options.onProblem?.(`${displayName(file)} has no trees.`);
    yield batch
      .filter(({ hasTree }) => hasTree)
      .map((record) => ({
        treeText: isConll ? undefined : record.text,
        read: () =>
          isConll
            ? readColumns(record)
            : { ...sentenceOf({ records: [], ...record }, companion?.format ?? "prop"), record },
      }));
  }
}

function readColumns(record: NumberedText): Sentence {
  const block = parseBlock("conll", record.text);
  const { tree, propositions, problems } = conllSentence(block);
  const { grid } = block;
  const wordAt = (row: number): TextRange => grid.range(Math.max(0, Math.min(row, grid.rows - 1)), ConllColumn.word);
  return {
    tree,
    propositions,
    problems: problems.map((problem) => describeProblem(record, problem)),
    number: record.number,
    record,
    rangeInRecord: ({ start, end }) => ({ start: wordAt(start).start, end: wordAt(Math.max(start, end - 1)).end }),
  };
}
