// An annotation document as one tree file sees it: the records and propositions of each of its trees.
import { type AnnotationRecord, resolveRecord } from "../propbank/annotation";
import type { Proposition } from "../propbank/proposition";
import type { PropositionSource, Reading } from "../propbank/source";
import type { Tree } from "../treebank/tree";
import type { AnnotationDocument } from "./annotation";
import type { Segment } from "./document";

/** A proposition with the place where it is written. */
export interface Saved {
  readonly proposition: Proposition;
  readonly document: AnnotationDocument;
  readonly record: Segment;
  /** Its offsets count from the start of `record`. */
  readonly source: PropositionSource;
}

const readings = new WeakMap<AnnotationRecord, { readonly tree: WeakRef<Tree>; readonly reading: Reading }>();

/** The same objects for the same record and tree, so that what is computed from them can be kept. */
export function readingOf(document: AnnotationDocument, segment: Segment, tree: Tree): Reading {
  const record = document.recordOf(segment);
  const known = readings.get(record);
  if (known?.tree.deref() === tree) return known.reading;
  const reading = resolveRecord(record, tree);
  readings.set(record, { tree: new WeakRef(tree), reading });
  return reading;
}

export function savedIn(document: AnnotationDocument, record: Segment, { propositions, sources }: Reading): Saved[] {
  return propositions.map((proposition, at) => ({ proposition, document, record, source: sources[at] }));
}

export class Companion {
  constructor(
    readonly document: AnnotationDocument,
    /** Only for a pointer file that serves many tree files: the path fields of the lines about this one. */
    readonly paths?: readonly string[],
  ) {}

  files(): readonly string[] {
    return this.paths ?? this.document.files();
  }

  records(number: number): Segment[] {
    return this.document.recordsOf(this.files(), number);
  }

  /** The propositions that the companion has for its sentence `number`, read against `tree`. */
  saved(number: number, tree: Tree): Saved[] {
    const { document } = this;
    return this.records(number).flatMap((record) => savedIn(document, record, readingOf(document, record, tree)));
  }
}
