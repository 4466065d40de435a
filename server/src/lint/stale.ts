// Finds annotation that no longer fits its trees, because they were edited by something that left it behind.
import { LRUCache } from "lru-cache";
import { type PlacedRecord, parseRecord } from "../propbank/annotation";
import { type Fit, fitAtHome } from "../propbank/follow/fit";
import type { AnnotationFormat } from "../propbank/records";
import type { Problem } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import type { Tree } from "../treebank/tree";
import { staleBlocks } from "./stale-blocks";
import { staleLines } from "./stale-lines";

/** A file's trees. An array will do, and so will something that parses them on demand. */
export interface TreeList {
  readonly length: number;
  at(index: number): Tree | undefined;
}

/** One cause, such as a removed sentence, placed at the first record that it affects. Offsets are the file's. */
export interface StaleCause extends Problem<"stale-annotation"> {
  /** Other rules must skip these. */
  readonly records: readonly PlacedRecord[];
  /** Empty unless the realignment is certain. The edits of different causes never overlap. */
  readonly repair: readonly TextEdit[];
}

/**
 * `records` are those of one annotation file that are about these trees, in the file's order. A caller that remembers
 * `fitAtHome` passes it, and then only what is in doubt is parsed.
 */
export function staleCauses(
  format: AnnotationFormat,
  records: readonly PlacedRecord[],
  trees: TreeList,
  fits: readonly Fit[] = records.map(({ text, tree }) => fitAtHome(parseRecord(format, text), trees.at(tree ?? 0))),
): StaleCause[] {
  const near = remembering(trees);
  const causes = format === "prop" ? staleLines(records, near, fits) : staleBlocks(format, records, near, fits);
  return causes.sort((a, b) => a.start - b.start);
}

/** Each search for a record's tree goes over much the same thousand trees, which the list need not keep parsed. */
function remembering(trees: TreeList): TreeList {
  const recent = new LRUCache<number, Tree>({ max: 1_100 });
  return {
    length: trees.length,
    at(index): Tree | undefined {
      const tree = recent.get(index) ?? trees.at(index);
      recent.set(index, tree);
      return tree;
    },
  };
}
