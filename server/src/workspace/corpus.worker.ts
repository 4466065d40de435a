// The thread behind `CorpusThread`.
import { parentPort } from "node:worker_threads";
import { InputError } from "../treebank/problem";
import { CorpusIndex } from "./corpus-index";
import type { CorpusReply, CorpusRequest } from "./corpus-thread";

/** A question that is answered sooner shows no progress at all. */
const PROGRESS_MS = 250;

const post = (reply: CorpusReply): void => parentPort?.postMessage(reply);
let reported = 0;
const index = new CorpusIndex((...progress) => {
  if (performance.now() - reported < PROGRESS_MS) return;
  reported = performance.now();
  post({ kind: "progress", progress });
});

parentPort?.on("message", async ({ name, scope, params }: CorpusRequest) => {
  reported = performance.now();
  try {
    post({ kind: "answer", answer: await index[name](scope, params as never) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    post({ kind: "refused", message: error.message });
  }
});
