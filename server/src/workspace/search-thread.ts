// Runs a search in a worker thread, which can be stopped at any moment, even inside a slow regular expression.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { parsePattern } from "../query/parse";
import { InputError } from "../treebank/problem";
import { workerPath } from "./installation";
import type { SearchBatch, SearchOptions } from "./search";

export interface SearchRequest {
  readonly pattern: string;
  readonly paths: readonly string[];
  readonly options?: SearchOptions;
}

/** With neither field, the search is over. */
export interface SearchReply {
  readonly batch?: SearchBatch;
  readonly failure?: string;
}

/**
 * As `searchPaths`. A bad pattern throws a `PatternError`. The signal, or leaving the loop,
 * ends the thread and the results without an error.
 */
export async function* searchInWorker(request: SearchRequest, signal?: AbortSignal): AsyncGenerator<SearchBatch> {
  parsePattern(request.pattern);
  const worker = new Worker(workerPath("search"), { workerData: request });
  try {
    for (;;) {
      worker.postMessage("next");
      const [{ batch, failure }] = (await once(worker, "message", { signal })) as [SearchReply];
      if (failure !== undefined) throw new InputError(failure);
      if (!batch) return;
      yield batch;
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    await worker.terminate();
  }
}
