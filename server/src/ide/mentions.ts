// Ties each pointer and opening cell of a saved proposition to the nodes that it names.
import type { Grid } from "../propbank/grid";
import { nodeAtAddress } from "../propbank/pointer";
import type { Pointer } from "../propbank/proposition";
import type { ArgumentSource } from "../propbank/source";
import type { TextRange } from "../treebank/problem";
import { nodesOfSpan, type Span, type Tree, type TreeNode } from "../treebank/tree";
import type { Saved } from "./companion";
import { touches } from "./spot";

export interface Mention {
  readonly saved: Saved;
  /** One `terminal:height`, or the cell that opens a span, within the saved record. */
  readonly range: TextRange;
  /** The argument, link or `rel` that it is a piece of. */
  readonly item: ArgumentSource;
  /** Several only for a span that is no constituent. */
  readonly nodes: readonly TreeNode[];
}

export function mentionsOf(saved: Saved, tree: Tree): Mention[] {
  const { proposition, source, document } = saved;
  const mentions = (item: ArgumentSource | undefined, spans: readonly Span[], pointer?: Pointer): Mention[] => {
    const named =
      pointer && document.format === "prop"
        ? pointer.nodes.map((address) => [nodeAtAddress(tree, address) ?? []].flat())
        : spans.map((span) => nodesOfSpan(tree, span));
    if (!item) return [];
    return item.pieces.flatMap((range, at) => {
      // An edit of the tree that is not yet saved may have taken a piece away, or cut one in two.
      const nodes = named[named.length === item.pieces.length ? at : 0] ?? [];
      return nodes.length > 0 ? { saved, range, item, nodes } : [];
    });
  };
  return [
    ...mentions(source.rel, proposition.rel, proposition.relPointer),
    ...proposition.args.flatMap(({ spans, pointer }, at) =>
      // A pointer line's `R-` role is written as part of its base's chain.
      source.args[at] === source.args[at - 1] ? [] : mentions(source.args[at], spans, pointer),
    ),
    ...(proposition.links ?? []).flatMap(({ pointer }, at) => mentions(source.links[at], [], pointer)),
  ];
}

/** Undefined in the space between cells. */
export function cellAt(grid: Grid, offset: number): { readonly row: number; readonly column: number } | undefined {
  for (let row = 0; row < grid.rows; row++) {
    if (!touches(grid.rowRange(row), offset)) continue;
    for (let column = 0; column < grid.width(row); column++) {
      if (touches(grid.range(row, column), offset)) return { row, column };
    }
  }
  return undefined;
}
