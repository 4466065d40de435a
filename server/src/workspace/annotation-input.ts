// Opens an annotation file of any format as a stream of records, and finds the trees that it is about.
import path from "node:path";
import { type Format, formatOfName, formatOfText } from "../propbank/records";
import { InputError } from "../treebank/problem";
import type { Companions } from "./companions";
import type { TextEncoding } from "./encoding";
import { displayName, openText, peek, STANDARD_INPUT } from "./read";
import { type NumberedText, streamAnnotation } from "./segments";

export interface AnnotationInput {
  readonly file: string;
  readonly format: Format;
  readonly encoding: TextEncoding;
  /** To be read once. */
  readonly records: AsyncIterable<NumberedText[]>;
}

/** The format is the one that the name tells or, for a pipe and any other name, the one that the text has. */
export async function openAnnotation(file: string, finder: Companions): Promise<AnnotationInput> {
  const { pieces, encoding } = await openText(file, { encoding: await finder.encodingOf(file) });
  const { head, all } = await peek(pieces, 10_000, (parts) => parts.join(""));
  const format = formatOfName(file) ?? (head.trim() === "" ? "props" : formatOfText(head));
  if (!format) {
    throw new InputError(
      `${displayName(file)} is not annotation: it is in none of the formats props, prop, conll and jsonl.`,
    );
  }
  return { file, format, encoding, records: streamAnnotation(file, format, all) };
}

export async function openAnnotations(files: readonly string[], finder: Companions): Promise<AnnotationInput[]> {
  if (files.filter((file) => file === STANDARD_INPUT).length > 1)
    throw new InputError("Only one of the files can be standard input.");
  const inputs: AnnotationInput[] = [];
  for (const file of files) inputs.push(await openAnnotation(file, finder));
  return inputs;
}

/** The tree files of the first input that has any. One .prop file may have many, and then those of all the inputs. */
export async function findTrees(inputs: readonly AnnotationInput[], finder: Companions): Promise<string[]> {
  const found: string[][] = [];
  for (const { file, format } of inputs) {
    const { pairs } = await finder.treesOf(file, format === "jsonl" ? "props" : format);
    if (pairs.length > 0) found.push(pairs.map(({ trees }) => trees));
  }
  const names = new Set<string>();
  const isNew = (file: string): boolean => !names.has(path.resolve(file)) && !!names.add(path.resolve(file));
  return found.some(({ length }) => length > 1) ? found.flat().filter(isNew) : (found[0] ?? []);
}

/** Hands out a stream's batches in other sizes. */
export class Queue<Item> {
  private readonly batches: AsyncIterator<readonly Item[]>;
  private waiting: Item[] = [];
  /** How many items have been read from the stream. */
  private count = 0;

  constructor(
    batches: AsyncIterable<readonly Item[]>,
    private readonly keeps: (item: Item) => boolean,
  ) {
    this.batches = batches[Symbol.asyncIterator]();
  }

  /** Fewer only at the end of the stream. */
  async take(length: number): Promise<Item[]> {
    while (this.waiting.length < length && (await this.readMore()));
    return this.waiting.splice(0, length);
  }

  /** Reads the rest of the stream. */
  async total(): Promise<number> {
    while (await this.readMore()) this.waiting.length = 0;
    return this.count;
  }

  private async readMore(): Promise<boolean> {
    const next = await this.batches.next();
    const items = next.done ? [] : next.value.filter(this.keeps);
    this.waiting = this.waiting.concat(items);
    this.count += items.length;
    return !next.done;
  }
}
