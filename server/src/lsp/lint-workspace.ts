// Lint Workspace: runs the lint thread, and runs it again on each edited file that the editor lets go of.
import { existsSync } from "node:fs";
import path from "node:path";
import type { SegmentedDocument } from "../ide/document";
import { readSettings } from "../ide/settings";
import { ClearLintNotification, JobProgress, type LintSummary, LintWorkspaceRequest } from "../protocol/health";
import { InputError } from "../treebank/problem";
import { type LintListener, lintInThread, type WorkspaceLint } from "../workspace/lint-thread";
import { NO_PROJECT } from "../workspace/project";
import type { ServerContext } from "./context";
import { foldersOf } from "./corpus-scope";
import { fileOf } from "./documents";
import { MAX_PUBLISHED } from "./problems";
import { WorkspaceProblems } from "./workspace-problems";

export function registerWorkspaceLint(context: ServerContext): void {
  const { connection, documents } = context;
  const shown = new WorkspaceProblems(context);
  const edited = new WeakSet<SegmentedDocument>();
  const outdated = new Set<string>();
  /** Present while the workspace's problems are shown. */
  let current: AbortController | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  /** One run at a time, so that an older one cannot undo a newer one's results. */
  function run(
    signal: AbortSignal,
    filesToLint: () => string[] | undefined,
    onProgress?: LintListener["onProgress"],
  ): Promise<LintSummary | undefined> {
    const summary = turn.then(async () => {
      const job = { ...(await jobOf(context)), only: filesToLint() };
      return lintInThread(job, { onProgress, onFile: (problems) => shown.set(problems) }, signal);
    });
    turn = summary.catch(() => {});
    return summary;
  }

  function clear(): void {
    current?.abort();
    current = undefined;
    outdated.clear();
    shown.clear();
  }

  context.onRequest(LintWorkspaceRequest, ({ token }, cancellation) => {
    clear();
    const own = new AbortController();
    current = own;
    // What a cancelled run has found stays, and is still kept up to date.
    const cancelled = new AbortController();
    const cancel = (): void => cancelled.abort();
    own.signal.addEventListener("abort", cancel);
    cancellation.onCancellationRequested(cancel);
    if (cancellation.isCancellationRequested) cancel();
    const onProgress = (share: number): void => void connection.sendProgress(JobProgress, token, share);
    return run(cancelled.signal, () => undefined, onProgress).catch((error: unknown) => {
      // Otherwise each file that is closed would bring the same fault up again.
      if (current === own) clear();
      throw error;
    });
  });
  connection.onNotification(ClearLintNotification, clear);
  let wasBlind = false;
  context.events.settings.event(() => {
    // The model's doubts must not stay in view.
    if (context.settings["suggestions.blind"] && !wasBlind) clear();
    wasBlind = context.settings["suggestions.blind"];
  });

  documents.onChange(({ document }) => edited.add(document));
  documents.onDrop((document) => {
    const file = fileOf(document);
    if (!current || file === undefined) return;
    if (!edited.has(document)) return shown.restore(document.uri);
    shown.forget(document.uri);
    const take = (): string[] => [...outdated].filter((own) => outdated.delete(own));
    const { signal } = current;
    if (outdated.size === 0) void context.guard(() => run(signal, take));
    outdated.add(file);
  });
}

async function jobOf(context: ServerContext): Promise<WorkspaceLint> {
  const { isTrusted, resources, settings } = context;
  const folders = await foldersOf(context);
  if (folders.length === 0) throw new InputError("Open a folder first.");
  const name = settings["lint.baseline"];
  const named = name === "" ? [] : [...new Set(folders.map((folder) => path.resolve(folder.path, name)))];
  const baselines = named.filter((file) => existsSync(file));
  if (baselines.length === 0 && name !== "" && name !== readSettings(undefined)["lint.baseline"]) {
    throw new InputError(`The baseline ${name} cannot be found. See the setting rolecall.lint.baseline.`);
  }
  return {
    folders,
    baselines,
    fallbacks: { model: resources.sourceOf(NO_PROJECT, "model"), frames: resources.sourceOf(NO_PROJECT, "frames") },
    isUntrusted: !isTrusted,
    usesModel: !settings["suggestions.blind"],
    limit: MAX_PUBLISHED,
  };
}
