// The one way in which the server changes files: a single workspace edit, and so a single undo step.
import { existsSync } from "node:fs";
import { CreateFile, TextDocumentEdit, type WorkspaceEdit } from "vscode-languageserver";
import type { SegmentedDocument } from "../ide/document";
import { InputError } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import type { ServerContext } from "./context";
import { fileOf, nameOf } from "./documents";

/** Edits in each document's present offsets. A document with none still gets the undo step. */
export type Edits = ReadonlyMap<SegmentedDocument, readonly TextEdit[]>;

/**
 * VS Code puts one undo element on the stack of every file that an edit names, even if the edit there is empty, and
 * undoes them together without asking. So an empty edit lets the trees undo a label, yet leaves them unmodified.
 */
const EMPTY: TextEdit = { start: 0, end: 0, text: "" };

/** An editor may still hold the empty document of a file whose creation was undone. Creating would clear any other. */
function needsCreating(document: SegmentedDocument): boolean {
  const file = fileOf(document);
  return file !== undefined && !existsSync(file) && (document.version === null || document.length === 0);
}

function workspaceEditOf({ client, isExtended }: ServerContext, edits: Edits): WorkspaceEdit {
  const named = [...edits].filter(([document, own]) => own.length > 0 || (isExtended && document.version !== null));
  const changes = named.map(([document, own]) => {
    const placed = (own.length > 0 ? own : [EMPTY]).map((edit) => ({
      range: document.rangeOf(edit),
      newText: edit.text,
    }));
    return TextDocumentEdit.create(
      { uri: document.uri, version: needsCreating(document) ? null : document.version },
      placed,
    );
  });
  const { documentChanges, resourceOperations } = client.workspace?.workspaceEdit ?? {};
  const creates = resourceOperations?.includes("create");
  if (!documentChanges && !creates) {
    return { changes: Object.fromEntries(changes.map((change) => [change.textDocument.uri, change.edits as never])) };
  }
  const absent = named.filter(([document]) => creates && needsCreating(document));
  // The creations come first, so that the text edits are one run: VS Code makes an undo element of each run.
  return {
    documentChanges: [...absent.map(([{ uri }]) => CreateFile.create(uri, { ignoreIfExists: true })), ...changes],
  };
}

/** Throws an InputError if the editor did not make the edits. Files that do not exist are created. */
export async function applyEdits(context: ServerContext, label: string, edits: Edits): Promise<void> {
  const changing = [...edits].filter(([, own]) => own.length > 0);
  if (changing.length === 0) return;
  const packed = changing.find(([{ uri }]) => uri.endsWith(".gz"));
  if (packed) throw new InputError(`${nameOf(packed[0])} is compressed. Unpack it to change it.`);
  const edit = workspaceEditOf(context, edits);
  const heard = new Set<SegmentedDocument>();
  const listener = context.documents.onChange(({ document }) => heard.add(document));
  const { applied, failureReason } = await context.connection.workspace
    .applyEdit({ label, edit })
    .finally(() => listener.dispose());
  if (!applied) throw new InputError(`${label} changed nothing: ${failureReason ?? "the editor refused the edit"}.`);
  for (const [document, own] of changing) {
    // Some editors make the edit in a buffer that they never tell the server about. The next edit must build on it.
    if (document.version !== null || heard.has(document)) continue;
    context.documents.assume(document, own);
  }
}
