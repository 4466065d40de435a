// Documents of column blocks or pointer lines, and the way from a tree's number to its records.
import { type AnnotationRecord, parseRecord } from "../propbank/annotation";
import { type LineKey, lineKey } from "../propbank/pointer-line";
import { type AnnotationFormat, nextRecord } from "../propbank/records";
import { type Segment, SegmentedDocument } from "./document";
import { cachedParser } from "./parse-cache";

const PARSERS: Record<AnnotationFormat, (segment: Segment) => AnnotationRecord> = {
  props: cachedParser((text) => parseRecord("props", text)),
  prop: cachedParser((text) => parseRecord("prop", text)),
  conll: cachedParser((text) => parseRecord("conll", text)),
};

/** The sentence that a record is about. `file` is a pointer line's path field, and empty for a block. */
export type SentenceKey = Pick<LineKey, "file" | "tree">;

export class AnnotationDocument extends SegmentedDocument {
  /** Pointer lines are in no order, and may serve many files. These are by path field, then by tree. */
  private readonly lines = new Map<string, Map<number, Segment[]>>();
  private readonly keys = new WeakMap<Segment, SentenceKey>();

  constructor(
    uri: string,
    readonly format: AnnotationFormat,
    text: string,
  ) {
    super(uri, (window, start) => nextRecord(format, window, start), text);
    if (format !== "prop") return;
    for (const line of this.counted) this.index(line);
    this.onChange(({ removed, added }) => {
      for (const line of removed) this.forget(line);
      for (const line of added) this.index(line);
    });
  }

  recordOf(segment: Segment): AnnotationRecord {
    return PARSERS[this.format](segment);
  }

  /** Also for a segment that has been removed. Undefined for comments, and for a line whose header cannot be read. */
  keyOf(segment: Segment): SentenceKey | undefined {
    if (this.format === "prop") return this.keys.get(segment);
    return segment.counts ? { file: "", tree: segment.number } : undefined;
  }

  /** The path fields in use. */
  files(): readonly string[] {
    return this.format === "prop" ? [...this.lines.keys()] : [""];
  }

  /** A sentence's records in the order of the text. One tree file may be named by several path fields. */
  recordsOf(files: readonly string[], tree: number): Segment[] {
    if (this.format !== "prop") return this.counted.slice(tree, tree + 1);
    return files.flatMap((file) => this.lines.get(file)?.get(tree) ?? []).sort((a, b) => a.offset - b.offset);
  }

  private index(line: Segment): void {
    const key = line.counts ? lineKey(line.text) : undefined;
    if (!key) return;
    this.keys.set(line, key);
    const trees = this.lines.get(key.file) ?? new Map<number, Segment[]>();
    const lines = trees.get(key.tree) ?? [];
    lines.push(line);
    this.lines.set(key.file, trees.set(key.tree, lines));
  }

  private forget(line: Segment): void {
    const key = this.keys.get(line);
    const trees = key && this.lines.get(key.file);
    if (!key || !trees) return;
    const rest = trees.get(key.tree)?.filter((other) => other !== line) ?? [];
    if (rest.length > 0) trees.set(key.tree, rest);
    else trees.delete(key.tree);
    if (trees.size === 0) this.lines.delete(key.file);
  }
}
