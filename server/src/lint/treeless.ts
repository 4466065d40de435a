// Reads an annotation record whose tree is not at hand, as far as the rules that need no tree can use it.
import { type AnnotationRecord, isBlock } from "../propbank/annotation";
import { isLink, isRel } from "../propbank/pointer-line";
import { parseTarget } from "../propbank/proposition";
import { longRole } from "../propbank/roles";
import type { Reading } from "../propbank/source";

/** A pointer line's words are unknown, so its arguments have no spans, and its terminal stands in for its word. */
export function readWithoutTree(record: AnnotationRecord): Reading {
  if (isBlock(record)) return record;
  const { header, items, problems } = record;
  if (!header) return { propositions: [], sources: [], problems };
  const { roleset, annotator, frameFile, inflection } = header.fields;
  const args = items.filter((item) => !isRel(item) && !isLink(item));
  const links = items.filter(isLink);
  const rel = items.find(isRel);
  const proposition = {
    word: header.terminal,
    ...parseTarget(roleset.text),
    rel: [],
    args: args.map(({ label, pointer }) => ({ role: longRole(label), spans: [], pointer })),
    links: links.map(({ label, pointer }) => ({ label, pointer })),
    annotator: annotator.text,
    relPointer: rel?.pointer,
    frameFile: frameFile?.text,
    inflection: inflection?.text,
  };
  const source = {
    predicate: roleset,
    rel: rel?.source,
    args: args.map((item) => item.source),
    links: links.map((item) => item.source),
  };
  return { propositions: [proposition], sources: [source], problems };
}
