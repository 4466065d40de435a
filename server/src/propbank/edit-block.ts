// Changes the propositions of a column block in place, keeping its dialect, its spacing and all its other cells.
import { InputError } from "../treebank/problem";
import { applyEdits, lineEdits, type TextEdit } from "../treebank/text-edit";
import type { Span, Tree } from "../treebank/tree";
import { type Block, resolveBlock, wordsOfRows } from "./block";
import { Grid, lineStart } from "./grid";
import { changesRoles, lossesOf } from "./losses";
import type { Proposition } from "./proposition";
import { type Anchor, anchorOf, defaultStyle, lead, type Style, spacingOf } from "./style";
import { joinColumns, roleCells, targetCells, targetField } from "./write-columns";

/** The edits after which the block holds exactly these propositions. */
export function editBlock(
  block: Block,
  tree: Tree,
  propositions: readonly Proposition[],
  fileStyle: Style,
): TextEdit[] {
  const { grid, layout } = block;
  const obstacle = resolveBlock(block, tree).problems.find(({ code }) => code !== "annotation-syntax");
  if (obstacle) throw new InputError(`The columns of this sentence must be mended first. ${obstacle.message}`);
  const style = { ...fileStyle, ...(block.propositions.length > 0 && spacingOf(block)), layout: layout.name };
  const words = wordsOfRows(tree, grid.rows) ?? [];
  const wanted = new Map(propositions.map((one) => onRows(one, words)).map((one) => [one.word, one]));
  const saved = new Map(block.propositions.map((one) => [one.word, one]));
  const cellsOf = (one: Proposition | undefined): string[] | undefined => one && roleCells(one, grid.rows, style);
  const firstTarget = layout.target + 1 - targetCells(undefined, style).length;
  const targets = targetCells(undefined, style).map((_, at) => columnOf(grid, firstTarget + at));
  let { text } = grid;
  let column = layout.firstRole;
  // The column of bare stars that a sentence without predicates may have is taken by its first predicate.
  let spare = saved.size === 0 && block.columns > 0;
  for (let row = 0; row < grid.rows; row++) {
    const [before, after] = [saved.get(row), wanted.get(row)];
    if (!before && !after) continue;
    const cells = cellsOf(after);
    if (cells?.join() !== cellsOf(before)?.join()) {
      const loss = after && lossesOf("props", [after]).find(changesRoles);
      if (loss) throw new InputError(`Columns cannot hold ${loss}. A .prop file can.`);
      const written = before ? columnOf(new Grid(text), column) : [];
      text = splice(text, column, spare || !!before, after && cells && keepOrphans(after, cells, written), style);
    }
    if (after) column++;
    spare = false;
    if (!before || !after || targetField(before) !== targetField(after)) {
      const renamed =
        after && before && after.frameFile === before.frameFile ? { ...after, frameFile: undefined } : after;
      for (const [at, cell] of targetCells(renamed, style).entries()) targets[at][row] = cell;
    }
  }
  for (const [at, cells] of targets.entries()) {
    if (cells.join(" ") !== columnOf(grid, firstTarget + at).join(" "))
      text = splice(text, firstTarget + at, true, cells, style);
  }
  return lineEdits(grid.text, text);
}

