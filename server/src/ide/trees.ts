// Documents of trees. Each tree is parsed when it is first needed.
import { parseTree } from "../treebank/parse";
import { nextSegment } from "../treebank/segment";
import type { Tree } from "../treebank/tree";
import { type Segment, SegmentedDocument } from "./document";
import { cachedParser } from "./parse-cache";

export class TreeDocument extends SegmentedDocument {
  constructor(uri: string, text: string) {
    super(uri, nextSegment, text);
  }
}

export const treeOf: (segment: Segment) => Tree = cachedParser(parseTree);
