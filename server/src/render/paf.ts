// Draws a differentiated PAF + SubCat tree small enough for a hover, as a picture or as text.
import { type PafNode, Portion } from "../srl/api";
import { escapeTerminal, escapeXml } from "./escape";
import { baseline, branchPath, LABEL_HEIGHT, type Layout, layOut, type Placed, trianglePath, wordsY } from "./layout";
import { type Detail, foldPaf, marksOf, PORTIONS, type ShownNode } from "./paf-fold";
import { type Ink, PALETTES, type Theme } from "./palette";
import { type Attributes, element, FONT_SIZE, path, type Size, SMALL_FONT_SIZE, svg, text, textWidth } from "./svg";

/** VS Code's hover is at least 750 by 250 and does not scale images. This leaves room for three lines of text. */
export const HOVER_SIZE: Size = { width: 700, height: 176 };

const MARGIN = 5;
const LEGEND: Size = { width: 104, height: 5 * 18 };
const MIN_ROW_HEIGHT = 23;
const MAX_ROW_HEIGHT = 30;
const MAX_LEAVES = 24;

/** From the fullest to the shortest. */
const DETAILS: readonly Detail[] = [
  ...[5, 4, 3, 2, 1].map((argumentDepth) => ({ argumentDepth, pathLength: 8, wordsLength: 28 })),
  { argumentDepth: 1, pathLength: 2, wordsLength: 20 },
  { argumentDepth: 0, pathLength: 2, wordsLength: 44 },
  { argumentDepth: 0, pathLength: 1, wordsLength: 32 },
  { argumentDepth: 0, pathLength: 1, wordsLength: 12 },
];

type Colours = Readonly<Record<Ink, string>>;

interface PafFigure extends ShownNode {
  readonly width: number;
  readonly children: readonly PafFigure[];
}

/** An SVG no larger than `limit`. Each portion has its digit and its own shape as well as its colour. */
export function pafSvg(paf: PafNode, theme: Theme, limit = HOVER_SIZE): string {
  const colours = PALETTES[theme];
  const room = { width: limit.width - LEGEND.width - 2 * MARGIN, height: limit.height - 2 * MARGIN };
  const layout = fit(paf, room);
  const scale = Math.min(1, room.width / layout.width, room.height / layout.height);
  const width = Math.min(limit.width, layout.width * scale + LEGEND.width + 2 * MARGIN);
  const height = Math.min(limit.height, Math.max(layout.height * scale, LEGEND.height) + 2 * MARGIN);
  // The path goes over the branches that it shares a line with.
  const branches = layout.nodes.toSorted(
    (a, b) => (a.figure.portions & Portion.path) - (b.figure.portions & Portion.path),
  );
  const tree =
    branches.map((node) => drawBranch(node, colours)).join("") +
    layout.nodes.map((node) => drawNode(node, colours)).join("");
  return svg(
    { width, height },
    { role: "img", "aria-label": "Predicate-argument tree" },
    element("rect", { width, height, rx: 4, fill: colours.background }) +
      element("g", { transform: `translate(${MARGIN} ${MARGIN}) scale(${scale.toFixed(4)})` }, tree) +
      drawLegend(width - LEGEND.width + 14, colours),
  );
}

function fit(paf: PafNode, room: Size): Layout<PafFigure> {
  const fits = ({ width, height }: Size): boolean => width <= room.width && height <= room.height;
  const detail = DETAILS.find((each) => fits(layOut(measure(foldPaf(paf, each)), MIN_ROW_HEIGHT)));
  const figure = measure(foldPaf(paf, detail ?? DETAILS[DETAILS.length - 1]));
  for (let rowHeight = MAX_ROW_HEIGHT; ; rowHeight--) {
    const layout = layOut(figure, rowHeight);
    if (layout.height <= room.height || rowHeight === MIN_ROW_HEIGHT) return layout;
  }
}

function measure(node: ShownNode): PafFigure {
  const width = Math.max(labelWidth(node), textWidth(node.words ?? "", FONT_SIZE, isStressed(node)));
  return { ...node, width, children: thinOut(node.children).map(measure) };
}

/** A flat phrase of hundreds of words would make a picture too long for a hover's Markdown. */
function thinOut(children: readonly ShownNode[]): readonly ShownNode[] {
  if (children.length <= MAX_LEAVES) return children;
  const kept = children.map(
    (child, at) => at < 2 || at === children.length - 1 || (child.portions & Portion.path) !== 0,
  );
  return children.flatMap((child, at) => {
    if (kept[at]) return child;
    return kept[at - 1] ? { ...child, label: "…", words: undefined, folded: false, children: [] } : [];
  });
}

