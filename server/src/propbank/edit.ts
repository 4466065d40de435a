// Saves propositions into an annotation file of any format, as minimal edits in the file's own style.
import { lineEnd } from "../treebank/characters";
import { InputError } from "../treebank/problem";
import { shiftEdits, type TextEdit } from "../treebank/text-edit";
import type { Tree } from "../treebank/tree";
import {
  type AnnotationRecord,
  isBlock,
  type PlacedRecord,
  parseRecord,
  placeRecords,
  resolveRecord,
} from "./annotation";
import { editBlock } from "./edit-block";
import type { Frames } from "./frames";
import { Grid, lineStart } from "./grid";
import { lineKey } from "./pointer-line";
import type { Proposition } from "./proposition";
import type { AnnotationFormat } from "./records";
import { baseRole } from "./roles";
import { type Style, styleOf } from "./style";
import { pairReferences } from "./to-pointers";
import { printBlock } from "./write-columns";
import { editLine, printLine } from "./write-line";

/**
 * The edits, in offsets of the record's text, after which it holds exactly these propositions: any number for a block,
 * and one or none for a line. Throws an InputError, and changes nothing, when the record does not fit the tree.
 */
export function editRecord(
  record: AnnotationRecord,
  tree: Tree,
  propositions: readonly Proposition[],
  style: Style,
): TextEdit[] {
  if (isBlock(record)) return editBlock(record, tree, propositions, style);
  if (propositions.length > 0) return editLine(record, tree, propositions[0], style);
  return record.header ? [removeLine(record.header.text)] : [];
}

function removeLine(text: string): TextEdit {
  const { start } = new Grid(text).rowRange(0);
  return { start: lineStart(text, start), end: Math.min(text.length, lineEnd(text, start) + 1), text: "" };
}

/** The proposition with another role for one argument. A base and its `R-` role change together. */
export function withRole(proposition: Proposition, index: number, role: string): Proposition {
  const args = proposition.args.with(index, { ...proposition.args[index], role });
  for (const [base, reference] of pairReferences(proposition.args)) {
    if (index === base && !role.startsWith("R-")) args[reference] = { ...args[reference], role: `R-${role}` };
    if (index === reference && role.startsWith("R-")) args[base] = { ...args[base], role: baseRole(role) };
  }
  return { ...proposition, args };
}

export interface Companion {
  readonly format: AnnotationFormat;
  /** Empty for a file that does not exist yet. */
  readonly text: string;
  /** Only the trees that change, and those that lack a block, are asked for. */
  readonly trees: Pick<readonly Tree[], "length" | "at">;
  /** The path field, for a file that has none for these trees yet. */
  readonly file: string;
  /** Whether a path field names these trees, where one .prop serves many tree files. */
  readonly owns?: (file: string) => boolean;
  readonly frames?: Frames;
}

/** Adds or replaces the proposition of a word or, without one, removes it. */
export interface PropositionChange {
  readonly tree: number;
  readonly word: number;
  readonly proposition: Proposition | undefined;
}

/**
 * The edits of the whole text, in order. A column file also gets the blocks that it lacks, so that with no changes
 * and no text this makes a new companion. Throws an InputError when a record that must change does not fit its tree.
 */
export function editCompanion(companion: Companion, changes: readonly PropositionChange[]): TextEdit[] {
  const { format, text, file, frames } = companion;
  const style = { ...styleOf(format, text, file), frames };
  const byTree = new Map<number, Map<number, Proposition | undefined>>();
  for (const { tree, word, proposition } of changes)
    byTree.set(tree, (byTree.get(tree) ?? new Map()).set(word, proposition));
  const edits = format === "prop" ? editLines(companion, byTree, style) : editBlocks(companion, byTree, style);
  return edits.sort((a, b) => a.start - b.start || a.end - b.end);
}

type Changes = ReadonlyMap<number, ReadonlyMap<number, Proposition | undefined>>;

function treeAt({ trees }: Companion, number: number): Tree {
  const tree = trees.at(number);
  if (!tree) throw new InputError(`There is no tree ${number}.`);
  return tree;
}

