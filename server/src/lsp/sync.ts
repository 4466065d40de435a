// Keeps the documents as the editor has them, and tells the client which files to save along with the trees.
import path from "node:path";
import { TextDocumentSyncKind } from "vscode-languageserver";
import { TreesSavedRequest } from "../protocol";
import type { ServerContext } from "./context";
import { fileOf } from "./documents";

export function registerSync(context: ServerContext): void {
  const { background, connection, documents, events, focus, library } = context;
  let saving = Promise.resolve();
  context.offer({ textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true } });

  connection.onDidOpenTextDocument(({ textDocument }) => {
    // The folders of the documents in use are watched, so what is known of those is still true.
    const folderOf = (document: { readonly uri: string }): string => path.dirname(fileOf(document) ?? "");
    const isNew = !documents.all().some((other) => folderOf(other) === folderOf(textDocument));
    events.open.fire(documents.open(textDocument));
    void library.link(isNew);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    background.interrupt();
    const document = documents.get(uri);
    if (document) documents.edit(document, version, contentChanges);
  });
  connection.onDidCloseTextDocument(({ textDocument }) => {
    const document = documents.get(textDocument.uri);
    if (!document) return;
    documents.close(document);
    events.close.fire(document);
    void library.link();
  });
  connection.onDidSaveTextDocument(({ textDocument }) => {
    const document = documents.get(textDocument.uri);
    if (!document) return;
    saving = saving.then(async () => {
      await library.settled();
      for (const listener of context.saveListeners) await context.guard(() => listener(document));
    });
  });
  context.onRequest(TreesSavedRequest, async ({ uri }) => {
    await saving;
    const trees = documents.get(uri);
    if (!trees) return undefined;
    const companions = library.pairingOf(trees, undefined)?.companions.map(({ document }) => document.uri) ?? [];
    return [...companions, ...context.savedAlong.flatMap((filesOf) => filesOf(trees))];
  });

  documents.onChange(({ document, change }) => focus.follow(document, change));
  documents.onDrop((document) => focus.forget(document));
}
