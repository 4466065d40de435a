// Checks one tree, or the records of one sentence, and places what is found relative to its segments.
import type { Finding, Fix, Place } from "../lint/finding";
import { rangeOfPlace, ruleOfProblem } from "../lint/locate";
import { type RuleCode, type Severity, severityOf } from "../lint/rules";
import { lintSentence, lintTransitions, lintUnlikelyRoles } from "../lint/sentence";
import { isBlock } from "../propbank/annotation";
import { conllSentence } from "../propbank/conll";
import type { Proposition } from "../propbank/proposition";
import { isMisfit, type Reading } from "../propbank/source";
import type { TextRange } from "../treebank/problem";
import { isDamaged, type Tree, type TreeNode } from "../treebank/tree";
import { AnnotationDocument } from "./annotation";
import { readingOf, type Saved, savedIn } from "./companion";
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

export interface IssueFix extends Pick<Fix, "title" | "basis"> {
  readonly changes: readonly { readonly old: Saved; readonly replacement: Proposition | undefined }[];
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
  readonly fixes: readonly IssueFix[];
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

/** A CoNLL block spells its own tree. */
function read(document: AnnotationDocument, segment: Segment, tree: Tree | undefined): Reading & { tree?: Tree } {
  const record = document.recordOf(segment);
  if (tree) return readingOf(document, segment, tree);
  if (!isBlock(record)) return { propositions: [], sources: [], problems: record.problems };
  return document.format === "conll" && segment.counts ? conllSentence(record) : record;
}

function checkRecords(unit: Unit, document: AnnotationDocument, depth: Depth): Issue[] {
  const parsed = unit.tree && treeOf(unit.tree);
  // The shape of a half-typed tree is a guess, and that is the tree's problem alone.
  let tree = parsed && !isDamaged(parsed) && !unit.isStale ? parsed : undefined;
  const issues: Issue[] = [];
  const saved: Saved[] = [];
  for (const segment of unit.segments) {
    const reading = read(document, segment, tree);
    tree ??= reading.tree;
    for (const { code, message, start, end } of reading.problems) {
      issues.push(...plainIssue(unit, { document, segment, range: { start, end } }, ruleOfProblem(code), message));
    }
    if (!isMisfit(reading) && !unit.isStale) saved.push(...savedIn(document, segment, reading));
  }
  if (saved.length === 0) return issues;
  const { frames, labeller, severities } = unit.resources;
  const propositions = saved.map(({ proposition }) => proposition);
  const sentence = { tree, frames, propositions, sources: saved.map(({ source }) => source) };
  const findings = lintSentence(sentence, severities);
  if (labeller && depth >= Depth.transitions) findings.push(...lintTransitions(sentence, labeller, severities));
  if (labeller && depth >= Depth.everything) findings.push(...lintUnlikelyRoles(sentence, labeller, severities));
  return issues.concat(findings.flatMap((finding) => placeFinding(finding, unit, saved) ?? []));
}

function placeFinding(finding: Finding, unit: Unit, saved: readonly Saved[]): Issue | undefined {
  const { code, severity, message, place, node, related = [], fixes = [] } = finding;
  const siteOf = (at: Place): Site => {
    const { document, record, source } = saved[at.proposition];
    return { document, segment: record, range: rangeOfPlace(source, at) };
  };
  if (!place) return undefined;
  return {
    site: siteOf(place),
    echo: code === "role-transition" ? echoOf(unit, node) : undefined,
    code,
    severity,
    message,
    related: related.map((other) => ({ site: siteOf(other.place), message: other.message })),
    fixes: fixes.map(({ title, basis, changes }) => ({
      title,
      basis,
      changes: changes.map(({ proposition, replacement }) => ({ old: saved[proposition], replacement })),
    })),
  };
}

function echoOf({ document, pairing, tree }: Unit, node: TreeNode | undefined): Site | undefined {
  if (!node || !tree || pairing?.companions[0].document !== document) return undefined;
  return { document: pairing.trees, segment: tree, range: openingOf(node) };
}
