// Checks what an edit touched at once, sweeps the rest in the background, and publishes the problems.
import { pathToFileURL } from "node:url";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { AnnotationDocument } from "../ide/annotation";
import type { DocumentChange, Segment, SegmentedDocument } from "../ide/document";
import { Depth, type Unit, unitOf } from "../ide/issues";
import { diagnosticOf, mostPressing, ProblemStore, ruleFields, type Shown } from "../ide/problems";
import { type RuleCode, rulePage, severityOf } from "../lint/rules";
import type { Problem } from "../treebank/problem";
import { installedPath } from "../workspace/installation";
import type { ServerContext } from "./context";

/** Each edit sends all of a file's problems again, so their number bounds its cost. */
export const MAX_PUBLISHED = 400;
/** The rest of a large paste waits for the sweep. */
const MAX_CHECKED_AT_ONCE = 8;
const PUBLISH_EVERY_MS = 500;

const pages = new Map<RuleCode, string>();

export function pageOf(code: RuleCode): string {
  const page = pages.get(code) ?? pathToFileURL(installedPath(rulePage(code))).href;
  pages.set(code, page);
  return page;
}

export class Problems {
  /** Each gives problems of a whole document, in its offsets. They are asked at every edit, so they must be quick. */
  readonly sources: ((document: SegmentedDocument) => readonly Problem<RuleCode>[])[] = [];
  private readonly stores = new WeakMap<SegmentedDocument, ProblemStore>();
  private readonly unpublished = new Set<SegmentedDocument>();
  /** Those that have more problems than were published, with where the user was then. */
  private readonly cutShort = new WeakMap<SegmentedDocument, number>();
  private generation = 0;
  private sweeping: Promise<unknown> = Promise.resolve();

  constructor(private readonly context: ServerContext) {
    const { connection, documents, library } = context;
    documents.onChange(({ document, change }) => this.afterChange(document, change));
    documents.onDrop(({ uri }) => void connection.sendDiagnostics({ uri, diagnostics: [] }));
    library.onChange(() => {
      for (const document of documents.all()) this.publish(document);
      this.sweep(false);
    });
  }

  /** The issues that show in a document: its own and, in trees, the echoes of its companion's. */
  shownIn(document: SegmentedDocument): Shown[] {
    const shown: Shown[] = this.storeOf(document)
      .issues()
      .map((issue) => ({ issue, at: issue.site }));
    const companion = this.context.library.pairingOf(document, undefined)?.companions[0];
    for (const issue of companion ? this.storeOf(companion.document).issues() : []) {
      if (issue.echo?.document === document && document.has(issue.echo.segment)) shown.push({ issue, at: issue.echo });
    }
    return shown;
  }

  /** Has the document's problems sent, once, after the current message has been dealt with. */
  publish(document: SegmentedDocument): void {
    if (this.unpublished.size === 0) queueMicrotask(() => void this.context.guard(() => this.flush()));
    this.unpublished.add(document);
  }

  /** Says that the cursor has moved, which matters where only the problems near it are published. */
  afterMove(document: SegmentedDocument): void {
    const then = this.cutShort.get(document);
    if (then === undefined || document.segmentAt(then) === document.segmentAt(document.attention)) return;
    this.cutShort.delete(document);
    void this.context.background.quiet().then(() => this.publish(document));
  }

  /** Resolves when the rules that need no model have seen every document as it now is. */
  async rulesChecked(): Promise<void> {
    for (let awaited: Promise<unknown> | undefined; awaited !== this.sweeping; await awaited) awaited = this.sweeping;
  }

  private storeOf(document: SegmentedDocument): ProblemStore {
    const store = this.stores.get(document) ?? new ProblemStore();
    this.stores.set(document, store);
    return store;
  }

  /** Of a file that is not open, only the records about loaded trees are checked. */
  unitAt(document: SegmentedDocument, segment: Segment): Unit | undefined {
    const { library, resources } = this.context;
    const pairing = library.pairingOf(document, segment);
    if (!pairing && document.version === null) return undefined;
    const unit = unitOf(document, segment, pairing, pairing?.resources ?? resources.of(document));
    return unit.segments.length > 0 ? unit : undefined;
  }

  /** Returns whether the problems may have changed. One unit's failure stops nothing else. */
  private check(document: SegmentedDocument, segment: Segment, depth: Depth): boolean {
    try {
      const unit = this.unitAt(document, segment);
      return unit ? this.storeOf(document).check(unit, depth) : this.storeOf(document).forget([segment]);
    } catch (error) {
      this.context.log(error);
      return false;
    }
  }

