// Reads one sentence of a column file (.props, unified CoNLL or CoNLL-2012) into propositions. It never throws.
import { MAX_TERMINALS } from "../treebank/limits";
import type { Span, Tree } from "../treebank/tree";
import { Grid } from "./grid";
import { type Proposition, parseTarget } from "./proposition";
import { type RoleColumn, readRoleColumn } from "./role-column";
import { type AnnotationProblem, type PropositionSource, plural, quote, type Reading, report } from "./source";

/** Where a dialect keeps its columns. */
export interface Layout {
  readonly name: "props" | "unified" | "conll-2012";
  /** The column that is `-` for a word that is no predicate. */
  readonly target: number;
  readonly firstRole: number;
  /** How many columns follow the roles. */
  readonly trailing: number;
}

const PROPS: Layout = { name: "props", target: 0, firstRole: 1, trailing: 0 };
const UNIFIED: Layout = { name: "unified", target: 7, firstRole: 8, trailing: 0 };
const CONLL_2012: Layout = { name: "conll-2012", target: 7, firstRole: 11, trailing: 1 };

/** The columns that both CoNLL layouts share. */
export const ConllColumn = { file: 0, sentence: 1, token: 2, word: 3, tag: 4, parse: 5, lemma: 6 } as const;

/** Room for the .props block of the longest sentence, with every word a predicate. */
const MAX_BLOCK_LENGTH = 10_000_000;

/** Its spans and `Proposition.word` count rows. */
export interface Block extends Reading {
  readonly grid: Grid;
  readonly layout: Layout;
  /** The number of role columns that most rows have. */
  readonly columns: number;
}

export function parseBlock(format: "props" | "conll", text: string): Block {
  const problems: AnnotationProblem[] = [];
  let grid = new Grid(text.length > MAX_BLOCK_LENGTH ? "" : text);
  const limit = grid.text === text ? exceededLimit(grid) : `${MAX_BLOCK_LENGTH} characters`;
  if (limit !== undefined) {
    const message = `This sentence is not read: it has more than ${limit}. A blank line must end each sentence.`;
    report(problems, "too-large", { start: 0, end: 1 }, message);
    grid = new Grid("");
  }
  const layout = format === "props" ? PROPS : conllLayout(grid);
  const propositions: Proposition[] = [];
  const sources: PropositionSource[] = [];
  const targets = targetRows(grid, layout, problems);
  const columns = countColumns(grid, layout, targets.length, problems);
  const roles = Array.from({ length: columns }, (_, at) => readRoleColumn(grid, layout.firstRole + at, problems));
  const pairing = pairColumns(grid, layout, targets, roles, problems);
  for (const [at, word] of targets.entries()) {
    const column = pairing[at];
    const own = column === undefined ? undefined : roles[column];
    const frameFile = layout === PROPS ? undefined : grid.cell(word, ConllColumn.lemma);
    const target = grid.cell(word, layout.target);
    const { lemma, roleset } = parseTarget(layout === CONLL_2012 ? `${frameFile}.${target}` : target);
    const rel = own?.rel.length ? own.rel : [{ start: word, end: word + 1 }];
    propositions.push({ word, lemma, roleset, rel, args: own?.args ?? [], frameFile });
    const { start, end } = grid.range(word, layout.target);
    const predicate = { start: layout === CONLL_2012 ? grid.range(word, ConllColumn.lemma).start : start, end };
    sources.push({ predicate, rel: own?.relSource, args: own?.sources ?? [], links: [], column });
  }
  problems.sort((a, b) => a.start - b.start);
  return { grid, layout, columns, propositions, sources, problems };
}

function exceededLimit(grid: Grid): string | undefined {
  if (grid.rows > MAX_TERMINALS) return `${MAX_TERMINALS} rows`;
  const widest = CONLL_2012.firstRole + MAX_TERMINALS + CONLL_2012.trailing;
  for (let row = 0; row < grid.rows; row++) if (grid.width(row) > widest) return `${MAX_TERMINALS} role columns`;
  return undefined;
}

/** CoNLL-2012 has a word sense where the unified layout has its first role column. */
function conllLayout(grid: Grid): Layout {
  let votes = 0;
  for (let row = 0; row < Math.min(grid.rows, 3); row++) {
    votes += grid.width(row) >= 12 && !grid.cell(row, 8).includes("*") ? 1 : -1;
  }
  return votes > 0 ? CONLL_2012 : UNIFIED;
}

