// Serves folding and the outline.
import { type CancellationToken, DocumentSymbolRequest, FoldingRangeRequest } from "vscode-languageserver";
import type { SegmentedDocument } from "../ide/document";
import { foldingRanges, outline } from "../ide/structure";
import type { ServerContext } from "./context";

export function registerStructure(context: ServerContext): void {
  const limit = context.client.textDocument?.foldingRange?.rangeLimit;

  async function inSlices<Result>(
    uri: string,
    token: CancellationToken,
    job: (document: SegmentedDocument) => Iterator<void, Result>,
  ): Promise<Result | undefined> {
    const document = context.documents.served(uri);
    if (!document) return undefined;
    const { version } = document;
    return context.background.run(job(document), () => token.isCancellationRequested || document.version !== version);
  }

  context.offer({ foldingRangeProvider: true, documentSymbolProvider: true });
  context.onRequest(FoldingRangeRequest.type, ({ textDocument }, token) =>
    inSlices(textDocument.uri, token, (document) => foldingRanges(document, limit)),
  );
  context.onRequest(DocumentSymbolRequest.type, ({ textDocument }, token) =>
    inSlices(textDocument.uri, token, outline),
  );
}
