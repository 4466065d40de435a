// Searches a workspace in a worker thread, which can be stopped at any moment, even inside a slow regular expression.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { parsePattern } from "../query/parse";
import { InputError } from "../treebank/problem";
import { workerPath } from "./installation";
import type { EditorText, Folder } from "./scope";
import type { SearchBatch } from "./search";

export interface SearchRequest {
  readonly pattern: string;
  readonly editors: readonly EditorText[];
}

/** With neither field, the search is over. */
export interface SearchReply {
  readonly batch?: SearchBatch;
  readonly failure?: string;
}

/** Good for one search. It lists the folders' files as soon as it is made. */
export class SearchThread {
  private readonly worker: Worker;
  private failure: Error | undefined;

  constructor(folders: readonly Folder[]) {
    this.worker = new Worker(workerPath("search"), { workerData: folders });
    // Nobody else listens until the search starts, and an error that nobody hears ends the process.
    this.worker.on("error", (error) => {
      this.failure = error;
    });
  }

  /** A bad pattern throws a `PatternError`. The signal, or leaving the loop, ends the results without an error. */
  async *search(request: SearchRequest, signal?: AbortSignal): AsyncGenerator<SearchBatch> {
    try {
      parsePattern(request.pattern);
      if (this.failure) throw this.failure;
      for (this.worker.postMessage(request); ; this.worker.postMessage(undefined)) {
        const [{ batch, failure }] = (await once(this.worker, "message", { signal })) as [SearchReply];
        if (failure !== undefined) throw new InputError(failure);
        if (!batch) return;
        yield batch;
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      await this.end();
    }
  }

  async end(): Promise<void> {
    await this.worker.terminate();
  }
}
