// The file beside the trees that remembers "not a predicate", "no roleset fits" and "unsure", a line for each.
import { createHash } from "node:crypto";
import type { Mark, MarkKind } from "../protocol/workbench";
import { lineEnd } from "../treebank/characters";
import type { Segment as Cut } from "../treebank/segment";
import type { TextEdit } from "../treebank/text-edit";
import { wordOf } from "../treebank/tree";
import { type Segment, SegmentedDocument } from "./document";
import { treeOf } from "./trees";

export const MARKS_EXTENSION = ".marks";

export const MARK_NAMES: Readonly<Record<MarkKind, string>> = {
  "not-a-predicate": "not a predicate",
  "no-roleset": "no roleset fits",
  unsure: "unsure",
};

/** The tree's number, the word's, the word, the digest of the sentence, the kind and the note. */
const LINE = /^\uFEFF?\s*(\d+)\s+(\d+)\s+\S+\s+([\da-f]+)\s+(not-a-predicate|no-roleset|unsure)(?:\s+(.*?))?\s*$/;

interface WrittenMark extends Mark {
  readonly line: Segment;
  /** The number that its tree had when it was written. */
  readonly tree: number;
}

const digests = new WeakMap<Segment, string>();

/** Of the words alone, so that a mark stays with its sentence when trees are bracketed anew, added or removed. */
function digestOf(tree: Segment): string {
  const words = (): string => treeOf(tree).words.map(wordOf).join(" ");
  const digest = digests.get(tree) ?? createHash("sha256").update(words()).digest("hex").slice(0, 8);
  digests.set(tree, digest);
  return digest;
}

function nextLine(text: string, start: number): Cut {
  const reach = lineEnd(text, start) + 1;
  return { start, end: Math.min(reach, text.length), reach, hasTree: true };
}

export class MarksDocument extends SegmentedDocument {
  private byDigest: Map<string, WrittenMark[]> | undefined;

  constructor(uri: string, text: string) {
    super(uri, nextLine, text);
    this.onChange(() => {
      this.byDigest = undefined;
    });
  }

  /** The same objects while this document does not change. Of equal sentences, a mark belongs to the nearest. */
  marksOf(trees: readonly Segment[], tree: Segment): WrittenMark[] {
    this.byDigest ??= this.read();
    if (this.byDigest.size === 0) return [];
    const digest = digestOf(tree);
    const isEqual = (number: number): boolean => number in trees && digestOf(trees[number]) === digest;
    return (this.byDigest.get(digest) ?? []).filter((mark) => {
      const distance = Math.abs(mark.tree - tree.number);
      for (let step = 0; step < Math.min(distance, trees.length); step++) {
        if (isEqual(mark.tree + step) || isEqual(mark.tree - step)) return false;
      }
      return mark.word < treeOf(tree).words.length;
    });
  }

  /** The edits after which the word has this mark, or none. */
  edits(trees: readonly Segment[], tree: Segment, word: number, mark?: Omit<Mark, "word">): TextEdit[] {
    const old = this.marksOf(trees, tree).filter((own) => own.word === word);
    const edits = old.map(({ line }) => ({ start: line.offset, end: line.offset + line.text.length, text: "" }));
    if (!mark) return edits;
    const token = wordOf(treeOf(tree).words[word]).replace(/\s/g, "_");
    const fields = [tree.number, word, token, digestOf(tree), mark.kind, mark.note.replace(/\s+/g, " ")];
    const text = `${fields.join("\t").trim()}\n`;
    if (edits.length > 0) return edits.with(0, { ...edits[0], text });
    const isUnfinished = this.length > 0 && !this.segments.at(-1)?.text.endsWith("\n");
    return [{ start: this.length, end: this.length, text: isUnfinished ? `\n${text}` : text }];
  }

  private read(): Map<string, WrittenMark[]> {
    const byDigest = new Map<string, WrittenMark[]>();
    for (const line of this.segments) {
      const [, tree, word, digest, kind, note = ""] = LINE.exec(line.text) ?? [];
      if (!digest) continue;
      const mark = { line, tree: Number(tree), word: Number(word), kind: kind as MarkKind, note };
      if (!byDigest.get(digest)?.push(mark)) byDigest.set(digest, [mark]);
    }
    return byDigest;
  }
}

export function describeMark({ kind, note }: Omit<Mark, "word">): string {
  return note ? `${MARK_NAMES[kind]}: ${note}` : MARK_NAMES[kind];
}
