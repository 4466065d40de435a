// Searches files and folders tree by tree, giving results as plain data that a worker thread can post.
import { type MarkedSentence, rangeOf, sentenceMarker, subtreeOf } from "../query/excerpt";
import type { Match, Query } from "../query/query";
import { InputError } from "../treebank/problem";
import { type Span, spanOf, type Tree } from "../treebank/tree";
import { Companions } from "./companions";
import { type Place, placeAfter } from "./place";
import { type SearchSource, type Sentence, sentencesOf, sourcesOf } from "./search-sources";

/** A matching node. Its place is where it starts. */
export interface SearchHit extends Place, MarkedSentence {
  readonly endLine: number;
  readonly endColumn: number;
  /** The tree's number in its file, from 0. */
  readonly tree: number;
  readonly words: Span;
  /** This and the next two are given only on request, since they take as long as all the rest. */
  readonly subtree?: string;
  /** The subtree of each named node. */
  readonly names?: Readonly<Record<string, string>>;
  readonly variables?: Readonly<Record<string, string>>;
}

/** What a stretch of one file gave. */
export interface SearchBatch {
  /** The number of matching nodes. */
  count: number;
  /** Empty when only counting. */
  readonly hits: SearchHit[];
  /** Messages, with their places, about input that is damaged or cannot be read. The search goes on past them. */
  readonly problems: string[];
}

export interface SearchOptions {
  readonly encoding?: string;
  readonly countOnly?: boolean;
  readonly withSubtrees?: boolean;
}

/** Each hit holds its sentence, so this bounds a batch's memory when nearly every node matches. */
const MAX_BATCH_HITS = 1_000;

/** Throws an `InputError` when the paths hold nothing to search. */
export function searchPaths(
  query: Query,
  paths: readonly string[],
  options: SearchOptions = {},
): AsyncGenerator<SearchBatch> {
  const finder = new Companions(options.encoding);
  return searchSources(query, sourcesOf(paths, query.usesRoles, finder), finder, options);
}

export async function* searchSources(
  query: Query,
  sources: AsyncIterable<SearchSource>,
  finder: Companions,
  { countOnly, withSubtrees = false }: SearchOptions = {},
): AsyncGenerator<SearchBatch> {
  let batch: SearchBatch = { count: 0, hits: [], problems: [] };
  const onProblem = (message: string): unknown => batch.problems.push(message);
  function* flush(): Generator<SearchBatch> {
    if (batch.count > 0 || batch.problems.length > 0) yield batch;
    batch = { count: 0, hits: [], problems: [] };
  }
  for await (const source of sources) {
    try {
      for await (const sentences of sentencesOf(source, { finder, onProblem })) {
        for (const { treeText, read } of sentences) {
          const known = treeText === undefined ? undefined : query.quickCount(treeText);
          if (known === 0 || (countOnly && known !== undefined)) {
            batch.count += known;
            continue;
          }
          const sentence = read();
          batch.problems.push(...sentence.problems);
          if (countOnly) batch.count += query.count(sentence.tree, sentence.propositions);
          for (const hit of countOnly ? [] : hitsOf(query, sentence, withSubtrees)) {
            batch.count = batch.hits.push(hit);
            if (batch.count >= MAX_BATCH_HITS) yield* flush();
          }
        }
        yield* flush();
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onProblem(error.message);
    }
    yield* flush();
  }
}

function* hitsOf(
  query: Query,
  { tree, propositions, number, record, rangeInRecord }: Sentence,
  withSubtrees: boolean,
): Generator<SearchHit> {
  const matches = query.matches(tree, propositions);
  if (matches.length === 0) return;
  const mark = sentenceMarker(tree);
  let { place } = record;
  let offset = 0;
  for (const match of matches) {
    const { start, end } = rangeInRecord?.(spanOf(match.node)) ?? rangeOf(match);
    // Matches come in the order of their starts.
    place = placeAfter(place, record.text.slice(offset, start));
    offset = start;
    const endPlace = placeAfter(place, record.text.slice(start, end));
    const { before, match: marked, after } = mark(match);
    const hit = {
      file: place.file,
      line: place.line,
      column: place.column,
      endLine: endPlace.line,
      endColumn: endPlace.column,
      tree: number,
      words: spanOf(match.node),
      before,
      match: marked,
      after,
    };
    yield withSubtrees ? { ...hit, ...subtreesOf(tree, match) } : hit;
  }
}

function subtreesOf(tree: Tree, match: Match): Pick<SearchHit, "subtree" | "names" | "variables"> {
  return {
    subtree: subtreeOf(tree, match),
    names: Object.fromEntries([...match.names].map(([name, node]) => [name, subtreeOf(tree, node)])),
    variables: Object.fromEntries(match.variables),
  };
}
