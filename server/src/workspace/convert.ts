// Streams an annotation file out in another format, and counts what that format cannot hold.
import { parseRecord } from "../propbank/annotation";
import { parseBlock } from "../propbank/block";
import type { Frames } from "../propbank/frames";
import { changesRoles, lossesOf } from "../propbank/losses";
import type { Format } from "../propbank/records";
import { Signer } from "../propbank/signer";
import { conlluWords, fillSkeleton, treeWords } from "../propbank/skeleton";
import { plural } from "../propbank/source";
import { printAnnotation } from "../propbank/write";
import { InputError } from "../treebank/problem";
import { type AlignOptions, readAligned, refuseFaults, soundTree } from "./aligned";
import { type AnnotationInput, Queue } from "./annotation-input";
import { placeText } from "./place";
import { displayName, streamText } from "./read";
import { type NumberedText, streamAnnotation, streamTrees } from "./segments";

export interface ConvertOptions extends AlignOptions {
  readonly to: Format;
  /** For propositions that name none. */
  readonly annotator?: string;
  readonly frames?: Frames;
}

/** The text of the output, in pieces. */
export async function* convert(input: AnnotationInput, options: ConvertOptions): AsyncGenerator<string> {
  const { to, annotator, frames, onNotice } = options;
  const losses = new Map<string, number>();
  const signer = new Signer(annotator, to);
  let layout: string | undefined;
  for await (const batch of readAligned([input], options)) {
    let text = "";
    for (const sentence of batch) {
      const [{ propositions, place, origin, ownTree, block }] = sentence.annotations;
      const tree = sentence.tree ?? ownTree?.();
      if (!tree) throw missingTrees(input);
      layout = block?.layout.name;
      for (const loss of lossesOf(to, propositions)) {
        if (changesRoles(loss) && place)
          onNotice(`${placeText(place)}: ${to} cannot hold ${loss}, so this sentence's roles change.`);
        else losses.set(loss, (losses.get(loss) ?? 0) + 1);
      }
      const signed = propositions.map((one) => signer.sign(one));
      const file = sentence.file ?? origin?.file ?? input.file;
      const number = sentence.tree ? sentence.number : (origin?.number ?? sentence.number);
      text += printAnnotation(to, { file, number, tree, propositions: signed }, frames);
    }
    yield text;
  }
  for (const notice of signer.notices()) onNotice(notice);
  const lost = [...losses].map(([loss, count]) => `${loss} (${plural(count, "proposition")})`);
  if (layout === "conll-2012") lost.push("word senses, speakers, named entities and coreference");
  if (input.format === "conll") lost.push(to === "jsonl" ? "tags and trees" : "words, tags and trees");
  if (lost.length > 0) onNotice(`${to} cannot hold: ${lost.join("; ")}.`);
}

export function missingTrees({ file }: AnnotationInput): InputError {
  return new InputError(
    `This conversion needs the trees of ${displayName(file)}, and none can be found. Name them with --trees.`,
  );
}

/** The input's own text, once each record has been found readable. */
export async function* copy({ format, records }: AnnotationInput): AsyncGenerator<string> {
  const json = format === "jsonl" ? await import("../propbank/read-jsonl") : undefined;
  for await (const batch of records) {
    for (const record of batch.filter(({ hasTree }) => hasTree)) {
      const read = format === "jsonl" ? json?.parseJsonLine(record.text) : parseRecord(format, record.text);
      if (read) refuseFaults(record, read);
    }
    yield batch.map(({ text }) => text).join("");
  }
}

export interface FillOptions extends Pick<AlignOptions, "finder" | "onNotice"> {
  /** Whether a sentence with another number of words is left out, rather than an error. */
  readonly skipMismatched?: boolean;
}

export function isConlluFile(file: string): boolean {
  return /\.conllu(?:\.gz)?$/i.test(file);
}

/** A CoNLL input with the words of a tree file or a CoNLL-U file in place of its `[WORD]`s. */
export function withWords(input: AnnotationInput, file: string, options: FillOptions): AnnotationInput {
  async function* records(): AsyncGenerator<NumberedText[]> {
    const encoding = await options.finder.encodingOf(file);
    const isConllu = isConlluFile(file);
    const sentences = isConllu
      ? streamAnnotation(file, "conll", streamText(file, { encoding }))
      : streamTrees(file, { encoding });
    const queue = new Queue(sentences, ({ hasTree }) => hasTree);
    const fill = (record: NumberedText, source: NumberedText): NumberedText[] => {
      const block = parseBlock("conll", record.text);
      refuseFaults(record, block);
      const words = isConllu ? conlluWords(source.text) : treeWords(soundTree(source), block.grid.rows);
      if (words.length === block.grid.rows) return [{ ...record, text: fillSkeleton(block, words) }];
      const counts = `${plural(block.grid.rows, "row")}, but ${plural(words.length, "word")} at ${placeText(source.place)}`;
      const message = `${placeText(record.place)}: This sentence has ${counts}.`;
      if (!options.skipMismatched)
        throw new InputError(`${message} Use --skip-mismatched to leave such sentences out.`);
      options.onNotice(`${message} It is left out.`);
      return [];
    };
    let count = 0;
    for await (const batch of input.records) {
      const blocks = batch.filter(({ hasTree }) => hasTree);
      const sources = await queue.take(blocks.length);
      count += blocks.length;
      yield batch.flatMap((record, at) =>
        !record.hasTree ? record : at < sources.length ? fill(record, sources[at]) : [],
      );
    }
    const total = await queue.total();
    if (total !== count) {
      throw new InputError(
        `${displayName(input.file)} has ${plural(count, "sentence")}, but ${displayName(file)} has ${total}.`,
      );
    }
  }
  return { ...input, records: records() };
}
