// Asks the server about its workspace, as the results view does.
import { CancellationToken } from "vscode-languageserver";
import {
  type CorpusQuery,
  type Findings,
  FindRequest,
  type Hit,
  HitsNotification,
} from "../../../server/src/protocol/corpus";
import type { TestClient } from "./client";

/** One at a time. `onHits` is told of each batch as it arrives. */
export async function find(
  { connection }: TestClient,
  query: CorpusQuery,
  onHits?: () => void,
  token = CancellationToken.None,
): Promise<Findings & { hits: Hit[] }> {
  const hits: Hit[] = [];
  connection.onNotification(HitsNotification, (batch) => {
    hits.push(...batch.hits);
    onHits?.();
  });
  const findings = await connection.sendRequest(FindRequest, { id: 1, query }, token);
  if (!findings) throw new Error("The server failed.");
  return { ...findings, hits };
}
