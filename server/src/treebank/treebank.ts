// Reads the trees of a whole text, or of a stream of texts.
import { parseTree } from "./parse";
import type { Problem } from "./problem";
import { nextSegment, segments } from "./segment";
import type { Tree, TreeProblemCode } from "./tree";

export interface PlacedTree {
  readonly tree: Tree;
  /** Where `tree.text` starts in the file. */
  readonly offset: number;
}

export interface Treebank {
  readonly trees: readonly PlacedTree[];
  /** With offsets in the file. */
  readonly problems: readonly Problem<TreeProblemCode>[];
}

export function readTreebank(text: string): Treebank {
  const trees: PlacedTree[] = [];
  const problems: Problem<TreeProblemCode>[] = [];
  for (const { start: offset, end, hasTree } of segments(text)) {
    const tree = parseTree(text.slice(offset, end));
    if (hasTree) trees.push({ tree, offset });
    for (const problem of tree.problems) {
      problems.push({ ...problem, start: problem.start + offset, end: problem.end + offset });
    }
  }
  return { trees, problems };
}

export interface SegmentText {
  readonly text: string;
  readonly hasTree: boolean;
}

/** Cuts a text that arrives in pieces exactly as `segments` cuts the whole, giving the segments as they complete. */
export async function* streamSegments(pieces: AsyncIterable<string>): AsyncGenerator<SegmentText[]> {
  let text = "";
  let retryLength = 0;
  for await (const piece of pieces) {
    text += piece;
    if (text.length < retryLength) continue;
    const complete: SegmentText[] = [];
    let segment = nextSegment(text, 0);
    for (; segment.reach <= text.length; segment = nextSegment(text, segment.end)) {
      complete.push({ text: text.slice(segment.start, segment.end), hasTree: segment.hasTree });
    }
    text = text.slice(segment.start);
    // Waiting for an unfinished segment to double keeps the rescans linear.
    retryLength = 2 * text.length;
    if (complete.length > 0) yield complete;
  }
  yield Array.from(segments(text), ({ start, end, hasTree }) => ({ text: text.slice(start, end), hasTree }));
}
