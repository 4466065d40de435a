// The thread behind `searchInWorker`. It answers each message with the next batch, so it never outruns its reader.
import { parentPort, workerData } from "node:worker_threads";
import { Query } from "../query/query";
import { InputError } from "../treebank/problem";
import { searchPaths } from "./search";
import type { SearchReply, SearchRequest } from "./search-thread";

const { pattern, paths, options }: SearchRequest = workerData;
const batches = searchPaths(new Query(pattern), paths, options);

async function nextReply(): Promise<SearchReply> {
  try {
    const next = await batches.next();
    return next.done ? {} : { batch: next.value };
  } catch (error) {
    if (error instanceof InputError) return { failure: error.message };
    throw error;
  }
}

parentPort?.on("message", async () => parentPort?.postMessage(await nextReply()));
