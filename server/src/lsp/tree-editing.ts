// Serves the edits of trees: as commands, as code actions, as Rename for an index, and as Format Document.
import {
  type CodeAction,
  CodeActionKind,
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  LSPErrorCodes,
  type TextEdit as PlacedEdit,
  PrepareRenameRequest,
  type Range,
  RenameRequest,
  ResponseError,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import type { Segment, SegmentedDocument } from "../ide/document";
import { formatEdits } from "../ide/format";
import { antecedentsOf, editsAt, selectionIn, TITLES } from "../ide/tree-edits";
import { TreeDocument, treeOf } from "../ide/trees";
import { NodeRequest, type TreeEdit, TreeEditCommand } from "../protocol";
import { type IndexUse, indexUses, renameIndex } from "../treebank/edit-indices";
import { InputError } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import { shiftEdits } from "../treebank/text-edit";
import type { ServerContext } from "./context";
import { applyEdits } from "./edits";

function placed(document: SegmentedDocument, edits: readonly TextEdit[], segment?: Segment): PlacedEdit[] {
  return edits.map((edit) => ({ range: document.rangeOf(edit, segment), newText: edit.text }));
}

export function registerTreeEditing(context: ServerContext): void {
  const treesAt = (uri: string): TreeDocument | undefined => {
    const document = context.documents.served(uri);
    return document instanceof TreeDocument ? document : undefined;
  };
  context.offer({
    documentFormattingProvider: true,
    documentRangeFormattingProvider: true,
    renameProvider: { prepareProvider: true },
  });

  function format(uri: string, range?: Range): PlacedEdit[] | undefined {
    const document = context.documents.served(uri);
    return document && placed(document, formatEdits(document, range && document.offsetsOf(range)));
  }
  context.onRequest(DocumentFormattingRequest.type, ({ textDocument }) => format(textDocument.uri));
  context.onRequest(DocumentRangeFormattingRequest.type, ({ textDocument, range }) => format(textDocument.uri, range));

  function indexAt({
    textDocument,
    position,
  }: TextDocumentPositionParams): [TreeDocument, Segment, IndexUse] | undefined {
    const document = treesAt(textDocument.uri);
    const segment = document?.segmentAt(document.offsetAt(position));
    if (!document || !segment) return undefined;
    const offset = document.offsetAt(position) - segment.offset;
    // Anywhere in the label or the trace will do.
    const isNear = ({ start, end }: IndexUse): boolean =>
      offset <= end && !/[\s()]/.test(segment.text.slice(offset, start));
    const use = indexUses(treeOf(segment)).find(isNear);
    return use && [document, segment, use];
  }
  context.onRequest(PrepareRenameRequest.type, (params) => {
    const found = indexAt(params);
    return found?.[0].rangeOf(found[2], found[1]);
  });
  // The editor shows a refusal beside the new name only if it comes as the request's error.
  context.connection.onRequest(RenameRequest.type, (params) => {
    const found = indexAt(params);
    if (!found) return null;
    const [document, segment, { index }] = found;
    try {
      return {
        changes: { [document.uri]: placed(document, renameIndex(treeOf(segment), index, params.newName), segment) },
      };
    } catch (error) {
      throw error instanceof InputError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  });

  context.onRequest(NodeRequest, ({ uri, range }) => {
    const document = treesAt(uri);
    const selection = document && selectionIn(document, document.offsetsOf(range));
    return selection && { label: selection.first.label.text, antecedents: antecedentsOf(selection.tree) };
  });

  context.commands.set(TreeEditCommand, async (edit: TreeEdit) => {
    const document = treesAt(edit.uri);
    const selection = document && selectionIn(document, document.offsetsOf(edit.range));
    if (!document || !selection) throw new InputError("Put the cursor on a node of a tree.");
    const edits = shiftEdits(editsAt(selection, edit), selection.segment.offset);
    await applyEdits(context, TITLES[edit.kind], new Map([[document, edits]]));
  });

  context.codeActions.push(({ textDocument: { uri }, range }) => {
    const document = treesAt(uri);
    const selection = document && selectionIn(document, document.offsetsOf(range));
    if (!document || !selection) return [];
    return (["wrap", "unwrap", "intoPrevious", "intoNext", "out"] as const).flatMap((kind): CodeAction[] => {
      try {
        const edits = placed(document, editsAt(selection, { kind }), selection.segment);
        const title = kind === "wrap" ? "Wrap in NP" : TITLES[kind];
        return [{ title, kind: CodeActionKind.RefactorRewrite, edit: { changes: { [uri]: edits } } }];
      } catch (error) {
        if (error instanceof InputError) return [];
        throw error;
      }
    });
  });
}
