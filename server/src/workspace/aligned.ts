// Reads annotation files of any formats side by side, sentence by sentence. The first fault ends the job.
import { type Block, ConllColumn, parseBlock, resolveBlock } from "../propbank/block";
import { conllSentence } from "../propbank/conll";
import { groupBy } from "../propbank/follow/sequence";
import { lineKey, parsePointerLine } from "../propbank/pointer-line";
import type { Proposition } from "../propbank/proposition";
import type { JsonSentence } from "../propbank/read-jsonl";
import { resolveLine } from "../propbank/resolve-line";
import { type AnnotationProblem, plural, type Reading } from "../propbank/source";
import { wordField } from "../propbank/write-columns";
import { parseTree } from "../treebank/parse";
import { InputError } from "../treebank/problem";
import { isDamaged, type Tree } from "../treebank/tree";
import { type AnnotationInput, Queue } from "./annotation-input";
import type { Companions } from "./companions";
import { type Place, placeText } from "./place";
import { matchPaths } from "./pointer-index";
import { displayName } from "./read";
import { describeProblem, type NumberedText, type PlacedText, streamTrees } from "./segments";

/** One input's part of a sentence. */
export interface Annotation {
  readonly propositions: readonly Proposition[];
  /** Where it starts. Absent where a pointer file has no line for the tree. */
  readonly place?: Place;
  /** The number of words, where the format tells it. */
  readonly length?: number;
  readonly block?: Block;
  /** The tree file that it names, and its number there. */
  readonly origin?: { readonly file: string; readonly number?: number };
  /** The tree that the format itself holds: for jsonl a flat one, of the tokens. */
  readonly ownTree?: () => Tree;
}

export interface AlignedSentence {
  /** The tree file, when there is one. */
  readonly file: string | undefined;
  /** From 0, in the tree file if there is one. */
  readonly number: number;
  readonly tree: Tree | undefined;
  /** One for each input. */
  readonly annotations: readonly Annotation[];
}

export interface AlignOptions {
  readonly finder: Companions;
  /** Pointer files need some. Columns are counted against them, in this order. */
  readonly treeFiles: readonly string[];
  readonly onNotice: (message: string) => void;
}

interface TreeText extends NumberedText {
  readonly file: string;
}

type Reader = (tree: Tree | undefined) => Annotation;

interface Source {
  /** How to read the input's part of the next sentences. There are fewer when the input ends. */
  take(length: number, trees: readonly TreeText[]): Promise<Reader[]>;
  /** The number of sentences, for a format that has a record for each. It throws when lines are left over. */
  finish(): Promise<number | undefined>;
}

const BATCH = 256;

/** Each batch is parsed as it is iterated, so that one sentence at a time is alive. */
export async function* readAligned(
  inputs: readonly AnnotationInput[],
  options: AlignOptions,
): AsyncGenerator<Iterable<AlignedSentence>> {
  const { treeFiles } = options;
  const sources: Source[] = [];
  for (const input of inputs)
    sources.push(await (input.format === "prop" ? pointerSource(input, options) : recordSource(input)));
  const queue = treeFiles.length > 0 ? new Queue(treeTexts(options), ({ hasTree }) => hasTree) : undefined;
  for (let first = 0, length = BATCH; length === BATCH; first += BATCH) {
    const trees = (await queue?.take(BATCH)) ?? [];
    const readers: Reader[][] = [];
    for (const source of sources) readers.push(await source.take(BATCH, trees));
    length = Math.min(queue ? trees.length : BATCH, ...readers.map((own) => own.length));
    yield sentences(first, length, trees, readers);
  }
  const totals = queue
    ? [{ name: treeFiles.map(displayName).join(", "), total: await queue.total(), noun: "tree" }]
    : [];
  for (const [at, { file, format }] of inputs.entries()) {
    const total = format === "prop" ? undefined : await sources[at].finish();
    if (total !== undefined) totals.push({ name: displayName(file), total, noun: "sentence" });
  }
  const other = totals.find(({ total }) => total !== totals[0].total);
  if (other) {
    const [a, b] = [other, totals[0]].map(({ name, total, noun }) => `${name} has ${plural(total, noun)}`);
    throw new InputError(`${a}, but ${b}.`);
  }
  for (const [at, { format }] of inputs.entries()) if (format === "prop") await sources[at].finish();
}

async function* treeTexts({ treeFiles, finder }: AlignOptions): AsyncGenerator<TreeText[]> {
  for (const file of treeFiles) {
    for await (const batch of streamTrees(file, { encoding: await finder.encodingOf(file) })) {
      yield batch.map((text) => ({ ...text, file }));
    }
  }
}

function* sentences(
  first: number,
  length: number,
  trees: readonly TreeText[],
  readers: readonly Reader[][],
): Generator<AlignedSentence> {
  for (let at = 0; at < length; at++) {
    const text = trees.at(at);
    const tree = text && soundTree(text);
    const annotations = readers.map((own) => own[at](tree));
    const [one] = annotations;
    const other = tree ? undefined : annotations.find((annotation) => annotation.length !== one.length);
    if (other?.place && one.place) {
      const counts = `${plural(other.length ?? 0, "word")}, but ${one.length} at ${placeText(one.place)}`;
      throw new InputError(`${placeText(other.place)}: This sentence has ${counts}.`);
    }
    yield { file: text?.file, number: text?.number ?? first + at, tree, annotations };
  }
}

