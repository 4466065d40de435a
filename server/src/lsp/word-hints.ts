// Serves the words of annotation files as inlay hints.
import { AnnotationDocument } from "../ide/annotation";
import type { Segment } from "../ide/document";
import { recordsToHint, wordHints } from "../ide/word-hints";
import type { ServerContext } from "./context";

/** Well below the number of tree files that the library keeps, or loading one would unload another without end. */
const MAX_TREE_FILES = 4;

export function registerWordHints(context: ServerContext): void {
  const { library, background } = context;
  context.inlayHints.push(async (document, range) => {
    if (!(document instanceof AnnotationDocument) || !context.settings["words.show"]) return [];
    const { version } = document;
    for (const record of onePerTreeFile(document, recordsToHint(document, range)))
      await library.visit(document, record);
    const job = wordHints(document, range, (record) => library.pairingOf(document, record));
    return background.run(job, () => document.version !== version);
  });
}

/** Editors ask for a margin around what is in view, so the files in the middle come first. */
function onePerTreeFile(document: AnnotationDocument, records: readonly Segment[]): Segment[] {
  const middle = records[records.length >> 1]?.offset ?? 0;
  const files = new Map<string | undefined, Segment>();
  for (const record of records.toSorted((a, b) => Math.abs(a.offset - middle) - Math.abs(b.offset - middle))) {
    if (files.size < MAX_TREE_FILES) files.set(document.keyOf(record)?.file, record);
  }
  return [...files.values()];
}