  private afterChange(document: SegmentedDocument, { removed, added }: DocumentChange): void {
    this.storeOf(document).forget(removed);
    // Once the features have seen the change too, since one of them may realign the companions.
    queueMicrotask(() => {
      const { documents, library } = this.context;
      const touched = added.slice(0, MAX_CHECKED_AT_ONCE).filter((segment) => document.has(segment));
      if (document instanceof AnnotationDocument && document.format === "prop") {
        // The other lines of a sentence that has lost one.
        for (const key of removed.slice(0, MAX_CHECKED_AT_ONCE).flatMap((line) => document.keyOf(line) ?? [])) {
          touched.push(...document.recordsOf([key.file], key.tree).slice(0, 1));
        }
      }
      if (!documents.isServed(document)) return;
      for (const segment of touched) this.check(document, segment, Depth.transitions);
      for (const companion of library.pairingOf(document, undefined)?.companions ?? []) {
        const records = touched.flatMap(({ number }) => companion.records(number).slice(0, 1));
        const changes = records.map((record) => this.check(companion.document, record, Depth.transitions));
        if (changes.includes(true)) this.publish(companion.document);
      }
      this.publishWithEchoes(document);
    });
    this.sweep(true);
  }

  private publishWithEchoes(document: SegmentedDocument): void {
    this.publish(document);
    for (const { trees } of this.context.library.pairingsOf(document)) this.publish(trees);
  }

  /** Starts over, which is cheap for every unit that is as it was when last checked. */
  private sweep(waits: boolean): void {
    const { background } = this.context;
    const generation = ++this.generation;
    const isStale = (): boolean => generation !== this.generation;
    const start = waits ? background.quiet() : Promise.resolve();
    this.sweeping = start.then(() => background.run(this.checkAll(Depth.rules), isStale));
    void this.sweeping.then(async () => {
      await background.quiet();
      await background.run(this.checkAll(Depth.everything), isStale);
    });
  }

  private *checkAll(depth: Depth): Generator<void, void> {
    const { documents, resources } = this.context;
    for (const document of documents.all().filter((own) => documents.isServed(own))) {
      if (depth > Depth.rules && !(document instanceof AnnotationDocument && resources.of(document).labeller)) continue;
      let due = 0;
      let changed = false;
      for (const segment of document.nearestFirst()) {
        if (this.check(document, segment, depth)) changed = true;
        if (changed && performance.now() >= due) {
          this.publishWithEchoes(document);
          [due, changed] = [performance.now() + PUBLISH_EVERY_MS, false];
        }
        yield;
      }
      // Also when nothing has changed here, since a sweep that was cancelled may have had news.
      this.publishWithEchoes(document);
    }
  }

  private flush(): void {
    const { connection, documents } = this.context;
    const waiting = [...this.unpublished].filter((document) => documents.get(document.uri) === document);
    this.unpublished.clear();
    for (const document of waiting) {
      const diagnostics = documents.isServed(document) ? this.diagnosticsOf(document) : [];
      void connection.sendDiagnostics({ uri: document.uri, version: document.version ?? undefined, diagnostics });
    }
  }

  private diagnosticsOf(document: SegmentedDocument): Diagnostic[] {
    const all = this.shownIn(document);
    const diagnostics = mostPressing(all, document.attention, MAX_PUBLISHED).map((own) => diagnosticOf(own, pageOf));
    const hidden = all.length - diagnostics.length;
    if (hidden > 0) {
      this.cutShort.set(document, document.attention);
      const message = `${hidden} more problems show when the cursor is near them. "rolecall lint" lists them all.`;
      const range = document.rangeOf({ start: 0, end: 0 });
      diagnostics.push({ source: "rolecall", severity: DiagnosticSeverity.Information, range, message });
    } else {
      this.cutShort.delete(document);
    }
    for (const problem of this.sources.flatMap((source) => source(document).slice(0, MAX_PUBLISHED))) {
      const severity = severityOf(problem.code, this.context.resources.of(document).severities);
      if (severity === "off") continue;
      const range = document.rangeOf(problem);
      diagnostics.push({ ...ruleFields(problem.code, severity, pageOf), range, message: problem.message });
    }
    return diagnostics;
  }
}
