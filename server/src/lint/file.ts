// Lints a whole text, of trees or of annotation. Each job yields after every sentence, so that its caller can pause.
import { LRUCache } from "lru-cache";
import { type PlacedRecord, parseRecord } from "../propbank/annotation";
import { parseBlock } from "../propbank/block";
import { conllSentence } from "../propbank/conll";
import { groupBy } from "../propbank/follow/sequence";
import type { Frames } from "../propbank/frames";
import type { AnnotationFormat } from "../propbank/records";
import { type Style, styleOf } from "../propbank/style";
import type { Labeller } from "../srl/api";
import { parseTree } from "../treebank/parse";
import type { Problem, TextRange } from "../treebank/problem";
import { type Segment, segments } from "../treebank/segment";
import type { TextEdit } from "../treebank/text-edit";
import { spanOf, type Tree, textOf } from "../treebank/tree";
import { AnnotatedSentence, rootProblems, shifted } from "./annotated";
import { nameOf } from "./describe";
import type { Finding, Place } from "./finding";
import { type RuleCode, type Severities, type Severity, severityOf } from "./rules";
import { lintSentence, lintTransitions, lintUnlikelyRoles } from "./sentence";
import { staleCauses, type TreeList } from "./stale";

export interface LintContext {
  readonly severities: Severities;
  readonly frames?: Frames;
  readonly labeller?: Labeller;
}

/** Its offsets are the file's. */
export interface FileFinding extends Problem<RuleCode> {
  readonly severity: Severity;
  readonly related: readonly (TextRange & { readonly message: string })[];
  /** The certain fix, if there is one. */
  readonly edits: readonly TextEdit[];
  /** What the fault is about, free of line and tree numbers. */
  readonly identity: string;
}

export type LintJob = Iterable<readonly FileFinding[]>;

/** The length of text whose trees are kept parsed. A tree takes many times the memory of its text. */
const PARSED_LENGTH = 1 << 20;

/** A file's trees, parsed on demand, so that memory does not grow with a large file. */
export class TreeFile implements TreeList {
  readonly segments: readonly Segment[];
  readonly length: number;
  private readonly parsed: LRUCache<number, Tree>;

  constructor(readonly text: string) {
    // A cache that cannot hold the whole file serves only neighbours, and a small one costs the collector far less.
    const maxSize = text.length <= PARSED_LENGTH ? 2 * PARSED_LENGTH : 1 << 15;
    this.parsed = new LRUCache({ maxSize, sizeCalculation: (tree) => tree.text.length + 1 });
    this.segments = [...segments(text)];
    this.length = this.segments.findLastIndex(({ hasTree }) => hasTree) + 1;
  }

  at(index: number): Tree | undefined {
    return index >= 0 && index < this.length ? this.parse(index) : undefined;
  }

  parse(segment: number): Tree {
    const known = this.parsed.get(segment);
    if (known) return known;
    const { start, end } = this.segments[segment];
    const tree = parseTree(this.text.slice(start, end));
    this.parsed.set(segment, tree);
    return tree;
  }
}

/** A problem as a finding, or nothing when its rule is off. */
export function findingOf(
  { code, message, start, end }: Problem<RuleCode>,
  identity: string,
  severities: Severities,
  edits: readonly TextEdit[] = [],
): FileFinding[] {
  const severity = severityOf(code, severities);
  return severity === "off" ? [] : [{ code, message, start, end, severity, related: [], edits, identity }];
}

function wordsOf(tree: Tree): string {
  return textOf(tree, spanOf(tree.root));
}

export function* lintTrees(trees: TreeFile, severities: Severities): LintJob {
  for (const [at, { start: offset }] of trees.segments.entries()) {
    const tree = trees.parse(at);
    const faults = lintSentence({ tree, propositions: [] }, severities).map(({ code, message, node = tree.root }) => ({
      code,
      message,
      start: node.start,
      end: node.end,
    }));
    yield [...tree.problems, ...faults].flatMap((problem) =>
      findingOf(shifted(problem, offset), `${problem.message} ${wordsOf(tree)}`, severities),
    );
  }
}

