// A file's dialect and spacing, so that what is written into it looks like the rest.
import { type Block, ConllColumn, type Layout, parseBlock } from "./block";
import type { Frames } from "./frames";
import type { Grid } from "./grid";
import { parsePointerLine } from "./pointer-line";
import { type AnnotationFormat, records } from "./records";

/** What lines up from row to row in a column. */
export type Anchor = "start" | "star" | "end";

export interface Style {
  readonly newline: string;
  /** Between cells or fields. Where columns are aligned, the least space. */
  readonly separator: string;
  /** How role columns are aligned, if they are. */
  readonly anchor: Anchor | undefined;
  readonly layout: Layout["name"];
  /** `ARG0` rather than `A0`. */
  readonly longLabels: boolean;
  /** CoNLL-2004's `*A0)`. */
  readonly namedClosers: boolean;
  /** The path field of pointer lines and CoNLL rows. */
  readonly file: string;
  /** PropBank I's header, which has no frame file. Such a corpus has no links either. */
  readonly sixFields: boolean;
  /** OntoNotes' `go-v`. */
  readonly typedLemmas: boolean;
  /** They tell the frame file of a proposition that does not name its own. */
  readonly frames?: Frames;
}

/** The style of a new file. */
export function defaultStyle(format: AnnotationFormat, file = "-"): Style {
  return {
    newline: "\n",
    separator: { props: "\t", prop: " ", conll: "   " }[format],
    anchor: format === "conll" ? "star" : undefined,
    layout: format === "conll" ? "unified" : "props",
    longLabels: format !== "props",
    namedClosers: false,
    file,
    sixFields: false,
    typedLemmas: false,
  };
}

const SAMPLE_LENGTH = 50_000;

/** The style of a file, or of some of its records. It reads only a sample, so it is quick at any size. */
export function styleOf(format: AnnotationFormat, text: string, file?: string): Style {
  const lineBreak = text.indexOf("\n");
  const style = { ...defaultStyle(format, file), newline: text[lineBreak - 1] === "\r" ? "\r\n" : "\n" };
  return { ...style, ...(format === "prop" ? lineStyle(text) : columnStyle(format, text)) };
}

function lineStyle(text: string): Partial<Style> {
  for (const { start, end } of records("prop", text.slice(0, SAMPLE_LENGTH))) {
    const { header } = parsePointerLine(text.slice(start, end));
    if (!header) continue;
    const { tree, terminal, frameFile } = header.fields;
    return {
      separator: text.slice(start + tree.end, start + terminal.start),
      file: header.file,
      sixFields: frameFile === undefined,
      typedLemmas: /-[vnj]$/.test(frameFile?.text ?? ""),
    };
  }
  return {};
}

function columnStyle(format: "props" | "conll", text: string): Partial<Style> {
  // The first role may come after thousands of sentences that have none.
  const role = text.search(/\((?:[RC]-)?(?:A(?:RG)?[\dAM](?![A-Z])|V\*)/);
  const from = role < SAMPLE_LENGTH / 2 ? 0 : text.lastIndexOf("\n", role - SAMPLE_LENGTH / 4) + 1;
  const sample = text.slice(from, from + SAMPLE_LENGTH);
  let best: Block | undefined;
  let count = 0;
  for (const { start, end, hasTree } of records(format, sample)) {
    const block = parseBlock(format, sample.slice(start, end));
    if (!hasTree || (best && block.problems.length > 0)) continue;
    if (!best || best.problems.length > 0 || block.propositions.length > best.propositions.length) best = block;
    if (best.propositions.length > 1 || (best.propositions.length > 0 && ++count > 20)) break;
  }
  if (!best || best.grid.rows === 0) return {};
  const label = /\((?:[RC]-)?A(RG)?[\dAM](?![A-Z])/.exec(sample);
  return {
    ...spacingOf(best),
    layout: best.layout.name,
    ...(label && { longLabels: label[1] !== undefined }),
    namedClosers: /\*[A-Z][\w-]*\)/.test(sample),
    ...(format === "conll" && { file: best.grid.cell(0, ConllColumn.file) }),
  };
}

/** Nothing for a block of one column, which shows no spacing. */
export function spacingOf({ grid, layout, columns }: Block): Partial<Pick<Style, "separator" | "anchor">> {
  const gaps = new Set<string>();
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 1; column < grid.width(row); column++) {
      gaps.add(grid.text.slice(grid.range(row, column - 1).end, grid.range(row, column).start));
    }
  }
  const [separator] = [...gaps].sort((a, b) => a.length - b.length);
  if (separator === undefined) return {};
  if (gaps.size === 1 || separator.includes("\t")) return { separator, anchor: undefined };
  return { separator, anchor: columns === 0 ? "star" : anchorOf(grid, layout.firstRole, ["star", "start", "end"]) };
}

/** How many of the cell's characters come before its anchor. */
export function lead(cell: string, anchor: Anchor): number {
  return anchor === "start" ? 0 : anchor === "end" ? cell.length : Math.max(0, cell.indexOf("*"));
}

/** The first of these anchors that lines up in the column. */
export function anchorOf(grid: Grid, column: number, anchors: readonly Anchor[]): Anchor | undefined {
  return anchors.find((anchor) => {
    const place = (row: number): number => grid.indent(row, column) + lead(grid.cell(row, column), anchor);
    for (let row = 1; row < grid.rows; row++) if (place(row) !== place(0)) return false;
    return true;
  });
}
