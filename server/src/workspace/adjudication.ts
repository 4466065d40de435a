// An adjudication: the disagreements of two annotations, the decisions so far, and the third file that they go to.
import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { type Dispute, disputesOf } from "../ide/adjudication";
import { adjudicate, type Choice, type Sides } from "../propbank/adjudicate";
import { Agreement, type AgreementFigures, type Disagreement, disagreements } from "../propbank/diff";
import type { Loss } from "../propbank/losses";
import type { Proposition } from "../propbank/proposition";
import type { ComparedFiles, ComparisonPlan } from "../protocol/health";
import { parseTree } from "../treebank/parse";
import { InputError } from "../treebank/problem";
import type { Tree } from "../treebank/tree";
import { commonFolder } from "./common-folder";
import { Companions } from "./companions";
import {
  type ComparedSentence,
  type CompareOptions,
  compare,
  hasTrees,
  openComparison,
  treeOfSentence,
} from "./compare";
import { Decisions, decisionsFileOf } from "./decisions";
import { stemOf } from "./files";
import { countLineBreaks } from "./place";
import { readText } from "./read";
import { resultFormat, type Slot } from "./result-format";
import { writeText } from "./write";

export interface AdjudicationOptions extends CompareOptions {
  /** Signs the result's propositions. */
  readonly annotator: string;
  /** Awaited before each sentence, with the share of the first file that has been read. It throws to cancel. */
  readonly pause: (share: number) => Promise<void> | undefined;
}

/** The result as it would be written now. */
export interface Draft {
  /** What its format cannot hold. */
  readonly losses: readonly Loss[];
  /** Whether it would replace a file that this adjudication did not write, or that has been changed since. */
  readonly replaces: boolean;
  write(): Promise<void>;
}

export interface Adjudication {
  readonly disputes: readonly Dispute[];
  readonly agreement: AgreementFigures;
  readonly decisions: Decisions;
  draft(pause: () => Promise<void> | undefined): Promise<Draft>;
}

/** A sentence of the result: its text if it is agreed, and otherwise how to print it by the decisions of the moment. */
type Piece = string | ((losses: Set<Loss>) => string);

/** Pointers hold the most, so the result has them if either side does. It goes in the folder that holds both. */
export async function planAdjudication(files: ComparedFiles): Promise<ComparisonPlan> {
  const comparison = await openComparison(files, new Companions());
  const { file, format } = comparison.inputs.find((input) => input.format === "prop") ?? comparison.inputs[0];
  const folder = commonFolder(comparison.inputs.map((input) => input.file));
  const name = `${stemOf(file)}.adjudicated.${format === "conll" ? "gold_conll" : format}`;
  // Leaving a stream closes its file.
  for (const { records } of comparison.inputs) for await (const _ of records) break;
  return { needsTrees: !hasTrees(comparison), result: path.join(folder, name) };
}

/** The same for two names of one file, and another once the file has changed. */
function identityOf(file: string): string | undefined {
  const status = existsSync(file) ? statSync(file, { bigint: true }) : undefined;
  return status && `${status.dev} ${status.ino} ${status.size} ${status.mtimeNs}`;
}

export async function openAdjudication(
  files: ComparedFiles,
  result: string,
  options: AdjudicationOptions,
): Promise<Adjudication> {
  const comparison = await openComparison(files, new Companions());
  if (!hasTrees(comparison)) throw new InputError(`No trees can be found for ${path.basename(files.a)}.`);
  const inputs = comparison.inputs.map(({ file }) => file);
  const sources = new Map([...inputs, ...comparison.treeFiles].map((file) => [file, identityOf(file)]));
  const checkSources = (): void => {
    const outputs = [result, decisionsFileOf(result)].map(identityOf);
    for (const [file, identity] of sources) {
      const name = path.basename(file);
      if (identityOf(file) !== identity) {
        throw new InputError(`${name} has changed. Compare the files again: your decisions are kept.`);
      }
      if (outputs.includes(identity)) throw new InputError(`The result must go to a third file, not to ${name}.`);
    }
  };
  checkSources();
  const format = await resultFormat(result, comparison);
  const decisions = await Decisions.beside(result);
  const encoding = await comparison.finder.encodingOf(files.a);
  const lines = 1 + countLineBreaks((await readText(files.a, { encoding })).text);
  const agreement = new Agreement();
  const disputes: Dispute[] = [];
  const agreedLosses = new Set<Loss>();

  function print(slot: Slot, tree: Tree, propositions: readonly Proposition[], losses: Set<Loss>): string {
    for (const loss of format.lossesOf(propositions)) losses.add(loss);
    return format.print(slot, tree, propositions);
  }

  /** Has a function of its own, so that it keeps no tree alive. */
  function awaiting(slot: Slot, sides: Sides, own: readonly Dispute[]): Piece {
    const { text, found } = own[0].sentence;
    const choiceOf = (one: Disagreement): Choice | undefined => decisions.choiceOf(own[found.indexOf(one)]);
    return (losses) => print(slot, parseTree(text), adjudicate(sides, found, choiceOf, options.annotator), losses);
  }

  function pieceOf(sentence: ComparedSentence): Piece {
    const sides = { a: sentence.a, b: sentence.b ?? sentence.a };
    const [slot, found] = [format.slotOf(sentence), disagreements(sides.a, sides.b)];
    const tree = treeOfSentence(sentence) as Tree;
    if (found.length === 0) {
      return print(
        slot,
        tree,
        adjudicate(sides, found, () => undefined, options.annotator),
        agreedLosses,
      );
    }
    const name = path.basename(sentence.file ?? slot.field);
    const own = disputesOf({ name, number: sentence.number, text: tree.text, found }, tree);
    disputes.push(...own);
    return awaiting(slot, sides, own);
  }

  const pieces: Piece[] = [];
  let line = 0;
  for await (const batch of compare(comparison, options)) {
    for (const sentence of batch) {
      line = Math.max(line, sentence.annotations[0].place?.line ?? 0);
      await options.pause(line / lines);
      if (sentence.b) agreement.add(sentence.a, sentence.b);
      pieces.push(pieceOf(sentence));
    }
  }

  // With the inputs' names, so that one comparison does not take another's result for its own.
  const names = inputs.map((file) => path.relative(path.dirname(result), file)).sort();
  const digestOf = (text: string): string => createHash("sha256").update(`${names}\n${text}`).digest("hex");
  async function draft(pause: () => Promise<void> | undefined): Promise<Draft> {
    checkSources();
    const losses = new Set(agreedLosses);
    let text = "";
    for (const piece of pieces) {
      if (typeof piece !== "string") await pause();
      text += typeof piece === "string" ? piece : piece(losses);
    }
    text += format.ending;
    const old = identityOf(result);
    const read = old && (await readText(result, { encoding: format.encoding.name }).catch(() => undefined));
    return {
      losses: [...losses],
      replaces: old !== undefined && (!read || digestOf(read.text) !== decisions.written),
      async write(): Promise<void> {
        // The user may have been asked a question meanwhile.
        checkSources();
        if (identityOf(result) !== old) throw new InputError(`${path.basename(result)} has just changed. Try again.`);
        await writeText(result, text, { encoding: format.encoding, force: old !== undefined });
        await decisions.recordWriting(digestOf(text));
      },
    };
  }
  return { disputes, agreement: agreement.result(), decisions, draft };
}