/** `records` are those of one annotation file that are about these trees. Without trees, only some rules apply. */
export function* lintRecords(
  format: AnnotationFormat,
  records: readonly PlacedRecord[],
  trees: TreeList | undefined,
  context: LintContext,
): LintJob {
  const stale = new Set<PlacedRecord>();
  for (const cause of trees ? staleCauses(format, records, trees) : []) {
    for (const record of cause.records) stale.add(record);
    const identity = cause.records.map(contentOf).join(" ");
    yield findingOf(cause, identity, context.severities, cause.repair);
  }
  // A line that names no tree stands alone.
  const keyOf = (record: PlacedRecord): unknown =>
    record.tree === undefined ? record : trees || !record.file ? record.tree : `${record.tree} ${record.file}`;
  for (const own of groupBy(records, keyOf).values()) {
    const [{ tree: number }] = own;
    const sound = own.filter((record) => !stale.has(record));
    const unchecked = own.filter((record) => stale.has(record));
    for (const { text, offset } of unchecked) {
      const problems = rootProblems(parseRecord(format, text).problems, offset);
      yield problems.flatMap((problem) => findingOf(problem, identityOf(problem, own), context.severities));
    }
    if (sound.length === 0) continue;
    if (format === "conll" && !trees) yield lintConllSentence(sound[0], context);
    else {
      const parsed = sound.map(({ text, offset }) => ({ record: parseRecord(format, text), offset }));
      const tree = number === undefined ? undefined : trees?.at(number);
      yield lintAnnotated(new AnnotatedSentence(parsed, tree), format, sound, context);
    }
  }
}

/** A CoNLL block spells its own tree. */
function lintConllSentence(placed: PlacedRecord, context: LintContext): FileFinding[] {
  const record = parseBlock("conll", placed.text);
  const { tree, problems } = conllSentence(record);
  if (problems.length === 0) {
    return lintAnnotated(new AnnotatedSentence([{ record, offset: placed.offset }], tree), "conll", [placed], context);
  }
  // A row that lacks a column spoils the parse bits too.
  return rootProblems(record.problems.length > 0 ? record.problems : problems, placed.offset).flatMap((problem) =>
    findingOf(problem, identityOf(problem, [placed]), context.severities),
  );
}

function lintAnnotated(
  annotated: AnnotatedSentence,
  format: AnnotationFormat,
  records: readonly PlacedRecord[],
  { severities, frames, labeller }: LintContext,
): FileFinding[] {
  const { tree, propositions, sources, problems } = annotated;
  const sentence = { tree, propositions, sources, frames };
  const findings = lintSentence(sentence, severities);
  if (labeller) findings.push(...withoutRepeats(findings, lintTransitions(sentence, labeller, severities)));
  if (labeller) findings.push(...withoutRepeats(findings, lintUnlikelyRoles(sentence, labeller, severities)));
  const style = (): Style => styleOf(format, records[0].text);
  const placed = findings.flatMap(({ code, message, severity, place, related = [], fixes = [] }): FileFinding[] => {
    // Those without a place are the tree's, and are reported in its file.
    if (!place) return [];
    const range = annotated.rangeOf(place);
    const fix = fixes.find(({ basis }) => basis === "certain");
    const proposition = propositions[place.proposition];
    const role = place.argument === undefined ? "" : proposition.args[place.argument].role;
    const words = tree ? wordsOf(tree) : contentOf(recordAt(range, records));
    return [
      {
        ...range,
        code,
        message,
        severity,
        related: related.map((other) => ({ ...annotated.rangeOf(other.place), message: other.message })),
        edits: fix ? annotated.editsOf(fix, style()) : [],
        identity: `${nameOf(proposition)} ${proposition.word} ${role} ${words}`,
      },
    ];
  });
  return [...problems.flatMap((problem) => findingOf(problem, identityOf(problem, records), severities)), ...placed];
}

/** The model's doubts about an argument add nothing to a fault that is known there. */
export function withoutRepeats(known: readonly Finding[], doubts: readonly Finding[]): Finding[] {
  const same = (a: Place | undefined, b: Place | undefined): boolean =>
    a?.proposition === b?.proposition && a?.argument === b?.argument;
  return doubts.filter((doubt) => !known.some(({ place }) => same(place, doubt.place)));
}

function recordAt({ start }: TextRange, records: readonly PlacedRecord[]): PlacedRecord {
  return records.findLast(({ offset }) => offset <= start) ?? records[0];
}

/** A record without a pointer line's tree number, which changes when a tree is added before it. */
function contentOf({ text, file }: PlacedRecord): string {
  return file === undefined ? text : text.replace(/\s\d+\s/, " ");
}

function identityOf(problem: Problem, records: readonly PlacedRecord[]): string {
  return `${problem.message} ${contentOf(recordAt(problem, records))}`;
}

/** The edits of all certain fixes, less any fix that touches an earlier one. Linting again finds what is left. */
export function certainEdits(findings: readonly FileFinding[]): { edits: TextEdit[]; fixes: number } {
  const all = findings.flatMap((finding) => finding.edits.map((edit) => ({ edit, finding })));
  const dropped = new Set<FileFinding>();
  let last: (typeof all)[number] | undefined;
  for (const next of all.sort((a, b) => a.edit.start - b.edit.start || a.edit.end - b.edit.end)) {
    if (dropped.has(next.finding)) continue;
    if (last && next.edit.start < last.edit.end) dropped.add(next.finding);
    else last = next;
  }
  const kept = all.filter(({ finding }) => !dropped.has(finding));
  return { edits: kept.map(({ edit }) => edit), fixes: new Set(kept.map(({ finding }) => finding)).size };
}
