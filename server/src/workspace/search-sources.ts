// Finds the files that a search reads, and streams their sentences, to be parsed only on demand.

import path from "node:path";
import { ConllColumn, parseBlock } from "../propbank/block";
import { conllSentence } from "../propbank/conll";
import type { Proposition } from "../propbank/proposition";
import { formatOfName } from "../propbank/records";
import { InputError, type TextRange } from "../treebank/problem";
import type { Span } from "../treebank/tree";
import type { Companion, Companions } from "./companions";
import { type CorpusSentence, sentenceOf } from "./corpus";
import { isFolder, kindOfFile, listFiles } from "./files";
import { type PairedText, type PairOptions, streamPairs } from "./pairs";
import { displayName, streamText } from "./read";
import type { EditorText } from "./scope";
import { describeProblem, type NumberedText, type PlacedText, streamAnnotation, streamTrees } from "./segments";
import { walk } from "./walk";

export interface SearchSource {
  readonly file: string;
  /** Whether it is a CoNLL file, which has its trees and their roles in columns. */
  readonly isConll?: boolean;
  readonly companion?: Companion;
  /** Each tree's propositions, in place of the companion's. */
  readonly followed?: EditorText["followed"];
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

/** Each file once. They are given as they are found, so that the first results do not wait for the last file. */
export async function* sourcesOf(
  paths: readonly string[],
  usesRoles: boolean,
  finder: Companions,
): AsyncGenerator<SearchSource> {
  const areFolders = paths.map(isFolder);
  const seen = new Set<string>();
  let annotated = false;
  for (const [at, given] of paths.entries()) {
    for await (const source of areFolders[at] ? sourcesIn(given, finder) : namedSources(given, finder)) {
      if (seen.has(path.resolve(source.file))) continue;
      seen.add(path.resolve(source.file));
      const companion =
        usesRoles && !source.isConll ? (source.companion ?? (await finder.of(source.file))[0]) : undefined;
      annotated ||= source.isConll || companion !== undefined;
      yield { ...source, companion };
    }
  }
  const names = paths.map(displayName).join(", ");
  if (seen.size === 0) throw new InputError(`There are no tree files in ${names}.`);
  if (usesRoles && !annotated) {
    throw new InputError(`The pattern asks about roles, but no annotation can be found for ${names}.`);
  }
}

async function* sourcesIn(folder: string, finder: Companions): AsyncGenerator<SearchSource> {
  for (const file of await walk(folder)) {
    const source = await sourceOf(file, false, finder);
    if (source) yield source;
  }
}

/** For a file that was found rather than named. A CoNLL file that is a tree file's companion is left out. */
export async function sourceOf(
  file: string,
  usesRoles: boolean,
  finder: Companions,
  editor?: EditorText,
): Promise<SearchSource | undefined> {
  if ((formatOfName(file) ?? "conll") !== "conll") return undefined;
  const kind = editor?.kind ?? (await kindOfFile(file));
  if (kind === "trees") return { file, companion: usesRoles ? (await finder.of(file))[0] : undefined };
  return kind === "conll" && (await finder.treesOf(file, kind)).pairs.length === 0
    ? { file, isConll: true }
    : undefined;
}

/** An annotation file stands for its trees, and a file of no known kind is taken for trees. */
async function* namedSources(file: string, finder: Companions): AsyncGenerator<SearchSource> {
  const [{ kind }] = await listFiles([file]);
  if (kind === "trees" || kind === "conll" || kind === undefined) {
    yield { file, isConll: kind === "conll" };
    return;
  }
  const pairs = kind === "prop" || kind === "props" ? (await finder.treesOf(file, kind)).pairs : [];
  if (pairs.length === 0) throw new InputError(`${file} has no trees, and none can be found for it.`);
  for (const { trees, companion } of pairs) yield { file: trees, companion };
}

/** A source's sentences in batches, with their companion's records. */
export async function* sentencesOf(
  { file, isConll, companion, followed }: SearchSource,
  options: PairOptions,
): AsyncGenerator<UnreadSentence[]> {
  const encoding = await options.finder.encodingOf(file);
  let batches: AsyncIterable<readonly (NumberedText | PairedText)[]>;
  if (isConll) batches = streamAnnotation(file, "conll", streamText(file, { encoding }));
  else batches = companion && !followed ? streamPairs(file, companion, options) : streamTrees(file, { encoding });
  for await (const batch of batches) {
    const [first] = batch;
    if (first?.number === 0 && !first.hasTree && first.text.trim())
      options.onProblem?.(`${displayName(file)} has no trees.`);
    yield batch
      .filter(({ hasTree }) => hasTree)
      .map((record) => ({
        treeText: isConll ? undefined : record.text,
        read: () => (isConll ? readColumns(record) : readTree(record, companion, followed?.[record.number])),
      }));
  }
}

function readTree(
  record: NumberedText | PairedText,
  companion?: Companion,
  followed?: readonly Proposition[],
): Sentence {
  const { text, hasTree, number, place } = record;
  const records = "records" in record ? record.records : [];
  const { tree, propositions, problems } = sentenceOf(
    { text, hasTree, number, place, records },
    companion?.format ?? "prop",
  );
  return { tree, propositions: followed ?? propositions, problems, number, record };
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
