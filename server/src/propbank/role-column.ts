// Reads one predicate's column of `(A0*`, `*` and `*)` cells into arguments, joining `C-` pieces as srl-eval.pl does.
import { CLOSE, OPEN } from "../treebank/characters";
import { MAX_TERMINALS } from "../treebank/limits";
import type { TextRange } from "../treebank/problem";
import type { Span } from "../treebank/tree";
import type { Grid } from "./grid";
import type { Argument } from "./proposition";
import { longRole } from "./roles";
import { type AnnotationProblem, type ArgumentSource, quote, report } from "./source";

/** A labelled pair of brackets. Its span counts rows. */
interface Bracket {
  /** In long form, with its `C-`. */
  readonly label: string;
  readonly start: number;
  end: number;
  readonly depth: number;
  readonly cell: TextRange;
  readonly labelRange: TextRange;
}

export interface RoleColumn {
  readonly rel: Span[];
  readonly relSource: ArgumentSource | undefined;
  readonly args: Argument[];
  readonly sources: ArgumentSource[];
}

const CELL = /^(?:\([^()*]+)*\*(?:[^()*]*\))*$/;
const MAX_CELL_LENGTH = 10_000;
const MAX_NESTING = 50;
const MAX_CACHED_LABELS = 1000;
const longLabels = new Map<string, string>();

function longLabel(written: string): string {
  let label = longLabels.get(written);
  if (label === undefined) {
    if (longLabels.size >= MAX_CACHED_LABELS) longLabels.clear();
    // A slice would keep the whole file that it was cut from in memory.
    const copy = [...written].join("");
    label = longRole(copy);
    longLabels.set(copy, label);
  }
  return label;
}

/** The column's brackets in the order in which they open. One that never closes ends with its own row. */
function readBrackets(grid: Grid, column: number, problems: AnnotationProblem[]): Bracket[] {
  const brackets: Bracket[] = [];
  const open: Bracket[] = [];
  for (let row = 0; row < grid.rows; row++) {
    if (grid.isBlank(row, column)) continue;
    const cell = grid.range(row, column);
    const text = grid.cell(row, column);
    if (text.length > MAX_CELL_LENGTH || !CELL.test(text)) {
      report(problems, "annotation-syntax", cell, `${quote(text)} is not a cell such as (A0*, *, *) or (V*).`);
      continue;
    }
    const star = text.indexOf("*");
    for (let at = 0; at < star; ) {
      let end = at + 1;
      while (end < star && text.charCodeAt(end) !== OPEN) end++;
      const labelRange = { start: cell.start + at + 1, end: cell.start + end };
      const bracket = {
        label: longLabel(text.slice(at + 1, end)),
        start: row,
        end: row + 1,
        depth: open.length,
        cell,
        labelRange,
      };
      const nestsTooDeep = open.push(bracket) > MAX_NESTING;
      if (nestsTooDeep || brackets.push(bracket) > MAX_TERMINALS) {
        const excess = nestsTooDeep ? `nests more than ${MAX_NESTING}` : `has more than ${MAX_TERMINALS}`;
        report(problems, "too-large", cell, `This column is not read: it ${excess} arguments.`);
        return [];
      }
      at = end;
    }
    for (let at = star + 1; at < text.length; ) {
      const end = text.charCodeAt(at) === CLOSE ? at : text.indexOf(")", at);
      const bracket = open.pop();
      if (!bracket) report(problems, "annotation-syntax", cell, "This bracket closes no argument.");
      else bracket.end = row + 1;
      if (bracket && end > at && longLabel(text.slice(at, end)) !== bracket.label) {
        report(problems, "annotation-syntax", cell, `${quote(text)} closes ${quote(bracket.label)}, another role.`);
      }
      at = end + 1;
    }
  }
  for (const { cell, label } of open) report(problems, "annotation-syntax", cell, `${quote(label)} is never closed.`);
  return brackets;
}

export function readRoleColumn(grid: Grid, column: number, problems: AnnotationProblem[]): RoleColumn {
  const rel: Span[] = [];
  let relSource: (ArgumentSource & { pieces: TextRange[] }) | undefined;
  const args: { role: string; spans: Span[] }[] = [];
  const sources: (ArgumentSource & { pieces: TextRange[] })[] = [];
  for (const { label, start, end, depth, cell, labelRange } of readBrackets(grid, column, problems)) {
    const span = depth > 0 ? { start, end, depth } : { start, end };
    const continues = label.startsWith("C-");
    const role = continues ? label.slice(2) : label;
    if (role === "V") {
      rel.push(span);
      relSource ??= { start: cell.start, end: cell.end, label: labelRange, pieces: [] };
      relSource.pieces.push(cell);
      continue;
    }
    const base = continues ? args.findLastIndex((argument) => argument.role === role) : -1;
    if (base >= 0) {
      args[base].spans.push(span);
      sources[base].pieces.push(cell);
    } else {
      args.push({ role, spans: [span] });
      const written = continues ? { start: labelRange.start + 2, end: labelRange.end } : labelRange;
      sources.push({ start: cell.start, end: cell.end, label: written, pieces: [cell], orphan: continues });
    }
  }
  return { rel, relSource, args, sources };
}
