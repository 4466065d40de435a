// Prints an adjudication's result sentence by sentence, in the dialect of the input that has the same format.
import path from "node:path";
import { parseBlock, resolveBlock } from "../propbank/block";
import { disagreements } from "../propbank/diff";
import { editBlock } from "../propbank/edit-block";
import { changesRoles, type Loss, lossesOf } from "../propbank/losses";
import type { Proposition } from "../propbank/proposition";
import { type Format, formatOfName, records } from "../propbank/records";
import { defaultStyle, type Style, styleOf } from "../propbank/style";
import { printAnnotation } from "../propbank/write";
import { asField, printBlock } from "../propbank/write-columns";
import { printLine } from "../propbank/write-line";
import { InputError } from "../treebank/problem";
import { applyEdits } from "../treebank/text-edit";
import type { Tree } from "../treebank/tree";
import type { AlignedSentence } from "./aligned";
import type { Comparison } from "./compare";
import { type TextEncoding, UTF8 } from "./encoding";
import { matchPaths } from "./pointer-index";
import { readText } from "./read";

/** What is kept of a sentence in order to print it later. */
export interface Slot {
  readonly number: number;
  /** The tree file, as the result names it. */
  readonly field: string;
  /** Its columns in the input, whose comments, spacing and further columns are kept. */
  readonly block: string | undefined;
}

export interface ResultFormat {
  readonly encoding: TextEncoding;
  /** What follows the last sentence, such as CoNLL's `#end document`. */
  readonly ending: string;
  slotOf(sentence: AlignedSentence): Slot;
  /** The details that the format drops. */
  lossesOf(propositions: readonly Proposition[]): Loss[];
  /** Throws InputError where the format would change the roles. */
  print(slot: Slot, tree: Tree, propositions: readonly Proposition[]): string;
}

export async function resultFormat(result: string, { inputs, treeFiles, finder }: Comparison): Promise<ResultFormat> {
  const format = formatOfName(result);
  if (!format) throw new InputError("The result's name must end in .prop, .props, .gold_conll or .jsonl.");
  if (format === "prop" && treeFiles.length === 0) {
    throw new InputError("Pointers need a tree file, and there is none. Name a result in another format.");
  }
  const at = inputs.findIndex((input) => input.format === format);
  const { file, encoding } = inputs[at] ?? { encoding: UTF8 };
  const read =
    format === "prop"
      ? () => finder.index(file)
      : async () => readText(file, { encoding: await finder.encodingOf(file) });
  const { text } = at >= 0 ? await read() : { text: "" };
  const style = format === "jsonl" ? undefined : at >= 0 ? styleOf(format, text) : defaultStyle(format);
  const written = format === "prop" && at >= 0 ? [...(await finder.index(file)).lines.keys()] : [];
  const fields = new Map(Array.from(matchPaths(written, treeFiles), ([field, trees]) => [trees, field]));
  if (written.length === 1 && treeFiles.length === 1) fields.set(treeFiles[0], written[0]);
  const nameOf = (trees: string): string =>
    fields.get(trees) ?? asField(path.relative(path.dirname(result), trees).replaceAll(path.sep, "/"));
  const last = format === "props" || format === "conll" ? [...records(format, text)].at(-1) : undefined;
  return {
    encoding,
    ending: last?.hasTree === false ? text.slice(last.start) : "",
    slotOf({ file: trees, number, annotations }): Slot {
      const origin = trees === undefined ? annotations.find((annotation) => annotation.origin)?.origin : undefined;
      const field = trees === undefined ? (origin?.file ?? "-") : nameOf(trees);
      return { number: origin?.number ?? number, field, block: annotations[at]?.block?.grid.text };
    },
    lossesOf: (propositions) => lossesOf(format, propositions).filter((loss) => loss !== "the annotator"),
    print: (slot, tree, propositions) => print(format, style, slot, tree, propositions),
  };
}

function print(
  format: Format,
  style: Style | undefined,
  { number, field: file, block }: Slot,
  tree: Tree,
  propositions: readonly Proposition[],
): string {
  if (!style || format === "jsonl") return printAnnotation(format, { file, number, tree, propositions });
  const own = { ...style, file };
  if (format === "prop") return propositions.map((one) => printLine(tree, number, one, own) + own.newline).join("");
  const loss = lossesOf(format, propositions).find(changesRoles);
  if (loss)
    throw new InputError(
      `Columns cannot hold ${loss}, as in tree ${number} of ${path.basename(file)}. A .prop file can.`,
    );
  if (block === undefined) return printBlock(tree, propositions, own, number);
  const parsed = parseBlock(format, block);
  const written = resolveBlock(parsed, tree).propositions;
  // A column that already says the same keeps its own way of cutting arguments into pieces.
  const wanted = propositions.map(
    (one) => written.find((old) => old.word === one.word && disagreements([old], [one]).length === 0) ?? one,
  );
  const isSame = wanted.length === written.length && wanted.every((one, at) => one === written[at]);
  return isSame ? block : applyEdits(block, editBlock(parsed, tree, wanted, style));
}
