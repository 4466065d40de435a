// Serves Expand Selection, Go to Definition and References, and the pages of frames that have no file.
import {
  DefinitionRequest,
  type LocationLink,
  Range,
  ReferencesRequest,
  SelectionRangeRequest,
  TextDocumentContentRequest,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { definitionsAt, locationOf, referencesAt, rolesetsAt } from "../ide/definition";
import { framePage } from "../ide/frame-page";
import { selectionAt } from "../ide/selection";
import type { Frames, Roleset } from "../propbank/frames";
import { lemmaOf } from "../propbank/roles";
import type { UserFrames } from "../workspace/frame-files";
import type { ServerContext } from "./context";

const FRAME_SCHEME = "rolecall-frame";

export function registerNavigation(context: ServerContext): void {
  const { capabilities, client, documents, resources } = context;
  context.offer({
    selectionRangeProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    workspace: { ...capabilities.workspace, textDocumentContent: { schemes: [FRAME_SCHEME] } },
  });

  context.onRequest(SelectionRangeRequest.type, ({ textDocument, positions }) => {
    const document = documents.served(textDocument.uri);
    return document && positions.map((position) => selectionAt(document, document.offsetAt(position)));
  });

  context.onRequest(DefinitionRequest.type, async ({ textDocument: { uri }, position }) => {
    const spot = await context.spotAt({ uri, position });
    if (!spot) return undefined;
    const own = spot.sentence?.resources ?? resources.of(spot.document);
    const showsPages = client.workspace?.textDocumentContent !== undefined;
    const toFrames = rolesetsAt(spot, own).flatMap(
      (roleset) => (own.frames && linkToFrame(own.frames, roleset, showsPages)) ?? [],
    );
    const links = toFrames.length > 0 ? toFrames : definitionsAt(spot, context.focus.within(spot.sentence)?.word);
    return client.textDocument?.definition?.linkSupport ? links : links.map(locationOf);
  });

  context.onRequest(ReferencesRequest.type, async ({ textDocument: { uri }, position, context: wanted }, token) => {
    const spot = await context.spotAt({ uri, position }, false);
    if (!spot) return undefined;
    for (const referencesOf of context.references) {
      const found = await referencesOf(spot, token);
      if (found) return found;
    }
    return referencesAt(spot, wanted.includeDeclaration);
  });

  context.onRequest(TextDocumentContentRequest.type, async ({ uri }) => {
    await resources.loaded();
    const [, name, file] = URI.parse(uri).path.split("/").map(decodeURIComponent);
    const inUse = documents.all().map((document) => resources.of(document).frames);
    const frames = inUse.find((own) => own?.name === name);
    const absent = `No open file uses the frames “${name}”.\n`;
    return { text: frames ? framePage(frames, file.replace(/\.txt$/, "")).text : absent };
  });
}

/** The roleset's tag in a user's frame file, or else its heading in a page that the server writes. */
function linkToFrame(
  frames: Frames & Partial<UserFrames>,
  { id }: Roleset,
  showsPages: boolean,
): LocationLink | undefined {
  const link = (uri: URI, line: number, from: number, to: number): LocationLink => {
    const range = Range.create(line, from, line, to);
    return { targetUri: uri.toString(), targetRange: range, targetSelectionRange: range };
  };
  const place = frames.locate?.(id);
  if (place) return link(URI.file(place.file), place.line - 1, place.column - 1, place.column - 1);
  if (!showsPages) return undefined;
  const lemma = lemmaOf(id);
  // A name may hold a slash. Some editors take a URI without an authority for a relative path.
  const path = ["", frames.name, `${lemma}.txt`].map((part) => part.replace(/[%/]/g, encodeURIComponent)).join("/");
  const line = framePage(frames, lemma).headings.get(id) ?? 0;
  return link(URI.from({ scheme: FRAME_SCHEME, authority: "frames", path }), line, 0, id.length);
}
