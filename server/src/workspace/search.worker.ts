// The thread behind `SearchThread`. It answers each message with the next batch, so it never outruns its reader.
import { parentPort, workerData } from "node:worker_threads";
import { Query } from "../query/query";
import { InputError } from "../treebank/problem";
import { Companions } from "./companions";
import { type Folder, filesOf, readThrough, strayEditors } from "./scope";
import { type SearchBatch, searchSources } from "./search";
import { type SearchSource, sourceOf } from "./search-sources";
import type { SearchReply, SearchRequest } from "./search-thread";

const folders: readonly Folder[] = workerData;
const listing = filesOf({ folders });
let batches: AsyncGenerator<SearchBatch> | undefined;

async function* search({ pattern, editors }: SearchRequest): AsyncGenerator<SearchBatch> {
  const query = new Query(pattern);
  const finder = new Companions();
  const open = new Map(editors.map((editor) => [editor.file, editor]));
  const problems = new Set<string>();
  let hasTrees = false;
  let hasRoles = false;
  async function* sources(): AsyncGenerator<SearchSource> {
    for (const file of [...strayEditors({ folders, editors }), ...(await listing)]) {
      try {
        const source = await sourceOf(file, query.usesRoles, finder, open.get(file));
        if (!source) continue;
        hasTrees = true;
        hasRoles ||= source.isConll || source.companion !== undefined;
        yield { ...source, followed: open.get(file)?.followed };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.add(error.message);
      }
    }
  }
  readThrough({ editors });
  yield* searchSources(query, sources(), finder);
  if (problems.size > 0) yield { count: 0, hits: [], problems: [...problems] };
  else if (!hasTrees) throw new InputError("There are no tree files in the workspace.");
  else if (query.usesRoles && !hasRoles) {
    throw new InputError("The pattern asks about roles, but the workspace has no annotation.");
  }
}

async function nextReply(request: SearchRequest): Promise<SearchReply> {
  try {
    batches ??= search(request);
    const next = await batches.next();
    return next.done ? {} : { batch: next.value };
  } catch (error) {
    if (error instanceof InputError) return { failure: error.message };
    throw error;
  }
}

parentPort?.on("message", async (request) => parentPort?.postMessage(await nextReply(request)));
