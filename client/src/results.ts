// The view that shows the hits of any question to the workspace, as they arrive.
import * as vscode from "vscode";
import {
  type CorpusQuery,
  type Findings,
  FindRequest,
  type Hit,
  HitsNotification,
} from "../../server/src/protocol/corpus";
import type { ClientContext } from "./context";
import { counted, type FileHits, fileItem, hitItem } from "./result-items";

const VIEW = "rolecall.results";
/** The first hits are shown at once, and later ones together. */
const REFRESH_MS = 400;
/** Files past this many hits start collapsed, since each open one costs a request at every refresh. */
const MAX_EXPANDED_HITS = 500;

interface Run {
  readonly id: number;
  readonly title: string;
  readonly query: CorpusQuery;
  readonly hits: Hit[];
  readonly files: Map<string, FileHits>;
  readonly cancellation: vscode.CancellationTokenSource;
  findings?: Findings;
}

const views = new WeakMap<ClientContext, Results>();

export function resultsOf(context: ClientContext): Results {
  const results = views.get(context) ?? new Results(context);
  views.set(context, results);
  return results;
}

class Results implements vscode.TreeDataProvider<FileHits | Hit> {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true });
  private run: Run | undefined;
  private runs = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly context: ClientContext) {
    context.own(
      this.changes,
      this.view,
      context.client.onNotification(HitsNotification, ({ id, hits }) => this.add(id, hits)),
    );
    context.command("rolecall.stopSearch", () => this.stop());
    context.command("rolecall.refreshResults", () => this.run && this.find(this.run.title, this.run.query));
    context.command("rolecall.clearResults", () => this.replace(undefined));
  }

  /** Takes the place of the results before. Resolves when all hits are shown, or the user has stopped it. */
  async find(title: string, query: CorpusQuery): Promise<void> {
    const { client } = this.context;
    const cancellation = new vscode.CancellationTokenSource();
    const run: Run = { id: ++this.runs, title, query, hits: [], files: new Map(), cancellation };
    void this.replace(run).then(() => vscode.commands.executeCommand(`${VIEW}.focus`));
    const ask = async (): Promise<Findings | null> => {
      await this.context.start();
      return client.sendRequest(FindRequest, { id: run.id, query }, cancellation.token);
    };
    const stopped = new Promise<null>((resolve) => cancellation.token.onCancellationRequested(() => resolve(null)));
    const findings = await vscode.window.withProgress({ location: { viewId: VIEW } }, () =>
      Promise.race([ask().catch((error) => client.error("The search failed.", error, false)), stopped]),
    );
    run.findings ??= findings ?? { notice: "The search failed. The Rolecall output says why.", problems: [] };
    for (const problem of run.findings.problems) client.outputChannel.appendLine(problem);
    if (run === this.run) this.show();
  }

  getChildren(parent?: FileHits | Hit): (FileHits | Hit)[] {
    if (parent) return "hits" in parent ? parent.hits : [];
    // Precedents are in the order of their likeness, which grouping would lose.
    return this.isRanked() ? (this.run?.hits ?? []) : [...(this.run?.files.values() ?? [])];
  }

  getTreeItem(element: FileHits | Hit): vscode.TreeItem {
    return "hits" in element ? fileItem(element) : hitItem(element, this.isRanked());
  }

  private isRanked(): boolean {
    return this.run?.query.kind === "similar";
  }

  private stop(): void {
    if (!this.run || this.run.findings) return;
    this.run.findings = { notice: "Stopped.", problems: [] };
    this.run.cancellation.cancel();
  }

  private async replace(run: Run | undefined): Promise<void> {
    this.stop();
    this.run = run;
    this.show();
    await vscode.commands.executeCommand("setContext", "rolecall.hasResults", run !== undefined);
  }

  private add(id: number, hits: readonly Hit[]): void {
    const { run } = this;
    if (run?.id !== id || run.findings) return;
    const isFirst = run.hits.length === 0;
    for (const hit of hits) {
      const isExpanded = run.hits.push(hit) <= MAX_EXPANDED_HITS;
      if (!run.files.get(hit.uri)?.hits.push(hit))
        run.files.set(hit.uri, { run: id, uri: hit.uri, hits: [hit], isExpanded });
    }
    if (isFirst) this.show();
    else this.timer ??= setTimeout(() => this.show(), REFRESH_MS);
  }

  private show(): void {
    const { run } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.view.message = run && summaryOf(run);
    void vscode.commands.executeCommand("setContext", "rolecall.isSearching", run !== undefined && !run.findings);
    this.changes.fire();
  }
}

function summaryOf({ title, hits, files, findings }: Run): string {
  const found = hits.length > 0 ? `${counted(hits.length, "result")} in ${counted(files.size, "file")}` : undefined;
  if (!findings) return `${title}: ${found ?? "searching"}…`;
  const { notice, problems } = findings;
  const total = found ? `${found}.` : notice ? undefined : "no results.";
  const damage = problems.length > 0 ? "Some files are damaged or cannot be read: see the Rolecall output." : undefined;
  return [`${findings.title ?? title}:`, total, notice, damage].filter(Boolean).join(" ");
}
