// The requests that several features answer together: hovers, inlay hints, code actions and commands.
import {
  CodeActionKind,
  CodeActionRequest,
  ExecuteCommandRequest,
  HoverRequest,
  InlayHintRequest,
  MarkupContent,
  MarkupKind,
} from "vscode-languageserver";
import type { ServerContext } from "./context";

export function registerDispatch(context: ServerContext): void {
  const codeActionKinds = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, CodeActionKind.SourceFixAll];
  context.offer({ hoverProvider: true, inlayHintProvider: true, codeActionProvider: { codeActionKinds } });

  context.onRequest(HoverRequest.type, async ({ textDocument: { uri }, position }) => {
    const spot = await context.spotAt({ uri, position });
    const found = spot ? await Promise.all(context.hovers.map((hoverAt) => context.guard(() => hoverAt(spot)))) : [];
    const hovers = found.filter((hover) => hover !== undefined);
    const value = hovers.map(({ contents }) => (MarkupContent.is(contents) ? contents.value : "")).join("\n\n---\n\n");
    return hovers[0] && { contents: { kind: MarkupKind.Markdown, value }, range: hovers[0].range };
  });

  context.onRequest(InlayHintRequest.type, async ({ textDocument, range }) => {
    const document = context.documents.served(textDocument.uri);
    if (!document) return [];
    const found = await Promise.all(context.inlayHints.map((hintsIn) => hintsIn(document, document.offsetsOf(range))));
    return found.flatMap((hints) => hints ?? []);
  });

  context.onRequest(CodeActionRequest.type, async (params) => {
    if (!context.documents.served(params.textDocument.uri)) return undefined;
    const spot = await context.spotAt({ uri: params.textDocument.uri, position: params.range.start });
    const found = await Promise.all(
      context.codeActions.map((actionsAt) => context.guard(() => actionsAt(params, spot))),
    );
    const { only = [""] } = params.context;
    return found
      .flatMap((actions) => actions ?? [])
      .filter(({ kind = "" }) => only.some((own) => kind.startsWith(own)));
  });

  context.onRequest(ExecuteCommandRequest.type, ({ command, arguments: given }) =>
    context.inTurn(() => context.commands.get(command)?.(given?.[0] as never)),
  );
}
