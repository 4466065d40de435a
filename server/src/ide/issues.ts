// Checks one tree, or the records of one sentence, and places what is found relative to its segments.
import { AnnotatedSentence, ruleOfProblem, shifted } from "../lint/annotated";
import { withoutRepeats } from "../lint/file";
import type { Fix } from "../lint/finding";
import { type RuleCode, type Severity, severityOf } from "../lint/rules";
import { lintSentence, lintTransitions, lintUnlikelyRoles } from "../lint/sentence";
import { isBlock } from "../propbank/annotation";
import { conllSentence } from "../propbank/conll";
import type { TextRange } from "../treebank/problem";
import type { TreeNode } from "../treebank/tree";
import { AnnotationDocument } from "./annotation";
import type { Segment, SegmentedDocument } from "./document";
import type { Pairing, Resources } from "./pairing";
import { openingOf } from "./spot";
import { treeOf } from "./trees";

/** Each costs more than the one before, and includes it. */
export const Depth = { rules: 0, transitions: 1, everything: 2 } as const;
export type Depth = (typeof Depth)[keyof typeof Depth];

export interface Site {
  readonly document: SegmentedDocument;
  readonly segment: Segment;
  readonly range: TextRange;
}

/** It holds no parse, so a file's worth of these is small. */
export interface Issue {
  readonly site: Site;
  /** The constituent in the trees, where the problem is shown as well. */
  readonly echo?: Site;
  readonly code: RuleCode;
  readonly severity: Severity;
  readonly message: string;
  readonly related: readonly { readonly site: Site; readonly message: string }[];
  readonly fixes: readonly Fix[];
}

/** What is checked together, with everything that the result depends on. */
export interface Unit {
  readonly document: SegmentedDocument;
  /** A tree, a block, or the pointer lines of one sentence. */
  readonly segments: readonly Segment[];
  readonly resources: Resources;
  readonly pairing?: Pairing;
  /** The tree that the records are about. */
  readonly tree?: Segment;
  readonly isStale?: boolean;
}

export function unitOf(
  document: SegmentedDocument,
  segment: Segment,
  pairing: Pairing | undefined,
  resources: Resources,
): Unit {
  const key = document instanceof AnnotationDocument ? document.keyOf(segment) : undefined;
  if (!key || !(document instanceof AnnotationDocument)) return { document, segments: [segment], resources };
  const companion = pairing?.companionIn(document);
  if (!pairing || !companion) return { document, segments: document.recordsOf([key.file], key.tree), resources };
  const tree = pairing.alignment.basis()[key.tree];
  const isStale = pairing.alignment.isStale(companion, key.tree);
  return { document, segments: companion.records(key.tree), resources, pairing, tree, isStale };
}

export function isSameUnit(a: Unit, b: Unit): boolean {
  const hasSameSegments = a.segments.length === b.segments.length && a.segments.every((s, at) => s === b.segments[at]);
  return hasSameSegments && a.tree === b.tree && a.resources === b.resources && a.isStale === b.isStale;
}

export function checkUnit(unit: Unit, depth: Depth): Issue[] {
  return unit.document instanceof AnnotationDocument ? checkRecords(unit, unit.document, depth) : checkTree(unit);
}

function plainIssue({ resources }: Unit, site: Site, code: RuleCode, message: string): Issue[] {
  const severity = severityOf(code, resources.severities);
  return severity === "off" ? [] : [{ site, code, severity, message, related: [], fixes: [] }];
}

function checkTree(unit: Unit): Issue[] {
  const { document, resources } = unit;
  const [segment] = unit.segments;
  const tree = treeOf(segment);
  const findings = lintSentence({ tree, propositions: [] }, resources.severities).map(({ code, message, node }) => ({
    code,
    message,
    ...openingOf(node ?? tree.root),
  }));
  return [...tree.problems, ...findings].flatMap(({ code, message, start, end }) =>
    plainIssue(unit, { document, segment, range: { start, end } }, code, message),
  );
}

/** The unit's records read against their tree, in the offsets that they now have in the document. */
export function annotatedOf(unit: Unit, document: AnnotationDocument): AnnotatedSentence {
  const records = unit.segments.map((segment) => ({ record: document.recordOf(segment), offset: segment.offset }));
  if (unit.tree && !unit.isStale) return new AnnotatedSentence(records, treeOf(unit.tree));
  // A CoNLL block spells its own tree.
  const [{ record, offset }] = records;
  const isConll = document.format === "conll" && unit.segments[0].counts && isBlock(record);
  const spelled = isConll && record.problems.length === 0 ? conllSentence(record) : undefined;
  const annotated = new AnnotatedSentence(records, spelled?.problems.length === 0 ? spelled.tree : undefined);
  for (const problem of spelled?.problems ?? []) {
    annotated.problems.push({ ...shifted(problem, offset), code: ruleOfProblem(problem.code) });
  }
  return annotated;
}

function checkRecords(unit: Unit, document: AnnotationDocument, depth: Depth): Issue[] {
  const annotated = annotatedOf(unit, document);
  const { tree, propositions, sources, problems } = annotated;
  const siteOf = ({ start, end }: TextRange): Site => {
    const segment = unit.segments.findLast(({ offset }) => offset <= start) ?? unit.segments[0];
    return { document, segment, range: shifted({ start, end }, -segment.offset) };
  };
  const issues = problems.flatMap((problem) => plainIssue(unit, siteOf(problem), problem.code, problem.message));
  if (unit.isStale || propositions.length === 0) return issues;
  const { frames, labeller, severities } = unit.resources;
  const sentence = { tree, frames, propositions, sources };
  const findings = lintSentence(sentence, severities);
  for (const lint of [lintTransitions, lintUnlikelyRoles].slice(0, depth)) {
    if (labeller) findings.push(...withoutRepeats(findings, lint(sentence, labeller, severities)));
  }
  for (const { code, severity, message, place, node, related = [], fixes = [] } of findings) {
    // Those without a place are the tree's, and are reported in its file.
    if (!place) continue;
    issues.push({
      site: siteOf(annotated.rangeOf(place)),
      echo: code === "role-transition" ? echoOf(unit, node) : undefined,
      code,
      severity,
      message,
      related: related.map((other) => ({ site: siteOf(annotated.rangeOf(other.place)), message: other.message })),
      fixes,
    });
  }
  return issues;
}

function echoOf({ document, pairing, tree }: Unit, node: TreeNode | undefined): Site | undefined {
  if (!node || !tree || pairing?.companions[0].document !== document) return undefined;
  return { document: pairing.trees, segment: tree, range: openingOf(node) };
}
