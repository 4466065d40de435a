// Labels a batch of unparsed trees and prints the result. It runs alike in the main thread and in a worker.
import picocolors from "picocolors";
import { parseBlock, resolveBlock } from "../../propbank/block";
import type { Frames } from "../../propbank/frames";
import { parsePointerLine } from "../../propbank/pointer-line";
import { type Proposition, parseTarget, targetOf, UNREVIEWED } from "../../propbank/proposition";
import type { AnnotationFormat, Format } from "../../propbank/records";
import type { CorpusScheme } from "../../propbank/scheme";
import { printAnnotation } from "../../propbank/write";
import { escapeTerminal } from "../../render/escape";
import { sentenceText } from "../../render/sentence";
import type { Labeller, Target } from "../../srl/api";
import { parseTree } from "../../treebank/parse";
import { isDamaged, isEmpty, type Tree, textOf } from "../../treebank/tree";
import { loadFrames } from "../../workspace/frames";
import { loadLabeller } from "../../workspace/model";
import type { PairedText } from "../../workspace/pairs";
import { placeAfter } from "../../workspace/place";
import { remember } from "../../workspace/remember";
import { describeProblem } from "../../workspace/segments";
import { suggest } from "../../workspace/suggest";

export type OutputFormat = Format | "text";

/** What is the same for all the trees of a file. */
export interface Setup {
  readonly to: OutputFormat;
  readonly coloured: boolean;
  /** The tree file, as the output names it. */
  readonly file: string;
  /** The format of the records that name the predicates, if there are any. */
  readonly targets?: AnnotationFormat;
  readonly scheme: CorpusScheme;
  readonly model?: string;
  readonly frames?: string;
  readonly encoding?: string;
}

export interface Batch {
  readonly setup: Setup;
  readonly trees: readonly PairedText[];
}

export interface BatchResult {
  output: string;
  /** Bad input. */
  readonly faults: string[];
  /** Sound trees that could not be labelled. */
  readonly notices: string[];
}

const labellers = new Map<string | undefined, Promise<Labeller>>();
const frameSets = new Map<string | undefined, Promise<Frames | undefined>>();

export async function labelBatch({ setup, trees }: Batch): Promise<BatchResult> {
  const { to, file, model, scheme } = setup;
  const needsFrames = setup.frames !== undefined || (to !== "props" && to !== "jsonl");
  const [labeller, frames] = await Promise.all([
    remember(labellers, model, () => loadLabeller(model)),
    needsFrames ? remember(frameSets, setup.frames, () => loadFrames(setup.frames, setup.encoding)) : undefined,
  ]);
  const result: BatchResult = { output: "", faults: [], notices: [] };
  for (const paired of trees) {
    const tree = parseTree(paired.text);
    const canLabel = check(tree, paired, labeller, result);
    if (!paired.hasTree) continue;
    const targets = canLabel && setup.targets ? targetsOf(tree, paired, setup.targets, result.faults) : undefined;
    const options = { targets, scheme, frames: setup.frames === undefined ? undefined : frames };
    let propositions: Proposition[] = canLabel ? suggest(labeller, tree, options) : [];
    if (to === "props" && targets) propositions = propositions.map((own, at) => asGiven(own, targets[at]));
    // A suggestion without arguments has no confidence to tell it by.
    if (to === "jsonl") propositions = propositions.map((own) => ({ ...own, annotator: UNREVIEWED }));
    result.output +=
      to === "text"
        ? printText(tree, paired, propositions, frames, setup.coloured)
        : printAnnotation(to, { file, number: paired.number, tree, propositions }, frames);
  }
  return result;
}

/** Reports what is wrong with a tree, and tells whether it can be labelled. */
function check(tree: Tree, paired: PairedText, labeller: Labeller, { faults, notices }: BatchResult): boolean {
  // Stray text before a tree is a fault, but leaves the tree's shape certain.
  const own = paired.hasTree ? tree.problems.filter(({ end }) => end > tree.root.start) : [];
  const stray = tree.problems.find((problem) => !own.includes(problem));
  if (stray) faults.push(describeProblem(paired, stray));
  const report = (messages: string[], { start, message }: { start: number; message: string }): false => {
    messages.push(describeProblem(paired, { start, message: `${message} Tree ${paired.number} is not labelled.` }));
    return false;
  };
  if (own.length > 0) return report(isDamaged({ ...tree, problems: own }) ? faults : notices, own[0]);
  if (tree.words.length === 0) return false;
  const message = "The model does not know the language or the tags of this tree.";
  return labeller.understands(tree) || report(notices, { start: tree.root.start, message });
}

/** Only the predicates are read, so that faults among the roles do not matter. */
function targetsOf(tree: Tree, { records }: PairedText, format: AnnotationFormat, faults: string[]): Target[] {
  const targets = new Map<number, Target>();
  for (const record of records) {
    if (format !== "prop") {
      const { propositions, problems } = resolveBlock(parseBlock(format, record.text), tree);
      const misfit = problems.find(({ code }) => code === "row-count" || code === "too-large");
      if (misfit) faults.push(describeProblem(record, misfit));
      for (const { word, lemma, roleset } of propositions) targets.set(word, { word, lemma, roleset });
      continue;
    }
    const { header, problems } = parsePointerLine(record.text);
    const terminal = header && tree.terminals[header.terminal];
    if (!header) {
      faults.push(describeProblem(record, problems[0]));
    } else if (!terminal || isEmpty(terminal)) {
      const message = `Terminal ${header.terminal} of tree ${header.tree} is not a word.`;
      faults.push(describeProblem(record, { start: header.fields.terminal.start, message }));
    } else if (!targets.has(terminal.firstWord)) {
      targets.set(terminal.firstWord, { word: terminal.firstWord, ...parseTarget(header.fields.roleset.text) });
    }
  }
  return [...targets.values()].sort((a, b) => a.word - b.word);
}

function asGiven(proposition: Proposition, { lemma = proposition.lemma, roleset }: Target): Proposition {
  return { ...proposition, lemma, roleset };
}

function printText(
  tree: Tree,
  { place, text }: PairedText,
  propositions: readonly Proposition[],
  frames: Frames | undefined,
  coloured: boolean,
): string {
  const { bold, dim } = picocolors.createColors(coloured);
  const { file, line } = placeAfter(place, text, tree.root.start);
  const sentence = textOf(tree, { start: 0, end: tree.words.length });
  const lines = [`${dim(escapeTerminal(`${file}:${line}`))} ${escapeTerminal(sentence)}`];
  for (const proposition of propositions) {
    const target = targetOf(proposition);
    const meaning = frames?.roleset(target)?.name;
    lines.push(`  ${bold(escapeTerminal(target))}${meaning ? ` ${dim(escapeTerminal(`(${meaning})`))}` : ""}`);
    lines.push(`    ${sentenceText(tree, proposition, coloured)}`);
  }
  return `${lines.join("\n")}\n\n`;
}