function labelWidth({ label, portions }: ShownNode): number {
  return textWidth(label) + textWidth(marksOf(portions), SMALL_FONT_SIZE - 1) + 8;
}

function isStressed({ portions, folded }: ShownNode): boolean {
  return !folded && (portions & (Portion.predicate | Portion.head)) !== 0;
}

/** How a branch is drawn into a node of these portions, here and in the panel. */
export function branchStyle(portions: number): { ink: Ink; attributes: Attributes } {
  if (portions & Portion.path) return { ink: "arg2", attributes: { "stroke-width": 3 } };
  if (portions & Portion.argument) return { ink: "arg0", attributes: { "stroke-width": 1.2 } };
  return { ink: "arg3", attributes: { "stroke-width": 1.2, "stroke-dasharray": "3 2" } };
}

function drawBranch(node: Placed<PafFigure>, colours: Colours): string {
  return node.parent ? drawLine(branchPath(node.parent, node), node.figure.portions, colours) : "";
}

function drawLine(d: string, portions: number, colours: Colours): string {
  const { ink, attributes } = branchStyle(portions);
  return element("path", { d, fill: "none", stroke: colours[ink], ...attributes });
}

function drawBox(x: number, y: number, width: number, portions: number, colours: Colours): string {
  const box = { x: x - width / 2, y: y - LABEL_HEIGHT / 2, width, height: LABEL_HEIGHT };
  if (portions & Portion.predicate) return element("rect", { ...box, rx: 7, fill: colours.predicate });
  if (!(portions & Portion.argument)) return "";
  return element("rect", { ...box, rx: 2, fill: colours.arg0, "fill-opacity": 0.14, stroke: colours.arg0 });
}

function wordStyle(portions: number, colours: Colours): Attributes {
  if (portions & Portion.predicate) return { fill: colours.predicate, "font-weight": "bold" };
  if (portions & Portion.head) return { fill: colours.arg1, "font-weight": "bold", "text-decoration": "underline" };
  return { fill: portions & Portion.argument ? colours.text : colours.muted };
}

function drawNode(node: Placed<PafFigure>, colours: Colours): string {
  const { figure, x, y } = node;
  const { portions, words, folded } = figure;
  const marks = element("tspan", { dx: 1, dy: 1.5, "font-size": SMALL_FONT_SIZE - 1 }, marksOf(portions));
  const fill =
    portions & Portion.predicate ? colours.background : portions === Portion.subcat ? colours.arg3 : colours.text;
  const label =
    drawBox(x, y, labelWidth(figure), portions, colours) +
    element("text", { x, y: baseline(y), fill }, escapeXml(figure.label) + marks);
  if (words === undefined) return label;
  const triangle = folded ? drawLine(trianglePath(node, textWidth(words)), Portion.argument, colours) : "";
  const style = wordStyle(folded ? Portion.argument : portions, colours);
  return label + triangle + text(words, { x, y: baseline(wordsY(node)), ...style });
}

function drawLegend(left: number, colours: Colours): string {
  const rows = PORTIONS.map(({ name, bit, mark }, row) => {
    const y = MARGIN + 9 + (row * LEGEND.height) / PORTIONS.length;
    const sample =
      bit === Portion.head
        ? text("ab", { x: left + 9, y: baseline(y), ...wordStyle(bit, colours) })
        : drawBox(left + 9, y, 18, bit, colours) || drawLine(path`M${left} ${y}h18`, bit, colours);
    return (
      sample + text(`${mark} ${name}`, { x: left + 23, y: baseline(y), "text-anchor": "start", fill: colours.muted })
    );
  });
  return element("g", { "font-size": SMALL_FONT_SIZE }, rows.join(""));
}

/** The tree with a line per node, and a last line that explains the marks. Not Markdown: see `markdownCodeBlock`. */
export function pafText(paf: PafNode): string {
  const lines: string[] = [];
  const write = ({ label, portions, words, folded, children }: ShownNode, lead: string, indent: string): void => {
    const name = portions === 0 ? label : `${label}-${marksOf(portions)}`;
    lines.push(escapeTerminal([lead + name, folded && "△", words].filter(Boolean).join(" ")));
    thinOut(children).forEach((child, at, all) => {
      const last = at === all.length - 1;
      write(child, indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
    });
  };
  write(foldPaf(paf, { argumentDepth: 2, pathLength: 4, wordsLength: 44 }), "", "");
  return [...lines, PORTIONS.map(({ name, mark }) => `${mark} ${name}`).join(", ")].join("\n");
}