function targetRows(grid: Grid, layout: Layout, problems: AnnotationProblem[]): number[] {
  const rows: number[] = [];
  for (let row = 0; row < grid.rows; row++) {
    const target = grid.cell(row, layout.target);
    if (target === "-" || target === "") continue;
    if (!target.includes("*")) rows.push(row);
    else {
      const message = `${quote(target)} stands where "-", a lemma or a roleset belongs.`;
      report(problems, "annotation-syntax", grid.range(row, layout.target), message);
    }
  }
  return rows;
}

function countColumns(grid: Grid, layout: Layout, predicates: number, problems: AnnotationProblem[]): number {
  const fixed = layout.firstRole + layout.trailing;
  let even = true;
  for (let row = 1; row < grid.rows && even; row++) even = grid.width(row) === grid.width(0);
  if (grid.rows === 0) return 0;
  if (even && grid.width(0) >= fixed) return grid.width(0) - fixed;
  const votes = new Map([[fixed + predicates, 0.5]]);
  for (let row = 0; row < grid.rows; row++) votes.set(grid.width(row), (votes.get(grid.width(row)) ?? 0) + 1);
  const width = Math.max(fixed, [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best))[0]);
  for (let row = 0; row < grid.rows; row++) {
    if (grid.width(row) === width) continue;
    const message = `This row has ${plural(grid.width(row), "column")}, where ${width} belong.`;
    report(problems, "column-count", grid.rowRange(row), message);
    if (even) break;
  }
  return width - fixed;
}

/** Each predicate's column: in order, or by where `V` stands when their numbers differ. */
function pairColumns(
  grid: Grid,
  layout: Layout,
  targets: readonly number[],
  roles: readonly RoleColumn[],
  problems: AnnotationProblem[],
): (number | undefined)[] {
  const marks = ({ rel }: RoleColumn, row: number): boolean => rel.some(({ start, end }) => start <= row && row < end);
  if (targets.length === roles.length) {
    const readable = problems.length === 0;
    return targets.map((row, column) => {
      if (readable && roles[column].rel.length > 0 && !marks(roles[column], row)) {
        const message = `Role column ${column + 1} is this predicate's, but its V is on another row.`;
        problems.push({ code: "column-count", message, ...grid.range(row, layout.target), harmless: true });
      }
      return column;
    });
  }
  const counts = `This sentence has ${plural(targets.length, "predicate")} and ${plural(roles.length, "role column")}`;
  const free = new Set(roles.keys());
  const pairing = targets.map((row) => {
    for (const column of free) if (marks(roles[column], row) && free.delete(column)) return column;
    return undefined;
  });
  const unpaired = pairing.indexOf(undefined);
  // A sentence without predicates may have one column of bare stars.
  const spare = [...free].find(
    (column) => targets.length > 0 || column > 0 || roles[0].args.length + roles[0].rel.length,
  );
  if (unpaired >= 0) {
    report(problems, "column-count", grid.range(targets[unpaired], layout.target), `${counts}: this one has none.`);
  } else if (spare !== undefined) {
    const range = roles[spare].relSource ?? grid.range(0, layout.firstRole + spare);
    report(problems, "column-count", range, `${counts}: this column has no predicate.`);
  }
  return pairing;
}

/** The tree's word for each of so many rows, or undefined when they do not fit. CoNLL-2012 leaves out EDITED words. */
export function wordsOfRows(tree: Tree, rows: number): number[] | undefined {
  if (rows === tree.words.length) return tree.words.map((_, word) => word);
  if (rows === 1 && tree.words.length === 0) return [];
  const edited = tree.nodes.filter((node) => node.label.category === "EDITED");
  const words = [...tree.words.keys()].filter(
    (at) => !edited.some((node) => node.firstWord <= at && at < node.endWord),
  );
  return words.length === rows || (rows === 1 && words.length === 0) ? words : undefined;
}

/** The block's propositions on the tree's words. A block that does not fit has none. */
export function resolveBlock(block: Block, tree: Tree): Reading {
  const { grid, sources, problems } = block;
  if (grid.rows === tree.words.length || grid.rows === 0) return block;
  const words = wordsOfRows(tree, grid.rows);
  if (!words || (words.length === 0 && block.propositions.length > 0)) {
    const message = `This sentence has ${plural(grid.rows, "row")}, but its tree has ${plural(tree.words.length, "word")}.`;
    return {
      propositions: [],
      sources: [],
      problems: [{ code: "row-count", message, ...grid.rowRange(0) }, ...problems],
    };
  }
  const move = (span: Span): Span => ({ ...span, start: words[span.start], end: words[span.end - 1] + 1 });
  const propositions = block.propositions.map((proposition) => ({
    ...proposition,
    word: words[proposition.word],
    rel: proposition.rel.map(move),
    args: proposition.args.map((argument) => ({ ...argument, spans: argument.spans.map(move) })),
  }));
  return { propositions, sources, problems };
}
