// Draws an arrow from each trace to its antecedent, routed below the words so that it crosses no label.
import { dominates, type Tree } from "../treebank/tree";
import { bottomOf, type Layout, type Placed } from "./layout";
import { type Colouring, paint } from "./palette";
import { element, path } from "./svg";
import { type TreeFigure, traceLinks } from "./tree-figure";

const LANE_HEIGHT = 8;

interface Extent {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
}

function extentOf(leaf: Placed<TreeFigure>): Extent {
  const half = leaf.figure.width / 2;
  return { left: leaf.x - half, right: leaf.x + half, bottom: bottomOf(leaf) + 2 };
}

function lowestOf(extents: readonly Extent[]): number {
  return extents.reduce((lowest, { bottom }) => Math.max(lowest, bottom), 0);
}

/** The arrow ends at a bracket under the antecedent's words. `height` is that of the tree with its arrows. */
export function drawTraces(
  tree: Tree,
  layout: Layout<TreeFigure>,
  colouring: Colouring,
): { markup: string; height: number } {
  const leaves = layout.nodes.filter(({ figure }) => figure.children.length === 0);
  const links = traceLinks(
    tree,
    layout.nodes.map(({ figure }) => figure.node),
  ).map(({ trace, antecedent }) => {
    const [from, below] = [trace, antecedent].map((top) =>
      leaves.filter(({ figure }) => dominates(top, figure.node)).map(extentOf),
    );
    const bracket = { left: below[0].left, right: below[below.length - 1].right, bottom: lowestOf(below) + 3 };
    const [middle, end] = [from[0], bracket].map(({ left, right }) => (left + right) / 2);
    // Off centre, where the next link of a chain arrives.
    const start = middle + (end < middle ? -LANE_HEIGHT : LANE_HEIGHT);
    return { trace, antecedent, top: from[0].bottom, bracket, start, end };
  });
  const taken = [...leaves.map(extentOf), ...links.map(({ bracket }) => ({ ...bracket, bottom: bracket.bottom + 4 }))];
  // Short arrows first, so that long ones pass below them.
  links.sort((a, b) => Math.abs(a.start - a.end) - Math.abs(b.start - b.end));
  const arrows = links.map(({ trace, antecedent, top, bracket, start, end }) => {
    const [left, right] = [Math.min(start, end), Math.max(start, end)];
    const lane = lowestOf(taken.filter((other) => other.left <= right && left <= other.right)) + LANE_HEIGHT;
    taken.push({ left, right, bottom: lane });
    const line = paint(colouring, undefined, "muted");
    return element(
      "g",
      { class: "trace", "data-trace": trace.id, "data-antecedent": antecedent.id },
      element("path", {
        d: path`M${start} ${top}V${lane}H${end}V${bracket.bottom + 6}`,
        "stroke-dasharray": "4 3",
        ...line,
      }) +
        element("path", { d: path`M${bracket.left} ${bracket.bottom - 3}v3H${bracket.right}v-3`, ...line }) +
        element("path", { d: path`M${end} ${bracket.bottom}l3.5 7h-7z`, ...paint(colouring, "muted") }),
    );
  });
  return { markup: arrows.join(""), height: lowestOf(taken) };
}
