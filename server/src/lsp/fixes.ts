// Lint's quick fixes, and fixing all that is certain.
import { type CodeAction, CodeActionKind } from "vscode-languageserver";
import { AnnotationDocument } from "../ide/annotation";
import type { Segment, SegmentedDocument } from "../ide/document";
import { annotatedOf, checkUnit, Depth, type Issue } from "../ide/issues";
import { offsetOf, type Shown } from "../ide/problems";
import { styleOfDocument } from "../ide/saving";
import { treeOf } from "../ide/trees";
import type { Fix } from "../lint/finding";
import type { PropositionChange } from "../propbank/edit";
import { type Cursor, ServerCommand } from "../protocol";
import { InputError } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import type { ServerContext } from "./context";
import { applyEdits } from "./edits";
import { editsFor, writable } from "./saving";

const FIX_ALL = "Fix All Certain Problems";

/** Finds a fix again, as long as its problem is still where it was offered. */
interface FixReference {
  readonly uri: string;
  readonly offset: number;
  readonly title: string;
}

type Collected = Map<SegmentedDocument, TextEdit[]>;

export function registerFixes(context: ServerContext): void {
  const { documents, problems } = context;

  context.codeActions.push(({ textDocument: { uri }, range, context: { diagnostics, only } }) => {
    const document = documents.served(uri);
    if (!document) return [];
    const { start, end } = document.offsetsOf(range);
    const isHere = ({ at }: Shown): boolean => offsetOf(at) <= end && start <= at.segment.offset + at.range.end;
    const shown = problems.shownIn(document);
    const actions = shown.filter(isHere).flatMap(({ issue, at }) =>
      issue.fixes
        .filter((fix) => collect(context, issue, fix, new Map()))
        .map(({ title, basis }): CodeAction => {
          const reference: FixReference = { uri, offset: offsetOf(at), title };
          return {
            title,
            kind: CodeActionKind.QuickFix,
            isPreferred: basis === "certain",
            diagnostics: diagnostics.filter(({ code, message }) => code === issue.code && message === issue.message),
            command: { title, command: ServerCommand.applyFix, arguments: [reference] },
          };
        }),
    );
    const isWanted = only?.some((kind) => CodeActionKind.SourceFixAll.startsWith(kind)) ?? !context.isExtended;
    if (!isWanted || !certainIssues(context, document).length) return actions;
    const command = { title: FIX_ALL, command: ServerCommand.fixAll, arguments: [{ uri, position: range.start }] };
    return [...actions, { title: FIX_ALL, kind: CodeActionKind.SourceFixAll, command }];
  });

  context.commands.set(ServerCommand.applyFix, async ({ uri, offset, title }: FixReference) => {
    const document = await refreshed(context, uri);
    for (const { issue, at } of document ? problems.shownIn(document) : []) {
      const fix = offsetOf(at) === offset ? issue.fixes.find((own) => own.title === title) : undefined;
      const edits: Collected = new Map();
      if (fix && collect(context, issue, fix, edits)) return applyEdits(context, title, edits);
    }
    throw new InputError("That problem is no longer there.");
  });

  context.commands.set(ServerCommand.fixAll, async ({ uri }: Cursor) => {
    const document = await refreshed(context, uri);
    const edits: Collected = new Map();
    const fixed = new Set<unknown>();
    for (const issue of document ? certainIssues(context, document) : []) {
      // Two fixes of one record could overlap. The second is still offered afterwards.
      const fix = fixed.has(issue.site.segment) ? undefined : issue.fixes.find(isCertain);
      if (fix && collect(context, issue, fix, edits)) fixed.add(issue.site.segment);
    }
    await applyEdits(context, FIX_ALL, edits);
  });
}

function isCertain({ basis }: Fix): boolean {
  return basis === "certain";
}

async function refreshed(
  { documents, library, problems }: ServerContext,
  uri: string,
): Promise<SegmentedDocument | undefined> {
  const document = documents.served(uri);
  const own = document ? library.pairingsOf(document) : [];
  for (const pairing of own) await library.refresh(pairing);
  await problems.rulesChecked();
  return document;
}

/** From trees, those of their shown companion. */
function certainIssues({ library, problems }: ServerContext, document: SegmentedDocument): Issue[] {
  const annotation = library.pairingOf(document, undefined)?.companions[0]?.document ?? document;
  return problems.shownIn(annotation).flatMap(({ issue }) => (issue.fixes.some(isCertain) ? issue : []));
}

/** Adds the edits of a fix, with those that keep the other companions in step. False if it cannot be written. */
function collect(context: ServerContext, { site }: Issue, fix: Fix, into: Collected): boolean {
  const { document, segment } = site;
  const unit = document.has(segment) ? context.problems.unitAt(document, segment) : undefined;
  if (!unit || !(document instanceof AnnotationDocument)) return false;
  const annotated = annotatedOf(unit, document);
  const edits = annotated.editsOf(fix, styleOfDocument(document, unit.resources.frames));
  if (edits.length === 0) return false;
  const add = (target: SegmentedDocument, more: readonly TextEdit[]): void => {
    if (!into.get(target)?.push(...more)) into.set(target, [...more]);
  };
  add(document, edits);
  const { pairing, tree } = unit;
  const number = document.keyOf(segment)?.tree;
  if (!pairing || !tree || number === undefined) return true;
  add(pairing.trees, []);
  // A removed duplicate leaves its twin, and a fix of the text alone has no counterpart.
  const changes = fix.changes.flatMap(({ replacement: proposition, edit }): PropositionChange[] =>
    proposition && !edit ? [{ tree: number, word: proposition.word, proposition }] : [],
  );
  for (const other of writable(pairing)) {
    if (other.document === document || pairing.alignment.isStale(other, number)) continue;
    const words = other.saved(number, treeOf(tree)).map(({ proposition }) => proposition.word);
    const shared = changes.filter(({ word }) => words.includes(word));
    // The shown companion may know more than columns do, so it takes no fix from them unless it has the same fault.
    const own =
      other === pairing.companions[0] ? sameFix(context, other.document, other.records(number), fix) : undefined;
    if (own) add(other.document, own);
    else if (shared.length > 0) add(other.document, editsFor(pairing, other, pairing.alignment.basis(), shared));
  }
  return true;
}

/** The edits of the fix with the same title among these records' problems, if any. */
function sameFix(
  { problems }: ServerContext,
  document: AnnotationDocument,
  records: readonly Segment[],
  { title }: Fix,
): TextEdit[] {
  const unit = records[0] && problems.unitAt(document, records[0]);
  const fixes = unit ? checkUnit(unit, Depth.everything).flatMap((issue) => issue.fixes) : [];
  const fix = fixes.find((own) => own.title === title);
  return unit && fix ? annotatedOf(unit, document).editsOf(fix, styleOfDocument(document, unit.resources.frames)) : [];
}
