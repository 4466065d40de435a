// Places a tree's nodes: the words from left to right, a row per depth, and no two labels touching.
import { cluster, hierarchy } from "d3-hierarchy";
import { path } from "./svg";

/** A node to draw. A leaf is a tag over its word, or a phrase folded into a triangle over its words. */
export interface Figure<Self> {
  readonly children: readonly Self[];
  /** Of the label, or of the words if they are wider. */
  readonly width: number;
  readonly folded: boolean;
  /** The height of what stands over the label. Its whole row makes room for it. */
  readonly above?: number;
  /** The height of the lines of words after the first. */
  readonly below?: number;
}

export interface Placed<F> {
  readonly figure: F;
  readonly parent: Placed<F> | undefined;
  /** The centre of the label. */
  readonly x: number;
  readonly y: number;
  /** Where the branches to its children part. */
  readonly forkY: number;
  readonly depth: number;
}

export interface Layout<F> {
  /** In preorder. */
  readonly nodes: readonly Placed<F>[];
  readonly width: number;
  readonly height: number;
}

export const LABEL_HEIGHT = 14;
const TRIANGLE_HEIGHT = 10;
const GAP = 8;

/** `margin` is left free above and to the left, and counts in the size. */
export function layOut<F extends Figure<F>>(figure: F, rowHeight: number, margin = 0): Layout<F> {
  const root = hierarchy(figure, ({ children }) => children);
  const leaves = root.leaves();
  const room = new Map(leaves.map((leaf) => [leaf, { left: leaf.data.width / 2, right: leaf.data.width / 2 }]));
  const roomOf = (leaf: typeof root): { left: number; right: number } => room.get(leaf) ?? { left: 0, right: 0 };
  const place = cluster<F>()
    .nodeSize([1, 1])
    .separation((leaf, previous) => roomOf(previous).right + GAP + roomOf(leaf).left);

  // A label that sticks out past its outer words claims that room for them. Words then only move apart, so once is enough.
  place(root).each((node) => {
    let [first, last] = [node, node];
    while (first.children) first = first.children[0];
    while (last.children) last = last.children[last.children.length - 1];
    roomOf(first).left = Math.max(roomOf(first).left, node.data.width / 2 - (node.x - first.x));
    roomOf(last).right = Math.max(roomOf(last).right, node.data.width / 2 - (last.x - node.x));
  });
  const spread = place(root);

  const left = (leaves[0].x ?? 0) - roomOf(leaves[0]).left - margin;
  const headroom: number[] = [];
  for (const { data, depth } of spread) headroom[depth] = Math.max(headroom[depth] ?? 0, data.above ?? 0);
  const nodes: Placed<F>[] = [];
  const ancestors: Placed<F>[] = [];
  let [width, height] = [0, 0];
  spread.eachBefore(({ data, depth, x }) => {
    const parent = ancestors[depth - 1];
    const y = (parent ? parent.y + rowHeight : margin + LABEL_HEIGHT / 2) + headroom[depth];
    const node = { figure: data, parent, x: x - left, y, forkY: y + rowHeight / 2, depth };
    ancestors[depth] = node;
    nodes.push(node);
    width = Math.max(width, node.x + data.width / 2);
    height = Math.max(height, bottomOf(node));
  });
  return { nodes, width, height };
}

/** The centre of the first line of a leaf's words. */
export function wordsY<F extends Figure<F>>({ figure, y }: Placed<F>): number {
  return y + LABEL_HEIGHT + (figure.folded ? TRIANGLE_HEIGHT + 1.5 : 0);
}

export function topOf<F extends Figure<F>>({ figure, y }: Placed<F>): number {
  return y - LABEL_HEIGHT / 2 - (figure.above ?? 0);
}

/** Of a leaf's words. */
export function bottomOf<F extends Figure<F>>(leaf: Placed<F>): number {
  return wordsY(leaf) + LABEL_HEIGHT / 2 + (leaf.figure.below ?? 0);
}

/** The baseline of text whose centre is at `y`. */
export function baseline(y: number): number {
  return y + 4;
}

/** Square, because a slanted branch to a far child would cut through the labels between. */
export function branchPath<F extends Figure<F>>(parent: Placed<F>, child: Placed<F>): string {
  return path`M${parent.x} ${parent.y + LABEL_HEIGHT / 2}V${parent.forkY}H${child.x}V${topOf(child)}`;
}

export function trianglePath<F>({ x, y }: Placed<F>, width: number): string {
  return path`M${x} ${y + LABEL_HEIGHT / 2}l${width / 2} ${TRIANGLE_HEIGHT}h${-width}z`;
}
