// Shows what Lint Workspace has found, wherever the live problems of the documents in use do not.
import { type Diagnostic, DiagnosticSeverity, type Range } from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { Segment, SegmentedDocument } from "../ide/document";
import { ruleFields } from "../ide/problems";
import type { Location } from "../lint/report";
import type { RuleCode } from "../lint/rules";
import type { Problem } from "../treebank/problem";
import type { FileProblems } from "../workspace/lint-thread";
import type { ServerContext } from "./context";
import { pageOf } from "./problems";

/** A problem whose offsets count from the start of its line's segment. */
interface Anchored extends Problem<RuleCode> {
  readonly segment: Segment;
}

function rangeOf({ line, column, endLine, endColumn }: Location): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

function diagnosticsOf({ reports, hidden }: FileProblems): Diagnostic[] {
  const diagnostics: Diagnostic[] = reports.map((report) => ({
    ...ruleFields(report.code, report.severity, pageOf),
    range: rangeOf(report),
    message: report.message,
    relatedInformation: report.related.map((related) => ({
      location: { uri: URI.file(related.file).toString(), range: rangeOf(related) },
      message: related.message,
    })),
  }));
  if (hidden === 0) return diagnostics;
  const start = { line: 0, character: 0 };
  const message = `${hidden} more problems are not shown. "rolecall lint" lists them all.`;
  const severity = DiagnosticSeverity.Information;
  return [...diagnostics, { source: "rolecall", severity, range: { start, end: start }, message }];
}

export class WorkspaceProblems {
  private readonly found = new Map<string, FileProblems>();
  private readonly anchored = new WeakMap<SegmentedDocument, { from: FileProblems; lines: readonly Anchored[] }>();

  constructor(private readonly context: ServerContext) {
    context.problems.sources.push((document) => this.aboutOtherTrees(document));
  }

  set(problems: FileProblems): void {
    const uri = URI.file(problems.file).toString();
    this.found.set(uri, problems);
    this.publish(uri);
  }

  forget(uri: string): void {
    if (this.found.delete(uri)) this.publish(uri);
  }

  clear(): void {
    for (const uri of [...this.found.keys()]) this.forget(uri);
  }

  /** Shows a file's problems again, once its document is no longer in use. */
  restore(uri: string): void {
    if (this.found.has(uri)) this.publish(uri);
  }

  private publish(uri: string): void {
    const { connection, documents, problems } = this.context;
    const [document, own] = [documents.get(uri), this.found.get(uri)];
    if (document) problems.publish(document);
    else void connection.sendDiagnostics({ uri, diagnostics: own ? diagnosticsOf(own) : [] });
  }

  /** In a pointer file that serves many tree files, the live check sees only the trees that are loaded. */
  private aboutOtherTrees(document: SegmentedDocument): Problem<RuleCode>[] {
    const { library, problems } = this.context;
    const from = this.found.get(document.uri);
    if (!from) return [];
    const known = this.anchored.get(document);
    const lines = known?.from === from ? known.lines : anchor(document, from);
    this.anchored.set(document, { from, lines });
    const unseen = lines.filter(({ segment }) => document.has(segment) && !library.pairingOf(document, segment));
    if (unseen.length === 0) return [];
    const live = new Set(problems.shownIn(document).map(({ issue, at }) => `${issue.code} ${at.segment.offset}`));
    return unseen
      .filter(({ code, segment }) => !live.has(`${code} ${segment.offset}`))
      .map(({ code, message, start, end, segment: { offset } }) => ({
        code,
        message,
        start: offset + start,
        end: offset + end,
      }));
  }
}

/** Ties each problem to its pointer line, if that is still as it was checked. It then lasts until the line is edited. */
function anchor(document: SegmentedDocument, { reports }: FileProblems): Anchored[] {
  return reports.flatMap((report) => {
    const { code, message, record } = report;
    const { start, end } = document.offsetsOf(rangeOf(report));
    const segment = record === undefined ? undefined : document.segmentAt(start);
    if (!segment?.text.includes(record?.trim() ?? "")) return [];
    return { code, message, segment, start: start - segment.offset, end: end - segment.offset };
  });
}
