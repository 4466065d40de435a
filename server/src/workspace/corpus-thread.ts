// Keeps a `CorpusIndex` in a worker thread, so that building it never delays the editor.
import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { InputError } from "../treebank/problem";
import type { OnProgress } from "./catalogue";
import type { CorpusIndex } from "./corpus-index";
import { errorCode } from "./errors";
import { workerPath } from "./installation";
import type { Scope } from "./scope";

/** Under a limit of less than 2 GB, V8 also lets much less garbage gather between collections. */
const MAX_HEAP_MB = 2_000;

export type Question = keyof CorpusIndex;
export type ParamsOf<Name extends Question> = Parameters<CorpusIndex[Name]>[1];
export type AnswerTo<Name extends Question> = Awaited<ReturnType<CorpusIndex[Name]>>;

export interface CorpusRequest {
  readonly name: Question;
  readonly scope: Scope;
  readonly params: unknown;
}

export type CorpusReply =
  | { readonly kind: "progress"; readonly progress: Parameters<OnProgress> }
  | { readonly kind: "refused"; readonly message: string }
  | { readonly kind: "answer"; readonly answer: unknown };

/** The thread starts at the first question, and again after it has failed. */
export class CorpusThread {
  private worker: Worker | undefined;
  private asking: Promise<unknown> = Promise.resolve();

  /** Questions take turns. Rejects with an InputError for what the user can put right. */
  ask<Name extends Question>(
    name: Name,
    scope: Scope,
    params: ParamsOf<Name>,
    onProgress: OnProgress,
  ): Promise<AnswerTo<Name>> {
    const answer = this.asking.then(() => this.send({ name, scope, params }, onProgress));
    this.asking = answer.catch(() => {});
    return answer as Promise<AnswerTo<Name>>;
  }

  private async send(request: CorpusRequest, onProgress: OnProgress): Promise<unknown> {
    this.worker ??= new Worker(workerPath("corpus"), { resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB } });
    this.worker.postMessage(request);
    try {
      for await (const [reply] of on(this.worker, "message", { close: ["exit"] }) as AsyncIterable<[CorpusReply]>) {
        if (reply.kind === "answer") return reply.answer;
        if (reply.kind === "refused") throw new InputError(reply.message);
        onProgress(...reply.progress);
      }
      throw new Error("The index's thread has stopped answering.");
    } catch (error) {
      if (error instanceof InputError) throw error;
      void this.worker.terminate();
      this.worker = undefined;
      if (errorCode(error) !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new InputError("The workspace is too large to index. Leave some of it out with search.exclude.");
    }
  }
}
