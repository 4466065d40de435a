// Draws a sentence with a row of role spans per predicate, wrapped to a width.
import { type Proposition, targetOf } from "../propbank/proposition";
import type { ArgumentIndex } from "../srl/api";
import { nodesOfSpan, type Span, type Tree, textOf, wordOf } from "../treebank/tree";
import { type Chip, chipWidth, drawChip } from "./chip";
import { baseline } from "./layout";
import { type Colouring, paint } from "./palette";
import { type RoleSpan, roleSpans } from "./sentence";
import { clip, element, FONT_SIZE, svg, text, textWidth } from "./svg";

export interface RoleRow {
  readonly proposition: Proposition;
  readonly suggested?: boolean;
}

export interface RowsView {
  readonly width: number;
  /** The word of the predicate whose row stands out. */
  readonly focus?: number;
  /** Arguments to flag, such as both ends of a bad transition. `proposition` counts rows. */
  readonly warnings?: readonly ArgumentIndex[];
}

const ROW_HEIGHT = 19;
const GAP = 6;
const MARGIN = 6;
const MAX_LENGTH = 24;

interface Bar extends RoleSpan, Chip {
  readonly flagged: boolean;
}

/** A line of the sentence, with the left edge of each word and one more for its end. */
interface Line extends Span {
  readonly edges: readonly number[];
}

/**
 * Each line is a `g.line`, with the class `focus` if it has that predicate's word. Each row is a `g.row` with
 * `data-word`, its predicate's, and each span in it a `g.span` with `data-node`.
 */
export function roleRowsSvg(tree: Tree, rows: readonly RoleRow[], view: RowsView, colouring: Colouring): string {
  const bars = rows.map((row, at) =>
    barsOf(
      tree,
      row,
      view.warnings?.filter(({ proposition }) => proposition === at),
    ),
  );
  const names = rows.map(({ proposition }) => clip(targetOf(proposition), MAX_LENGTH));
  const indent = names.reduce((most, name) => Math.max(most, textWidth(name, FONT_SIZE, true) + 2 * GAP), 0) + MARGIN;
  const words = tree.words.map((terminal) => clip(wordOf(terminal), MAX_LENGTH));
  const lines = wrap(columnWidths(words, bars.flat()), indent, view.width - MARGIN);
  const width = lines.reduce((most, { edges }) => Math.max(most, edges[edges.length - 1]), indent) + MARGIN;

  const parts: string[] = [];
  let y = ROW_HEIGHT / 2;
  for (const line of lines) {
    const shown = words.slice(line.start, line.end).map((word, at) => {
      const x = (line.edges[at] + line.edges[at + 1] - GAP) / 2;
      return text(word, { x, y: baseline(y), "data-node": tree.words[line.start + at].id });
    });
    const own = [element("g", { "aria-hidden": "true", ...paint(colouring, "text") }, shown.join(""))];
    y += ROW_HEIGHT;
    rows.forEach(({ proposition: { word } }, at) => {
      const isFocus = word === view.focus;
      for (const lane of lanesOf(bars[at].filter(({ start, end }) => start < line.end && line.start < end))) {
        const band = { x: 0, y: y - ROW_HEIGHT / 2, width, height: ROW_HEIGHT, "fill-opacity": isFocus ? 0.1 : 0 };
        const font = { "text-anchor": "end", "font-weight": isFocus ? "bold" : undefined };
        const content =
          element("rect", { ...band, ...paint(colouring, "text") }) +
          text(names[at], {
            x: indent - 2 * GAP,
            y: baseline(y),
            ...font,
            ...paint(colouring, isFocus ? "text" : "muted"),
          }) +
          lane.map((bar) => drawBar(tree, bar, line, y, colouring)).join("");
        own.push(element("g", { class: "row", role: "group", "aria-label": names[at], "data-word": word }, content));
        y += ROW_HEIGHT;
      }
    });
    const hasFocus = view.focus !== undefined && line.start <= view.focus && view.focus < line.end;
    parts.push(element("g", { class: hasFocus ? "line focus" : "line" }, own.join("")));
    y += 2 * GAP;
  }
  const size = { width, height: Math.max(y - ROW_HEIGHT, ROW_HEIGHT) };
  const background = colouring === "classes" ? "" : element("rect", { ...size, ...paint(colouring, "background") });
  return svg(
    size,
    { class: "role-rows", role: "group", "aria-label": "Roles of each predicate" },
    background + parts.join(""),
  );
}

function barsOf(tree: Tree, { proposition, suggested }: RoleRow, warnings: readonly ArgumentIndex[] = []): Bar[] {
  return roleSpans(tree, proposition).map((span) => {
    const flagged = warnings.some(({ argument }) => argument === span.argument);
    return { ...span, flagged, caption: clip(span.role, MAX_LENGTH) + (flagged ? " ⚠" : ""), saved: !suggested };
  });
}

/** Each word's own width, and more where a caption would not fit over the words of its span. */
function columnWidths(words: readonly string[], bars: readonly Bar[]): number[] {
  const widths = words.map((word) => textWidth(word) + GAP);
  for (const bar of bars.toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
    const lacking = widths.slice(bar.start, bar.end).reduce((rest, own) => rest - own, chipWidth(bar) + GAP);
    for (let at = bar.start; at < bar.end && lacking > 0; at++) widths[at] += lacking / (bar.end - bar.start);
  }
  return widths;
}

function wrap(widths: readonly number[], left: number, right: number): Line[] {
  const lines: Line[] = [];
  for (let start = 0, end = 0; end < widths.length; start = end) {
    const edges = [left];
    do edges.push(edges[end - start] + widths[end++]);
    while (end < widths.length && edges[end - start] + widths[end] <= right);
    lines.push({ start, end, edges });
  }
  return lines;
}

/** One lane, unless the proposition's spans overlap. */
function lanesOf(bars: readonly Bar[]): Bar[][] {
  const lanes: Bar[][] = [];
  for (const bar of bars) {
    const free = lanes.find((lane) => lane[lane.length - 1].end <= bar.start);
    if (free) free.push(bar);
    else lanes.push([bar]);
  }
  return lanes;
}

function drawBar(tree: Tree, bar: Bar, line: Line, y: number, colouring: Colouring): string {
  const left = line.edges[Math.max(bar.start, line.start) - line.start];
  const width = line.edges[Math.min(bar.end, line.end) - line.start] - GAP - left;
  // A span that is cut by a line's end says so, as far as its piece has room.
  const captions = [
    `${bar.start < line.start ? "… " : ""}${bar.caption}${bar.end > line.end ? " …" : ""}`,
    bar.caption,
  ];
  const caption = captions.find((each) => chipWidth({ ...bar, caption: each }) <= width + 0.1) ?? "…";
  const ring = { x: left - 2, y: y - ROW_HEIGHT / 2, width: width + 4, height: ROW_HEIGHT, rx: 5, "stroke-width": 2 };
  const name = `${bar.saved ? "" : "suggested "}${bar.role}${bar.flagged ? ", doubtful" : ""}`;
  return element(
    "g",
    {
      class: "span",
      role: "img",
      "aria-label": `${name}: ${clip(textOf(tree, bar), 4 * MAX_LENGTH)}`,
      "data-node": nodesOfSpan(tree, bar)[0].id,
    },
    (bar.flagged ? element("rect", { ...ring, ...paint(colouring, undefined, "warning") }) : "") +
      drawChip({ ...bar, caption }, left, y, width, colouring),
  );
}
