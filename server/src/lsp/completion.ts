// Serves completion.
import { CompletionRequest } from "vscode-languageserver";
import { AnnotationDocument } from "../ide/annotation";
import { completeAnnotation } from "../ide/complete-annotation";
import { completeTree } from "../ide/complete-trees";
import { completionItems } from "../ide/completion";
import type { ServerContext } from "./context";

export function registerCompletion(context: ServerContext): void {
  context.offer({ completionProvider: { triggerCharacters: ["-", ".", "("] } });
  context.onRequest(CompletionRequest.type, async ({ textDocument: { uri }, position, context: cause }) => {
    const document = context.documents.served(uri);
    const isAnnotation = document instanceof AnnotationDocument;
    const trigger = cause?.triggerCharacter;
    // In trees, "(" is often followed by Enter, which would accept a choice, and "." is a tag.
    if (!isAnnotation && trigger !== undefined && trigger !== "-") return undefined;
    const spot = await context.spotAt({ uri, position }, isAnnotation);
    if (!spot) return undefined;
    const resources = spot.sentence?.resources ?? context.resources.of(spot.document);
    const completion = isAnnotation ? completeAnnotation(spot, document, resources) : completeTree(spot);
    // Likewise the "-" of a row that is no predicate.
    if (!completion || (completion.isPlaceholder && trigger !== undefined)) return undefined;
    // The rolesets on offer depend on the lemma that is being typed.
    return { isIncomplete: isAnnotation, items: completionItems(spot, completion) };
  });
}
