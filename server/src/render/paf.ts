// Draws a differentiated PAF + SubCat tree small enough for a hover, as a picture or as text.
import { type PafNode, Portion } from "../srl/api";
import { escapeTerminal, escapeXml } from "./escape";
import { baseline, LABEL_HEIGHT, type Layout, layOut, type Placed, trianglePath, wordsY } from "./layout";
import { type Detail, foldPaf, marksOf, PORTIONS, type ShownNode } from "./paf-fold";
import { drawBranches, drawLine, stressOf, wordStyle } from "./paf-style";
import { paint, type Theme } from "./palette";
import { element, FONT_SIZE, path, type Size, SMALL_FONT_SIZE, svg, text, textWidth } from "./svg";

/** VS Code's hover is at least 750 by 250 and does not scale images. This leaves room for three lines of text. */
export const HOVER_SIZE: Size = { width: 700, height: 176 };

const MARGIN = 5;
const LEGEND: Size = { width: 104, height: 5 * 18 };
const MIN_ROW_HEIGHT = 23;
const MAX_ROW_HEIGHT = 30;
const MAX_CHILDREN = 24;

/** From the fullest to the shortest. */
const DETAILS: readonly Detail[] = [
  ...[5, 4, 3, 2, 1].map((argumentDepth) => ({ argumentDepth, pathLength: 8, wordsLength: 28 })),
  { argumentDepth: 1, pathLength: 2, wordsLength: 20 },
  { argumentDepth: 0, pathLength: 2, wordsLength: 44 },
  { argumentDepth: 0, pathLength: 1, wordsLength: 32 },
  { argumentDepth: 0, pathLength: 1, wordsLength: 12 },
];

interface PafFigure extends ShownNode {
  readonly width: number;
  readonly children: readonly PafFigure[];
}

/** An SVG no larger than `limit`. Each portion has its digit and its own shape as well as its colour. */
export function pafSvg(paf: PafNode, theme: Theme, limit = HOVER_SIZE): string {
  const room = { width: limit.width - LEGEND.width - 2 * MARGIN, height: limit.height - 2 * MARGIN };
  const layout = fit(paf, room);
  const scale = Math.min(1, room.width / layout.width, room.height / layout.height);
  const width = Math.min(limit.width, layout.width * scale + LEGEND.width + 2 * MARGIN);
  const height = Math.min(limit.height, Math.max(layout.height * scale, LEGEND.height) + 2 * MARGIN);
  const tree = drawBranches(layout, theme) + layout.nodes.map((node) => drawNode(node, theme)).join("");
  return svg(
    { width, height },
    { role: "img", "aria-label": "Predicate-argument tree" },
    element("rect", { width, height, rx: 4, ...paint(theme, "background") }) +
      element("g", { transform: `translate(${MARGIN} ${MARGIN}) scale(${scale.toFixed(4)})` }, tree) +
      drawLegend(width - LEGEND.width + 14, theme),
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
  const width = Math.max(
    labelWidth(node),
    textWidth(node.words ?? "", FONT_SIZE, (node.head ?? stressOf(node.portions)) !== undefined),
  );
  return { ...node, width, children: thinOut(node.children).map(measure) };
}

/** A flat phrase of hundreds of words would make a picture too long for a hover's Markdown. */
function thinOut(children: readonly ShownNode[]): readonly ShownNode[] {
  if (children.length <= MAX_CHILDREN) return children;
  const kept = children.map((child, at) => at < 2 || at === children.length - 1 || isVital(child));
  return children.flatMap((child, at) => {
    if (kept[at]) return child;
    return kept[at - 1] ? { ...child, label: "…", words: undefined, folded: false, children: [] } : [];
  });
}

function isVital({ portions, children }: ShownNode): boolean {
  return (portions & (Portion.path | Portion.head)) !== 0 || children.some(isVital);
}

function labelWidth({ label, portions }: ShownNode): number {
  return textWidth(label) + textWidth(marksOf(portions), SMALL_FONT_SIZE - 1) + 8;
}

function drawBox(x: number, y: number, width: number, portions: number, theme: Theme): string {
  const box = { x: x - width / 2, y: y - LABEL_HEIGHT / 2, width, height: LABEL_HEIGHT };
  if (portions & Portion.predicate) return element("rect", { ...box, rx: 7, ...paint(theme, "predicate") });
  if (!(portions & Portion.argument)) return "";
  return element("rect", { ...box, rx: 2, "fill-opacity": 0.14, ...paint(theme, "arg0", "arg0") });
}

function drawNode(node: Placed<PafFigure>, theme: Theme): string {
  const { figure, x, y } = node;
  const { portions, words, folded } = figure;
  const marks = element("tspan", { dx: 1, dy: 1.5, "font-size": SMALL_FONT_SIZE - 1 }, marksOf(portions));
  const isSubcatOnly = portions === Portion.subcat;
  const ink = portions & Portion.predicate ? "background" : isSubcatOnly ? "arg3" : "text";
  const label =
    drawBox(x, y, labelWidth(figure), portions, theme) +
    element("text", { x, y: baseline(y), ...paint(theme, ink) }, escapeXml(figure.label) + marks);
  if (words === undefined) return label;
  const triangle = folded ? drawLine(trianglePath(node, textWidth(words)), Portion.argument, theme) : "";
  const style = isSubcatOnly ? paint(theme, "muted") : wordStyle(stressOf(portions), theme);
  const parts = words.split(" ").map(escapeXml);
  const head = words.split(" ").indexOf(figure.head ?? "");
  if (head >= 0) parts[head] = element("tspan", wordStyle("head", theme), parts[head]);
  return label + triangle + element("text", { x, y: baseline(wordsY(node)), ...style }, parts.join(" "));
}

function drawLegend(left: number, theme: Theme): string {
  const rows = PORTIONS.map(({ name, bit, mark }, row) => {
    const y = MARGIN + 9 + (row * LEGEND.height) / PORTIONS.length;
    const sample =
      bit === Portion.head
        ? text("ab", { x: left + 9, y: baseline(y), ...wordStyle("head", theme) })
        : drawBox(left + 9, y, 18, bit, theme) || drawLine(path`M${left} ${y}h18`, bit, theme);
    return (
      sample +
      text(`${mark} ${name}`, { x: left + 23, y: baseline(y), "text-anchor": "start", ...paint(theme, "muted") })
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
