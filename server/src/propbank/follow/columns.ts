// Brings the blocks of a .props file along with their trees.
import type { TextEdit } from "../../treebank/text-edit";
import { nodesOfSpan, type Tree, type TreeNode } from "../../treebank/tree";
import type { PlacedRecord } from "../annotation";
import { type Block, parseBlock, resolveBlock } from "../block";
import { lineStart } from "../grid";
import { pointerTo, printPointer } from "../pointer";
import { parsePointerLine } from "../pointer-line";
import { type Proposition, targetOf } from "../proposition";
import { resolveLine } from "../resolve-line";
import { type Style, spacingOf } from "../style";
import { printBlock } from "../write-columns";
import type { Alignment } from "./alignment";
import { fitOfBlock } from "./fit";
import { inOrder, type Pair, range } from "./sequence";
import { narrowEdit, spliceBlocks } from "./splice";
import type { Transfer } from "./transfer";

/** A column as a pointer line, which is the form in which annotation is carried. */
export function lineOfColumn(proposition: Proposition, tree: Tree, hasColumn = true): string {
  const item = (nodes: readonly TreeNode[], label: string): string => `${printPointer(pointerTo(nodes, ","))}-${label}`;
  const rel = proposition.rel.flatMap(({ start, end }) => tree.words.slice(start, end));
  const args = proposition.args.map(({ role, spans }) =>
    item(
      spans.flatMap((span) => nodesOfSpan(tree, span)),
      role,
    ),
  );
  const header = `- 0 ${tree.words[proposition.word].firstTerminal} - ${targetOf(proposition)} -----`;
  return hasColumn ? [header, item(rel, "rel"), ...args].join(" ") : header;
}

/** Gives the blocks of edited trees to `transfer`. Returns, by new tree, the records that stay as they are. */
export function carryBlocks(
  records: readonly PlacedRecord[],
  alignment: Alignment,
  transfer: Transfer,
): Map<number, number> {
  const untouched = new Map<number, number>();
  for (let sentence = 0; sentence < Math.min(records.length, alignment.before.length); sentence++) {
    if (alignment.keptAs(sentence) !== undefined) continue;
    const { text } = records[sentence];
    const block = parseBlock("props", text);
    const tree = alignment.before.tree(sentence);
    const home = alignment.successorOf(sentence);
    const fits = block.grid.rows > 0 && fitOfBlock(block, tree) !== "misfit";
    const isReadable = block.problems.length === 0 || (block.columns === 0 && block.problems.length === 1);
    const isAlone =
      home !== undefined && alignment.sourcesOf(home).length === 1 && alignment.targetsOf(sentence).length === 1;
    // A block that was not written for the tree as it stood is left for the edit to put right.
    if (isAlone && (!fits || (!isReadable && alignment.before.words(sentence) === alignment.after.words(home)))) {
      untouched.set(home, sentence);
      continue;
    }
    if (!(fits && isReadable) && /[^\s*-]/.test(text)) transfer.keepVerbatim(text.trimEnd(), sentence);
    if (!fits) continue;
    for (const proposition of resolveBlock(block, tree).propositions) {
      transfer.carry(lineOfColumn(proposition, tree, block.columns > 0), sentence);
    }
  }
  return untouched;
}

export function editBlocks(
  records: readonly PlacedRecord[],
  alignment: Alignment,
  transfer: Transfer,
  untouched: ReadonlyMap<number, number>,
  style: Style,
): TextEdit[] {
  const { before, after } = alignment;
  const anchors: Pair[] = [];
  for (let old = 0; old < Math.min(records.length, before.length); old++) {
    const now = alignment.keptAs(old);
    if (now !== undefined) anchors.push([old, now]);
  }
  const blockOf = (sentence: number): string => {
    const sources = alignment.sourcesOf(sentence);
    const kept = untouched.get(sentence) ?? sources.find((old) => alignment.keptAs(old) === sentence);
    if (kept !== undefined && kept < records.length) return records[kept].text;
    const model = sources.find((old) => old < records.length && alignment.successorOf(old) === sentence);
    const lines = transfer.linesOf(sentence).map(({ text }) => text);
    return writeBlock(after.tree(sentence), lines, model === undefined ? undefined : records[model].text, style);
  };
  // A file may stop short of its trees, and then goes no further than it must.
  let end: Pair = [before.length, after.length];
  if (records.length < before.length) {
    const written = [...transfer.lines].filter(([, lines]) => lines.length > 0).map(([sentence]) => sentence);
    const homes = range(0, records.length).map((old) => alignment.successorOf(old) ?? -1);
    end = [records.length, 1 + [...written, ...homes].reduce((last, sentence) => Math.max(last, sentence), -1)];
  }
  const edits: TextEdit[] = [];
  let from: Pair = [0, 0];
  for (const to of [...inOrder(anchors), end]) {
    if (to[0] - from[0] === to[1] - from[1] && to[0] > from[0]) {
      for (const step of range(0, to[0] - from[0]))
        edits.push(...replaceBlocks(records, from[0] + step, from[0] + step + 1, [blockOf(from[1] + step)]));
    } else if (to[0] > from[0] || to[1] > from[1]) {
      edits.push(...replaceBlocks(records, from[0], to[0], range(from[1], to[1]).map(blockOf)));
    }
    from = [to[0] + 1, to[1] + 1];
  }
  return edits;
}

function replaceBlocks(
  records: readonly PlacedRecord[],
  start: number,
  end: number,
  blocks: readonly string[],
): TextEdit[] {
  const edit = spliceBlocks(records, start, end, blocks);
  const old = records.slice(start, end).map(({ text }) => text);
  return narrowEdit(old.join(""), edit.text, edit.start);
}

/** `model` is the tree's earlier block, whose comments and spacing are kept, and all of it if nothing has changed. */
function writeBlock(tree: Tree, lines: readonly string[], model: string | undefined, fileStyle: Style): string {
  const parsed = lines.map(parsePointerLine);
  const propositions = parsed.flatMap((line) => resolveLine(line, tree).propositions);
  const block = model === undefined ? undefined : parseBlock("props", model);
  const style = { ...fileStyle, ...(block && block.propositions.length > 0 && spacingOf(block)) };
  let text = printBlock(tree, propositions, style);
  if (parsed.every(({ items }) => items.length === 0)) text = text.replace(/[ \t].*/g, "");
  if (!block || block.grid.rows === 0) return text;
  if (block.problems.length === 0 && sameColumns(block, text, tree, style)) return block.grid.text;
  const { grid } = block;
  const [start, end] = [lineStart(grid.text, grid.rowRange(0).start), grid.rowRange(grid.rows - 1).end];
  return grid.text.slice(0, start) + text.trimEnd() + grid.text.slice(end);
}

function sameColumns(block: Block, text: string, tree: Tree, style: Style): boolean {
  return block.grid.rows === Math.max(1, tree.words.length) && printBlock(tree, block.propositions, style) === text;
}
