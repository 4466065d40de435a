// Runs one of the server's long requests with a progress notification that can cancel it.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { JobProgress, type LongJob } from "../../../server/src/protocol/health";
import type { ClientContext } from "../context";

export async function runJob<Result>(
  context: ClientContext,
  title: string,
  send: (job: LongJob, cancellation: vscode.CancellationToken) => Promise<Result>,
): Promise<Result> {
  await context.start();
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (progress, cancellation) => {
    const token = randomUUID();
    let shown = 0;
    const listener = context.client.onProgress(JobProgress, token, (share) => {
      progress.report({ increment: 100 * (share - shown) });
      shown = share;
    });
    return send({ token }, cancellation).finally(() => listener.dispose());
  });
}
