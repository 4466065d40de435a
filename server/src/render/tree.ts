// Draws a sentence's whole tree as SVG, for the panel and for export.
import { Portion } from "../srl/api";
import { isEmpty, type Tree } from "../treebank/tree";
import { chipWidth, drawChip } from "./chip";
import { baseline, bottomOf, LABEL_HEIGHT, layOut, type Placed, topOf, trianglePath, wordsY } from "./layout";
import { drawBranches, stressOf, wordStyle } from "./paf-style";
import { type Colouring, paint, roleKind } from "./palette";
import { type Attributes, abridge, element, svg, text, textWidth } from "./svg";
import { figureOf, TREE_MARGIN, TREE_ROW_HEIGHT, type TreeFigure, type TreeView, wordsBelow } from "./tree-figure";
import { drawTraces } from "./tree-traces";

const SPOKEN_LENGTH = 80;

/**
 * Each node is a `g.node` with the id `node-ID`, `data-node` and `data-parent`, and the class `holder` if it has a role.
 * With classes it is an item of the ARIA tree that the drawing is put in, and the one with `aria-selected="true"` shows its frame.
 */
export function treeSvg(tree: Tree, view: TreeView, colouring: Colouring): string {
  const layout = layOut(figureOf(tree, view), TREE_ROW_HEIGHT, TREE_MARGIN);
  const traces = drawTraces(tree, layout, colouring);
  const size = { width: layout.width + TREE_MARGIN, height: traces.height + TREE_MARGIN };
  const isPanel = colouring === "classes";
  const nodes = layout.nodes.map((placed) => {
    const { figure, parent } = placed;
    const { id } = figure.node;
    const hooks = {
      id: `node-${id}`,
      class: figure.chips.length > 0 ? "node holder" : "node",
      "data-node": id,
      "data-parent": parent?.figure.node.id,
    };
    const frame = isPanel ? drawFrame(placed) : "";
    return element(
      "g",
      { ...hooks, ...(isPanel && treeItem(tree, placed, view)) },
      frame + drawNode(placed, colouring),
    );
  });
  const label = `Tree of: ${abridge(wordsBelow(tree, tree.root), 4 * SPOKEN_LENGTH)}`;
  return svg(
    size,
    { class: "tree", ...(isPanel ? { role: "none" } : { role: "img", "aria-label": label }) },
    (isPanel ? "" : element("rect", { ...size, ...paint(colouring, "background") })) +
      element("g", { "aria-hidden": "true" }, drawBranches(layout, colouring) + traces.markup) +
      nodes.join(""),
  );
}

function treeItem(tree: Tree, { figure, parent, depth }: Placed<TreeFigure>, view: TreeView): Attributes {
  const { node, chips, folded } = figure;
  const sisters = parent?.figure.children ?? [figure];
  const roles = chips.map(({ caption, saved }) => (saved ? caption : `suggested ${caption}`));
  return {
    role: "treeitem",
    "aria-label": [node.label.text, ...roles, abridge(wordsBelow(tree, node), SPOKEN_LENGTH)]
      .filter(Boolean)
      .join(", "),
    "aria-level": depth + 1,
    "aria-posinset": sisters.indexOf(figure) + 1,
    "aria-setsize": sisters.length,
    "aria-expanded": node.children.length > 0 ? String(!folded) : undefined,
    "aria-selected": String(view.selected === node.id),
  };
}

/** What the pointer hits, and what shows the selection. */
function drawFrame(placed: Placed<TreeFigure>): string {
  const { figure, x, y } = placed;
  const width = figure.width + 6;
  const [top, bottom] = [topOf(placed), figure.lines.length > 0 ? bottomOf(placed) : y + LABEL_HEIGHT / 2];
  return element("rect", { class: "frame", x: x - width / 2, y: top - 3, width, height: bottom - top + 6, rx: 5 });
}

function drawNode(placed: Placed<TreeFigure>, colouring: Colouring): string {
  const { figure, x, y } = placed;
  const { node, chips, lines, portions } = figure;
  const parts: string[] = [];
  const tint = chips.length > 0 ? roleKind(chips[0].role) : portions & Portion.argument ? "arg0" : undefined;
  const width = Math.max(figure.labelWidth, figure.chipsWidth);
  let left = x - width / 2;
  if (tint) {
    const box = { x: left, y: y - LABEL_HEIGHT / 2, width, height: LABEL_HEIGHT, rx: 3 };
    parts.push(element("rect", { ...box, "fill-opacity": 0.16, ...paint(colouring, tint) }));
  }
  for (const chip of chips) {
    const own = (chipWidth(chip) * width) / figure.chipsWidth;
    parts.push(drawChip(chip, left, y - figure.above, own, colouring));
    left += own;
  }
  const isPlainTag = node.word !== undefined && lines.length > 0 && !tint;
  const ink = isEmpty(node) || isPlainTag ? "muted" : "text";
  parts.push(text(figure.label, { x, y: baseline(y), ...paint(colouring, ink) }));
  if (figure.folded) {
    const base = Math.max(...lines.map((line) => textWidth(line)));
    parts.push(element("path", { d: trianglePath(placed, base), ...paint(colouring, undefined, "muted") }));
  }
  const stress = tint === "predicate" ? tint : stressOf(portions);
  const style = isEmpty(node) ? { "font-style": "italic", ...paint(colouring, "muted") } : wordStyle(stress, colouring);
  const words = lines.map((line, at) => text(line, { x, y: baseline(wordsY(placed) + at * LABEL_HEIGHT), ...style }));
  return parts.join("") + words.join("");
}
