// Writes a sentence's propositions as a column block, for .props and CoNLL files.
import { isRootLabel } from "../treebank/label";
import { isEmpty, type Span, type Tree } from "../treebank/tree";
import { ConllColumn } from "./block";
import { escapeBrackets } from "./conll";
import type { Frames } from "./frames";
import { type Argument, type Proposition, targetOf } from "./proposition";
import { lemmaOf, shortRole } from "./roles";
import { crosses } from "./spans";
import { type Anchor, lead, type Style } from "./style";

interface Piece extends Span {
  readonly depth: number;
  /** With `C-` on all but an argument's first piece. */
  readonly label: string;
}

/** The spans of the predicate and of its arguments, in the order in which their brackets open. */
export function piecesOf({ rel, args }: Pick<Proposition, "rel" | "args">): Piece[] {
  const pieces: Piece[] = [];
  const all: readonly Argument[] = [...args, { role: "V", spans: rel }];
  for (const { role, spans } of all) {
    for (const [at, { start, end, depth = 0 }] of spans.entries())
      pieces.push({ start, end, depth, label: at > 0 ? `C-${role}` : role });
  }
  return pieces.sort((a, b) => a.start - b.start || b.end - a.end || a.depth - b.depth);
}

/** One cell per row. Brackets cannot cross, so a piece that would is left out; `lossesOf` tells. */
export function roleCells(proposition: Proposition, rows: number, style: Style): string[] {
  const cells = new Array<string>(rows).fill("*");
  const open: Piece[] = [];
  for (const piece of piecesOf(proposition)) {
    if (piece.start >= piece.end || piece.end > rows || open.some((other) => crosses(other, piece))) continue;
    open.push(piece);
    const label = style.longLabels ? piece.label : shortRole(piece.label);
    cells[piece.start] = cells[piece.start].replace("*", () => `(${label}*`);
    cells[piece.end - 1] = cells[piece.end - 1].replace("*", () => `*${style.namedClosers ? label : ""})`);
  }
  return cells;
}

/** A name as one cell or field. */
export function asField(text: string): string {
  return text.replace(/\s/g, "_") || "_";
}

/** A path that starts a line, where `#` would make it a comment. */
export function pathField(file: string): string {
  return file.replace(/[^\S ]/g, "_").replace(/^ *#/, "./$&");
}

/** A word as CoNLL files spell it. */
export function wordField(word: string): string {
  return asField(escapeBrackets(word.replace(/\\([()])/g, "$1")));
}

/** Without what would read as a role cell, an inflection, a pointer or a comment. */
export function targetField(proposition: Proposition): string {
  return asField(targetOf(proposition)).replace(/\*|^-+$|(?<=^\d+):|^#(?=.)/g, "_");
}

/** The name of the proposition's frame file. Without frames it is the lemma less any particle, as it nearly always is. */
export function frameFileOf(proposition: Proposition, frames: Frames | undefined): string {
  const target = targetField(proposition);
  return asField(proposition.frameFile ?? frames?.roleset(target)?.file ?? lemmaOf(target).replace(/(?<=.)_.*/, ""));
}

/** The cells that make a row a predicate's: one in .props, two in CoNLL. */
export function targetCells(proposition: Proposition | undefined, style: Style): string[] {
  if (!proposition) return style.layout === "props" ? ["-"] : ["-", "-"];
  const target = targetField(proposition);
  if (style.layout === "props") return [target];
  if (style.layout === "unified") return [frameFileOf(proposition, style.frames).replace(/(?<=.)-[vnj]$/, ""), target];
  const lemma = lemmaOf(target);
  return [asField(lemma), target.slice(lemma.length + 1) || "XX"];
}

/** Each word's part of the tree, as CoNLL has it: no null elements, no function tags, and TOP for a root. */
function parseBits(tree: Tree): string[] {
  const opens = tree.words.map(() => "");
  const closes = tree.words.map(() => "");
  const open = (category: string, start: number, end: number): void => {
    opens[start] += `(${category.replaceAll("*", "_")}`;
    closes[end - 1] += ")";
  };
  open("TOP", 0, tree.words.length);
  for (const node of tree.nodes) {
    if (node.word !== undefined || isEmpty(node) || (!node.parent && isRootLabel(node.label.text))) continue;
    open(node.label.category || "X", node.firstWord, node.endWord);
  }
  return opens.map((text, word) => `${text}*${closes[word]}`);
}

/** The columns of a CoNLL block up to the parse bits. */
function conllColumns(tree: Tree, number: number, style: Style): string[][] {
  const { words } = tree;
  const file = asField(pathField(style.file));
  if (words.length === 0) return [file, `${number}`, "0", "-", "XX", "(TOP*)"].map((cell) => [cell]);
  return [
    words.map(() => file),
    words.map(() => `${number}`),
    words.map((_, at) => `${at}`),
    words.map(({ word }) => wordField(word ?? "")),
    words.map(({ label }) => label.text || "XX"),
    parseBits(tree),
  ];
}

/** The block with its blank line. A row holds one predicate, so of two on one word the first is written. */
export function printBlock(tree: Tree, propositions: readonly Proposition[], style: Style, number = 0): string {
  const rows = Math.max(1, tree.words.length);
  const filled = (cell: string): string[] => new Array<string>(rows).fill(cell);
  const columns = style.layout === "props" ? [] : conllColumns(tree, number, style);
  const targets = targetCells(undefined, style).map(filled);
  columns.push(...targets);
  if (style.layout === "conll-2012") columns.push(filled("-"), filled("-"), filled("*"));
  let previous = -1;
  for (const proposition of propositions.toSorted((a, b) => a.word - b.word)) {
    if (proposition.word === previous) continue;
    previous = proposition.word;
    for (const [at, cell] of targetCells(proposition, style).entries()) targets[at][proposition.word] = cell;
    columns.push(roleCells(proposition, rows, style));
  }
  if (style.layout === "conll-2012") columns.push(filled("-"));
  return joinColumns(columns, style).join(style.newline) + style.newline + style.newline;
}

/** The lines of a table, aligned if the style is. */
export function joinColumns(columns: readonly (readonly string[])[], style: Style): string[] {
  const { anchor, separator } = style;
  const laid = anchor
    ? columns.map((cells, at) => {
        const isWords = style.layout !== "props" && at < ConllColumn.parse;
        return pad(
          cells,
          at === 0 ? "start" : !isWords && cells[0].includes("*") ? anchor : anchor === "start" ? "start" : "end",
        );
      })
    : columns;
  return laid[0].map((first, row) => {
    let line = first;
    for (let column = 1; column < laid.length; column++) line += separator + laid[column][row];
    return anchor ? line.trimEnd() : line;
  });
}

function pad(cells: readonly string[], anchor: Anchor): string[] {
  const before = Math.max(...cells.map((cell) => lead(cell, anchor)));
  const led = cells.map((cell) => " ".repeat(before - lead(cell, anchor)) + cell);
  const width = Math.max(...led.map((cell) => cell.length));
  return led.map((cell) => cell.padEnd(width));
}