/** A `C-` piece with no base reads as its base. It keeps its spelling while there is no argument that it would join. */
function keepOrphans({ args }: Proposition, cells: readonly string[], written: readonly string[]): readonly string[] {
  if (new Set(args.map(({ role }) => role)).size < args.length) return cells;
  // A new piece needs the orphan as its base.
  if (cells.some((cell, row) => cell.includes("(C-A") && !written[row]?.includes("(C-"))) return cells;
  return cells.map((cell, row) =>
    written[row]?.replace("(C-", "(") === cell && /^\(A[^(*]*\*\)?$/.test(cell) ? written[row] : cell,
  );
}

/** The block's text with other cells in one column. */
export function withColumn(block: Block, column: number, cells: readonly string[]): string {
  return splice(block.grid.text, column, true, cells, { ...defaultStyle("conll"), ...spacingOf(block) });
}

export function columnOf(grid: Grid, column: number): string[] {
  return Array.from({ length: grid.rows }, (_, row) => grid.cell(row, column));
}

/** The proposition with rows for words. They differ only where the block leaves out EDITED words. */
function onRows(proposition: Proposition, words: readonly number[]): Proposition {
  const rowFrom = (word: number): number =>
    words[word] === word ? word : words.filter((other) => other < word).length;
  const move = (spans: readonly Span[]): Span[] =>
    spans
      .map((span) => ({ ...span, start: rowFrom(span.start), end: rowFrom(span.end) }))
      .filter(({ start, end }) => start < end);
  const word = words.indexOf(proposition.word);
  if (word < 0) throw new InputError(`The columns have no row for the predicate "${proposition.lemma}".`);
  const args = proposition.args.map((argument) => ({ ...argument, spans: move(argument.spans) }));
  return { ...proposition, word, rel: move(proposition.rel), args };
}

/** Replaces, inserts or removes a column. */
function splice(
  text: string,
  column: number,
  removes: boolean,
  cells: readonly string[] | undefined,
  style: Style,
): string {
  const grid = new Grid(text);
  const isRole = cells?.every((cell) => cell.includes("*")) ?? true;
  const preferred = isRole ? style.anchor : column === 0 || style.anchor === "start" ? "start" : "end";
  const anchor =
    style.anchor && preferred && (removes ? anchorOf(grid, column, [preferred, "star", "start", "end"]) : preferred);
  if (anchor) return applyEdits(text, spliceAligned(grid, column, removes, cells, anchor, style.separator));
  const edits = columnOf(grid, column).map((_, row): TextEdit => {
    if (removes && cells) return { ...grid.range(row, column), text: cells[row] };
    const { end } = grid.range(row, column - 1);
    return {
      start: end,
      end: removes ? grid.range(row, column).end : end,
      text: cells ? style.separator + cells[row] : "",
    };
  });
  return applyEdits(text, edits);
}

/** Rewrites what lies between the column's neighbours, moving all later columns by the same amount. */
function spliceAligned(
  grid: Grid,
  column: number,
  removes: boolean,
  cells: readonly string[] | undefined,
  anchor: Anchor,
  separator: string,
): TextEdit[] {
  const next = removes ? column + 1 : column;
  const isLast = next >= grid.width(0);
  const rows = columnOf(grid, column).map((_, row) => {
    const { start: end } = grid.range(row, next);
    const margin = lineStart(grid.text, end);
    const start = column > 0 ? grid.range(row, column - 1).end : margin;
    return { start, end, from: start - margin, to: end - margin, cell: cells?.[row] ?? "" };
  });
  const space = (count: number): string => separator[0].repeat(count);
  if (!cells) {
    const shift = Math.max(...rows.map(({ from, to }) => from + separator.length - to));
    return rows.map(({ start, end, from, to }) => ({ start, end, text: isLast ? "" : space(to + shift - from) }));
  }
  // A column that is there stays where it is for as long as one space is left on each side.
  const gap = removes ? 1 : separator.length;
  const old = removes ? grid.indent(0, column) + lead(grid.cell(0, column), anchor) : 0;
  const place = Math.max(old, ...rows.map(({ from, cell }) => from + (column > 0 ? gap : 0) + lead(cell, anchor)));
  const endOf = (cell: string): number => place - lead(cell, anchor) + cell.length;
  const shift = Math.max(0, ...rows.map(({ to, cell }) => endOf(cell) + gap - to));
  return rows.map(({ start, end, from, to, cell }) => ({
    start,
    end,
    text: space(place - lead(cell, anchor) - from) + cell + (isLast ? "" : space(to + shift - endOf(cell))),
  }));
}

/** Aligns the block's columns, and changes no cell. A block whose rows differ in length is left as it is. */
export function alignBlock({ grid, layout }: Block, style: Style): TextEdit[] {
  const rows = [...columnOf(grid, 0).keys()];
  if (rows.length === 0 || rows.some((row) => grid.width(row) !== grid.width(0))) return [];
  const columns = Array.from({ length: grid.width(0) }, (_, column) => columnOf(grid, column));
  const lines = joinColumns(columns, {
    ...style,
    layout: layout.name,
    anchor: style.anchor ?? "star",
    separator: "   ",
  });
  const edits = rows.map((row) => {
    const { start, end } = grid.rowRange(row);
    return { start: lineStart(grid.text, start), end, text: lines[row] };
  });
  return lineEdits(grid.text, applyEdits(grid.text, edits));
}
