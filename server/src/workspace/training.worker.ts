// The thread that trains. It posts `TrainingMessage`s to training-thread.ts.
import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "../treebank/problem";
import { runTraining } from "./training";
import type { TrainingMessage } from "./training-thread";

function post(message: TrainingMessage): void {
  parentPort?.postMessage(message);
}

try {
  const meta = await runTraining(workerData, {
    onProgress: (task, share) => post({ kind: "progress", task, share }),
    onProblem: (message) => post({ kind: "problem", message }),
  });
  post({ kind: "done", meta });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post({ kind: "refused", message: error.message });
}