export function soundTree(text: PlacedText): Tree {
  const tree = parseTree(text.text);
  if (isDamaged(tree)) throw new InputError(describeProblem(text, tree.problems[0]));
  return tree;
}

export function refuseFaults(record: PlacedText, { problems }: { problems: readonly AnnotationProblem[] }): void {
  const fault = problems.find(({ harmless }) => !harmless);
  if (fault) throw new InputError(describeProblem(record, fault));
}

async function recordSource({ format, records }: AnnotationInput): Promise<Source> {
  const queue = new Queue(records, ({ hasTree }) => hasTree);
  // Its validator takes a while to load.
  const json = format === "jsonl" ? await import("../propbank/read-jsonl") : undefined;
  const read = (record: PlacedText, tree: Tree | undefined): Annotation =>
    json
      ? ofJson(record, json.parseJsonLine(record.text), tree)
      : ofBlock(record, parseBlock(format === "conll" ? format : "props", record.text), tree);
  return {
    take: async (length) => (await queue.take(length)).map((record) => (tree) => read(record, tree)),
    finish: () => queue.total(),
  };
}

function ofBlock(record: PlacedText, block: Block, tree: Tree | undefined): Annotation {
  const { grid, layout } = block;
  const reading = tree ? resolveBlock(block, tree) : block;
  refuseFaults(record, reading);
  const annotation = { propositions: asWritten(reading), place: record.place, length: grid.rows, block };
  if (layout.name === "props") return annotation;
  const number = Number(grid.cell(0, ConllColumn.sentence));
  const origin = {
    file: grid.cell(0, ConllColumn.file),
    number: layout.name === "unified" && Number.isInteger(number) ? number : undefined,
  };
  const ownTree = (): Tree => {
    const sentence = conllSentence(block);
    refuseFaults(record, sentence);
    return sentence.tree;
  };
  return { ...annotation, origin, ownTree };
}

/** A tagger's column may lack its V, and may then have an argument on the predicate. */
function asWritten({ propositions, sources }: Reading): readonly Proposition[] {
  if (sources.every(({ rel }) => rel)) return propositions;
  return propositions.map((proposition, at) => (sources[at].rel ? proposition : { ...proposition, rel: [] }));
}

function ofJson(record: PlacedText, sentence: JsonSentence, tree: Tree | undefined): Annotation {
  const { file, number, tokens, propositions } = sentence;
  refuseFaults(record, sentence);
  if (tree && tree.words.length !== tokens.length) {
    const counts = `${plural(tokens.length, "token")}, but its tree has ${plural(tree.words.length, "word")}`;
    throw new InputError(`${placeText(record.place)}: This sentence has ${counts}.`);
  }
  const ownTree = (): Tree => parseTree(`(TOP${tokens.map((token) => `(XX ${wordField(token)} )`).join("")})`);
  const origin = file === undefined ? undefined : { file, number };
  return { propositions, place: record.place, length: Math.max(1, tokens.length), origin, ownTree };
}

async function pointerSource(
  { file, records }: AnnotationInput,
  { treeFiles, onNotice }: AlignOptions,
): Promise<Source> {
  if (treeFiles.length === 0) {
    throw new InputError(`${displayName(file)} has pointers into trees that cannot be found. Name them with --trees.`);
  }
  const lines: { record: PlacedText; field: string; tree: number }[] = [];
  for await (const batch of records) {
    for (const record of batch.filter(({ hasTree }) => hasTree)) {
      const key = lineKey(record.text);
      if (key) lines.push({ record, field: key.file, tree: key.tree });
      else refuseFaults(record, parsePointerLine(record.text));
    }
  }
  const fields = [...new Set(lines.map(({ field }) => field))];
  const owners =
    treeFiles.length === 1 && fields.length === 1
      ? new Map([[fields[0], treeFiles[0]]])
      : matchPaths(fields, treeFiles);
  const others = fields.filter((field) => !owners.has(field));
  if (others.length > 0) {
    const message = `${displayName(file)} has lines for ${plural(others.length, "tree file")} not at hand, such as ${others[0]}.`;
    if (owners.size === 0) throw new InputError(message);
    onNotice(`${message} They are left out.`);
  }
  const byTree = groupBy(
    lines.filter(({ field }) => owners.has(field)),
    ({ field, tree }) => `${tree} ${owners.get(field)}`,
  );
  const reader = (text: TreeText): Reader => {
    const own = byTree.get(`${text.number} ${text.file}`) ?? [];
    byTree.delete(`${text.number} ${text.file}`);
    return (tree) => {
      const propositions = own.flatMap(({ record }) => {
        const reading = resolveLine(parsePointerLine(record.text), tree ?? soundTree(text));
        refuseFaults(record, reading);
        return reading.propositions;
      });
      return { propositions: propositions.sort((a, b) => a.word - b.word), place: own.at(0)?.record.place };
    };
  };
  return {
    take: async (_, trees) => trees.map(reader),
    async finish(): Promise<undefined> {
      for (const [{ record, field, tree }] of byTree.values()) {
        throw new InputError(
          `${placeText(record.place)}: This line is about tree ${tree}, which ${owners.get(field)} does not have.`,
        );
      }
    },
  };
}
