// Saves the companion whenever its trees are saved. Auto-save needs nothing: a changed companion is an open document.
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { Language, TreesSavedRequest } from "../../server/src/protocol";
import { type ClientContext, openDocument } from "./context";

export function registerCompanionSaving({ client, own, request }: ClientContext): void {
  own(
    vscode.workspace.onDidSaveTextDocument(async (trees) => {
      if (trees.languageId !== Language.trees) return;
      // The language client hears of the save after this listener, and the server must hear of it before the request.
      await setTimeout();
      const uris = await request(TreesSavedRequest, { uri: client.code2ProtocolConverter.asUri(trees.uri) });
      const unsaved = (uris ?? []).flatMap((uri) => openDocument(uri) ?? []).filter(({ isDirty }) => isDirty);
      // The editor itself reports a save that fails, and keeps the text.
      await Promise.all(unsaved.map((companion) => companion.save()));
    }),
  );
}
