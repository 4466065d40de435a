// Spreads batches over worker threads.
import { Worker } from "node:worker_threads";
import { InputError } from "../../treebank/problem";
import { workerPath } from "../../workspace/installation";
import type { Batch, BatchResult } from "./batch";
import type { Reply } from "./label.worker";

export interface Pool {
  /** How many batches to have under way, so that no thread waits for work. */
  readonly depth: number;
  label(batch: Batch): Promise<BatchResult>;
  close(): Promise<unknown>;
}

class Thread {
  readonly waiting: ((reply: Reply) => void)[] = [];
  readonly worker = new Worker(workerPath("label"));
  private failure: string | undefined;

  constructor() {
    this.worker.on("message", (reply: Reply) => this.waiting.shift()?.(reply));
    this.worker.on("error", (error) => this.fail(error.message));
    this.worker.on("exit", () => this.fail("it was stopped"));
  }

  async label(batch: Batch): Promise<BatchResult> {
    this.worker.postMessage(batch);
    const reply = this.failure ?? (await new Promise<Reply>((resolve) => this.waiting.push(resolve)));
    if (typeof reply === "string") throw new InputError(reply);
    return reply;
  }

  private fail(cause: string): void {
    this.failure ??= `A labelling thread failed: ${cause}.`;
    for (const answer of this.waiting.splice(0)) answer(this.failure);
  }
}

/** One job needs no thread. Others start only when the earlier ones are busy, so a small input starts few. */
export async function createPool(jobs: number): Promise<Pool> {
  if (jobs === 1) return { depth: 1, label: (await import("./batch")).labelBatch, close: async () => {} };
  const threads: Thread[] = [];
  return {
    depth: 6 * jobs,
    label(batch): Promise<BatchResult> {
      if (threads.length < jobs && threads.every(({ waiting }) => waiting.length > 0)) threads.push(new Thread());
      return threads.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a)).label(batch);
    },
    close: () => Promise.all(threads.map(({ worker }) => worker.terminate())),
  };
}
