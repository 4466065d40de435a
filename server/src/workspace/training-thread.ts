// Trains in a thread of its own, so that progress can be drawn and the work can be cancelled at any point.
import { totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { InputError } from "../treebank/problem";
import { errorCode } from "./errors";
import { workerPath } from "./installation";
import type { ModelMeta } from "./model";
import type { TrainingJob, TrainingListener } from "./training";

export type TrainingMessage =
  | { readonly kind: "progress"; readonly task: string; readonly share: number }
  | { readonly kind: "problem" | "refused"; readonly message: string }
  | { readonly kind: "done"; readonly meta: ModelMeta };

/** Gives undefined if `signal` cancelled it, which leaves any earlier model whole. Rejects with InputError. */
export function trainInThread(
  job: TrainingJob,
  listener: TrainingListener,
  signal?: AbortSignal,
): Promise<ModelMeta | undefined> {
  const resourceLimits = { maxOldGenerationSizeMb: totalmem() / 2 ** 21 };
  const worker = new Worker(workerPath("training"), { workerData: job, resourceLimits });
  signal?.addEventListener("abort", () => void worker.terminate());
  return new Promise((resolve, reject) => {
    worker.on("message", (message: TrainingMessage) => {
      if (message.kind === "progress") listener.onProgress(message.task, message.share);
      else if (message.kind === "done") resolve(message.meta);
      else if (message.kind === "problem") listener.onProblem(message.message);
      else reject(new InputError(message.message));
    });
    worker.on("error", (error) => {
      const isFull = errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY";
      reject(
        isFull
          ? new InputError("Training needs more than half of this machine's memory. Use a smaller corpus.")
          : error,
      );
    });
    worker.on("exit", () => resolve(undefined));
  });
}
