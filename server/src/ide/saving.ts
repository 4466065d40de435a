// Turns changes of propositions into the text edits of a companion, reading no more of it than they need.
import { shifted } from "../lint/annotated";
import { editCompanion, editRecord, type PropositionChange } from "../propbank/edit";
import type { Frames } from "../propbank/frames";
import type { Proposition } from "../propbank/proposition";
import { type Style, styleOf } from "../propbank/style";
import { InputError, type TextRange } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import { isDamaged, isEmpty, type Tree } from "../treebank/tree";
import type { AnnotationDocument } from "./annotation";
import type { Companion } from "./companion";
import type { Segment } from "./document";
import { treeOf } from "./trees";

const STYLE_SAMPLE = 50_000;
/** A file that has no trace in so many trees has none. */
const TRACE_SAMPLE = 500;

export interface Destination {
  readonly companion: Companion;
  /** The trees that its text is about. */
  readonly trees: readonly Segment[];
  /** The tree file's name, for the path field. */
  readonly file: string;
  readonly frames: Frames | undefined;
}

export function hasTraces(trees: readonly Segment[]): boolean {
  return trees.slice(0, TRACE_SAMPLE).some((segment) => treeOf(segment).terminals.some(isEmpty));
}

export function styleOfDocument(document: AnnotationDocument, frames: Frames | undefined): Style {
  const start = document.counted.find(({ text }) => document.format === "prop" || text.includes("("))?.offset ?? 0;
  return { ...styleOf(document.format, document.getText({ start, end: start + STYLE_SAMPLE })), frames };
}

/** In the document's offsets. Throws an InputError when a record that must change does not fit its tree. */
export function companionEdits(destination: Destination, changes: readonly PropositionChange[]): TextEdit[] {
  const { companion, trees, file, frames } = destination;
  const { document, paths } = companion;
  const { format } = document;
  const soundTree = (number: number): Tree | undefined => {
    const tree = trees[number] && treeOf(trees[number]);
    if (tree && isDamaged(tree)) throw new InputError(`Tree ${number} of ${file} has a syntax error. Mend it first.`);
    return tree;
  };
  const only = changes.every(({ tree }) => tree === changes[0].tree) ? changes.at(0)?.tree : undefined;
  const tree = only === undefined ? undefined : soundTree(only);
  if (only !== undefined && tree && format !== "prop" && only < document.counted.length) {
    const block = document.counted[only];
    const kept = companion.saved(only, tree).map(({ proposition }) => proposition);
    const edits = editRecord(document.recordOf(block), tree, changed(kept, changes), styleOfDocument(document, frames));
    return edits.map((edit) => shifted(edit, block.offset));
  }
  const near = only !== undefined && format === "prop" ? linesNear(companion, only, trees.length) : undefined;
  const text = document.getText(near);
  const owns = paths && ((field: string): boolean => paths.includes(field));
  const whole = {
    format,
    text,
    trees: { length: trees.length, at: soundTree },
    file: paths?.[0] ?? file,
    owns,
    frames,
  };
  return editCompanion(whole, changes).map((edit) => shifted(edit, near?.start ?? 0));
}

function changed(propositions: readonly Proposition[], changes: readonly PropositionChange[]): Proposition[] {
  const kept = propositions.filter(({ word }) => changes.every((change) => change.word !== word));
  return [...kept, ...changes.flatMap(({ proposition }) => proposition ?? [])];
}

/** The lines of a tree or, if it has none, of the nearest that has: where its new lines belong. */
function linesNear(companion: Companion, number: number, count: number): TextRange | undefined {
  for (let step = 0; step < count; step++) {
    const lines = companion.records(step <= number ? number - step : step);
    const last = lines.at(-1);
    if (last) return { start: lines[0].offset, end: last.offset + last.text.length };
  }
  return undefined;
}
