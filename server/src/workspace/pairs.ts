// Streams a file's trees, each with the unparsed records of an annotation file that are about it.

import { groupBy } from "../propbank/follow/sequence";
import type { AnnotationFormat } from "../propbank/records";
import { plural } from "../propbank/source";
import { InputError } from "../treebank/problem";
import type { Companion, Companions } from "./companions";
import { placeText } from "./place";
import { readPointerIndex } from "./pointer-index";
import { displayName, streamText } from "./read";
import { type NumberedText, type PlacedText, streamAnnotation, streamTrees } from "./segments";

export interface PairedText extends NumberedText {
  /** One block, or any number of pointer lines. */
  readonly records: readonly PlacedText[];
}

export interface PairOptions {
  readonly finder: Companions;
  readonly onBytes?: (count: number) => void;
  /** Told of trees or records that the other file lacks. Without it they end the job with an InputError. */
  readonly onProblem?: (message: string) => void;
}

interface RecordSource {
  /** The records of each of the next trees. */
  take(trees: readonly NumberedText[]): Promise<(readonly PlacedText[])[]>;
  /** What is wrong, now that there are no more trees. */
  finish(treeCount: number): Promise<string | undefined>;
  close?(): Promise<unknown>;
}

/** Blocks are streamed in step with the trees. Pointer lines may be in any order, so their file is held whole. */
export async function* streamPairs(
  treeFile: string,
  companion: Companion,
  { finder, onBytes, onProblem }: PairOptions,
): AsyncGenerator<PairedText[]> {
  const { file, format } = companion;
  const source =
    format === "prop"
      ? await pointerSource(companion, treeFile, finder)
      : blockSource(file, format, treeFile, await finder.encodingOf(file));
  try {
    let count = 0;
    for await (const batch of streamTrees(treeFile, { encoding: await finder.encodingOf(treeFile), onBytes })) {
      const trees = batch.filter(({ hasTree }) => hasTree);
      const records = await source.take(trees);
      count += trees.length;
      yield batch.map((tree, at) => ({ ...tree, records: records[at] ?? [] }));
    }
    const fault = await source.finish(count);
    if (fault !== undefined && !onProblem) throw new InputError(fault);
    if (fault !== undefined) onProblem?.(fault);
  } finally {
    await source.close?.();
  }
}

function blockSource(file: string, format: AnnotationFormat, treeFile: string, encoding?: string): RecordSource {
  const batches = streamAnnotation(file, format, streamText(file, { encoding }));
  let waiting: NumberedText[] = [];
  let count = 0;
  const readMore = async (): Promise<boolean> => {
    const next = await batches.next();
    const blocks = next.done ? [] : next.value.filter(({ hasTree }) => hasTree);
    waiting = waiting.concat(blocks);
    count += blocks.length;
    return !next.done;
  };
  return {
    async take({ length }): Promise<PlacedText[][]> {
      while (waiting.length < length && (await readMore()));
      return waiting.splice(0, length).map((block) => [block]);
    },
    async finish(treeCount): Promise<string | undefined> {
      while (await readMore()) waiting.length = 0;
      if (count === treeCount) return undefined;
      return `${displayName(file)} has ${plural(count, "sentence")}, but ${displayName(treeFile)} has ${plural(treeCount, "tree")}.`;
    },
    close: () => batches.return(undefined),
  };
}

async function pointerSource({ file, paths }: Companion, treeFile: string, finder: Companions): Promise<RecordSource> {
  const { lines } = await (paths ? finder.index(file) : readPointerIndex(file, await finder.encodingOf(file)));
  const own = (paths ?? [...lines.keys()]).flatMap((field) => lines.get(field) ?? []);
  const byTree = groupBy(own, ({ tree }) => tree);
  return {
    take: async (trees) => trees.map(({ number }) => byTree.get(number) ?? []),
    async finish(treeCount): Promise<string | undefined> {
      const [first, ...more] = own.filter(({ tree }) => tree === undefined || tree >= treeCount);
      if (!first) return undefined;
      const fault =
        first.tree === undefined
          ? "does not start with a path, a tree number and a terminal number"
          : `is about tree ${first.tree}, but ${displayName(treeFile)} has ${plural(treeCount, "tree")}`;
      const rest = more.length > 0 ? ` It and ${plural(more.length, "other line")} belong to no tree.` : "";
      return `${placeText(first.place)}: This line ${fault}.${rest}`;
    },
  };
}
