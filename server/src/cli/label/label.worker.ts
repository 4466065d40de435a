// A thread of `rolecall label --jobs`: it answers each batch in the order in which they came.
import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import { InputError } from "../../treebank/problem";
import { type BatchResult, labelBatch } from "./batch";

/** A string is the message of an InputError, whose class would not survive the way between threads. */
export type Reply = BatchResult | string;

function messageOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

if (parentPort) {
  for await (const [batch] of on(parentPort, "message")) {
    parentPort.postMessage((await labelBatch(batch).catch(messageOf)) satisfies Reply);
  }
}
