// Lints a workspace in a thread of its own, so that the editor never waits for it and it can be stopped at any point.
import { Worker } from "node:worker_threads";
import type { Report } from "../lint/report";
import type { LintSummary } from "../protocol/health";
import { InputError } from "../treebank/problem";
import { workerPath } from "./installation";
import type { LintOptions } from "./lint-settings";
import type { Folder } from "./scope";

export interface WorkspaceLint extends Pick<LintOptions, "fallbacks" | "isUntrusted"> {
  readonly folders: readonly Folder[];
  /** Only these files and their companions. */
  readonly only?: readonly string[];
  readonly baselines: readonly string[];
  readonly usesModel: boolean;
  /** How many of a file's problems are given: the gravest. */
  readonly limit: number;
}

export interface FileProblems {
  readonly file: string;
  /** Each with the text of its line, if that is a pointer line. */
  readonly reports: readonly (Report & { readonly record?: string })[];
  /** How many more there are. */
  readonly hidden: number;
}

export type LintMessage =
  | { readonly kind: "progress"; readonly share: number }
  | { readonly kind: "file"; readonly problems: FileProblems }
  | { readonly kind: "refused"; readonly message: string }
  | { readonly kind: "done"; readonly summary: LintSummary };

export interface LintListener {
  onProgress?(share: number): void;
  onFile(problems: FileProblems): void;
}

/** Gives undefined if `signal` stopped it. Rejects with InputError for faulty settings. */
export function lintInThread(
  job: WorkspaceLint,
  listener: LintListener,
  signal: AbortSignal,
): Promise<LintSummary | undefined> {
  if (signal.aborted) return Promise.resolve(undefined);
  const worker = new Worker(workerPath("lint"), { workerData: job });
  const stop = (): void => void worker.terminate();
  signal.addEventListener("abort", stop);
  return new Promise<LintSummary | undefined>((resolve, reject) => {
    worker.on("message", (message: LintMessage) => {
      if (signal.aborted) return;
      if (message.kind === "progress") listener.onProgress?.(message.share);
      else if (message.kind === "file") listener.onFile(message.problems);
      else if (message.kind === "done") resolve(message.summary);
      else reject(new InputError(message.message));
    });
    worker.on("error", reject);
    worker.on("exit", () => resolve(undefined));
  }).finally(() => signal.removeEventListener("abort", stop));
}
