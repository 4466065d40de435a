// Streams a file's trees, or its annotation records, as unparsed texts with their numbers and places.
import { type Format, streamRecords } from "../propbank/records";
import type { Problem } from "../treebank/problem";
import { type SegmentText, streamSegments } from "../treebank/treebank";
import { type Place, placeAfter, placeText } from "./place";
import { displayName, MAX_LINE_LENGTH, type ReadOptions, streamText, tooLarge } from "./read";

export interface PlacedText {
  readonly text: string;
  /** Where `text` starts. */
  readonly place: Place;
}

export interface NumberedText extends PlacedText, SegmentText {
  /** The number of the tree or record, from 0. */
  readonly number: number;
}

/** Batches of trees. The last text may hold no tree, but only comments or stray words. */
export function streamTrees(file: string, options?: ReadOptions): AsyncGenerator<NumberedText[]> {
  return placeSegments(file, streamText(file, options), streamSegments);
}

export function streamAnnotation(
  file: string,
  format: Format,
  pieces: AsyncIterable<string>,
): AsyncGenerator<NumberedText[]> {
  return placeSegments(file, pieces, (bounded) => streamRecords(format, bounded));
}

/** `file:line:column: message`, for a problem whose offsets count from the start of the text. */
export function describeProblem(
  { text, place }: PlacedText,
  { start, message }: Pick<Problem, "start" | "message">,
): string {
  return `${placeText(placeAfter(place, text, start))}: ${message}`;
}

async function* placeSegments(
  file: string,
  pieces: AsyncIterable<string>,
  cut: (pieces: AsyncIterable<string>) => AsyncIterable<SegmentText[]>,
): AsyncGenerator<NumberedText[]> {
  let place: Place = { file: displayName(file), line: 1, column: 1 };
  let number = 0;
  let uncut = 0;
  async function* bounded(): AsyncGenerator<string> {
    for await (const piece of pieces) {
      uncut += piece.length;
      if (uncut > 2 * MAX_LINE_LENGTH) throw tooLarge(file, `the sentence at line ${place.line} does not end`);
      yield piece;
    }
  }
  for await (const batch of cut(bounded())) {
    yield batch.map(({ text, hasTree }) => {
      const numbered = { text, hasTree, number: number++, place };
      place = placeAfter(place, text);
      uncut -= text.length;
      return numbered;
    });
  }
}