function editBlocks(companion: Companion, changes: Changes, style: Style): TextEdit[] {
  const { format, text, trees } = companion;
  const blocks = placeRecords(format, text);
  const added = (number: number): Proposition[] => [...(changes.get(number)?.values() ?? [])].filter((one) => !!one);
  const edits = [...changes].flatMap(([number, words]) => {
    const tree = treeAt(companion, number);
    if (number >= blocks.length) return [];
    const block = parseRecord(format, blocks[number].text);
    const kept = resolveRecord(block, tree).propositions.filter(({ word }) => !words.has(word));
    return shiftEdits(editRecord(block, tree, [...kept, ...added(number)], style), blocks[number].offset);
  });
  if (blocks.length >= trees.length) return edits;
  let missing = "";
  for (let number = blocks.length; number < trees.length; number++) {
    missing += printBlock(treeAt(companion, number), added(number), style, number);
  }
  const end = text.trimEnd().length;
  if (end === 0) return [{ start: text.length, end: text.length, text: missing }];
  // The new blocks go before whatever ends the file, be it blank lines or no line break at all.
  const at = visibleLineEnd(text, end);
  return [...edits, { start: at, end: at, text: style.newline + style.newline + missing.trimEnd() }];
}

/** The end of the line that holds `at`, before its line break. */
function visibleLineEnd(text: string, at: number): number {
  const end = lineEnd(text, at);
  return text[end - 1] === "\r" ? end - 1 : end;
}

function editLines(companion: Companion, changes: Changes, fileStyle: Style): TextEdit[] {
  const { text, owns = () => true } = companion;
  const own = placeRecords("prop", text).filter(({ file }) => file !== undefined && owns(file));
  const style =
    own.length > 0
      ? { ...styleOf("prop", own[0].text), frames: fileStyle.frames, newline: fileStyle.newline }
      : { ...fileStyle, file: companion.file };
  const keyed = own.map((line) => ({ line, key: keyOf(line.tree ?? 0, lineKey(line.text)?.terminal ?? 0) }));
  const lines = new Map(keyed.toReversed().map(({ key, line }) => [key, line]));
  const edits: TextEdit[] = [];
  const additions: { key: number; text: string }[] = [];
  for (const [number, words] of changes) {
    const tree = treeAt(companion, number);
    for (const [word, proposition] of words) {
      const key = keyOf(number, tree.words[word].firstTerminal);
      const line = lines.get(key);
      if (line) {
        const own = editRecord(parseRecord("prop", line.text), tree, proposition ? [proposition] : [], style);
        edits.push(...shiftEdits(own, line.offset));
      } else if (proposition) additions.push({ key, text: printLine(tree, number, proposition, style) });
    }
  }
  // Each new line goes before the line that follows it in the sentence order, and the rest after the last line.
  keyed.sort((a, b) => a.key - b.key);
  const last = own.at(-1);
  const end = last ? last.offset + removeLine(last.text).end : text.length;
  let next = 0;
  for (const addition of additions.sort((a, b) => a.key - b.key)) {
    while (next < keyed.length && keyed[next].key < addition.key) next++;
    const at = next < keyed.length ? startOf(keyed[next].line) : end;
    edits.push({ start: at, end: at, text: addition.text + style.newline });
  }
  return /[^\n\uFEFF]$/.test(text.slice(-1)) ? withoutFinalBreak(text, edits, style.newline) : edits;
}

function keyOf(tree: number, terminal: number): number {
  return tree * 1e6 + terminal;
}

function startOf(line: PlacedRecord): number {
  return line.offset + removeLine(line.text).start;
}

/** Adapts edits of whole lines to a file whose last line has no line break, and keeps it so. */
function withoutFinalBreak(text: string, edits: readonly TextEdit[], newline: string): TextEdit[] {
  const rest = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  let start = text.length;
  let tail = "";
  for (let last = rest.at(-1); last && last.end === start; last = rest.at(-1)) {
    const isWholeLine = last.text === "" ? last.start === lineStart(text, last.start) : last.text.endsWith("\n");
    if (!isWholeLine) break;
    start = last.start;
    tail = last.text + tail;
    rest.pop();
  }
  if (tail !== "") {
    const lines = (start === text.length ? newline : "") + tail.slice(0, -newline.length);
    return [...rest, { start, end: text.length, text: lines }];
  }
  if (start === text.length) return rest;
  const lineBreak = /\r?\n$/.exec(text.slice(Math.max(0, start - 2), start))?.[0] ?? "";
  return [...rest, { start: start - lineBreak.length, end: text.length, text: "" }];
}
