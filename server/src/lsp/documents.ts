// The documents in use: the editor's text for those that are open, and the disk's for the rest.
import { statSync } from "node:fs";
import { Emitter, type TextDocumentContentChangeEvent, type TextDocumentItem } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { AnnotationDocument } from "../ide/annotation";
import type { DocumentChange, SegmentedDocument } from "../ide/document";
import { MARKS_EXTENSION, MarksDocument } from "../ide/marks";
import { TreeDocument } from "../ide/trees";
import { type AnnotationFormat, formatOfName } from "../propbank/records";
import { Language } from "../protocol";
import type { TextEdit } from "../treebank/text-edit";
import { readText } from "../workspace/read";

export type Kind = AnnotationFormat | "trees" | "marks";

const KINDS = new Map<string, Kind>([
  [Language.trees, "trees"],
  [Language.columns, "props"],
  [Language.pointers, "prop"],
  [Language.conll, "conll"],
]);

/** Undefined for a document that is not a file, such as an untitled one or a version from source control. */
export function fileOf({ uri }: { readonly uri: string }): string | undefined {
  const { scheme, fsPath } = URI.parse(uri);
  return scheme === "file" ? fsPath : undefined;
}

export function nameOf({ uri }: { readonly uri: string }): string {
  return URI.parse(uri).path.split("/").at(-1) ?? uri;
}

function kindOf(document: SegmentedDocument): Kind {
  if (document instanceof MarksDocument) return "marks";
  return document instanceof AnnotationDocument ? document.format : "trees";
}

function documentOf(uri: string, kind: Kind, text: string): SegmentedDocument {
  if (kind === "marks") return new MarksDocument(uri, text);
  return kind === "trees" ? new TreeDocument(uri, text) : new AnnotationDocument(uri, kind, text);
}

/** Changes when the file does. */
export function stampOf(file: string): string {
  const status = statSync(file, { throwIfNoEntry: false });
  return status ? `${status.mtimeMs} ${status.size}` : "";
}

export class Documents {
  private readonly byUri = new Map<string, SegmentedDocument>();
  private readonly stamps = new WeakMap<SegmentedDocument, string>();
  /** Open in a language that is not ours. Their text counts, but they get no features. */
  private readonly foreign = new WeakSet<SegmentedDocument>();
  private readonly changes = new Emitter<{ readonly document: SegmentedDocument; readonly change: DocumentChange }>();
  private readonly drops = new Emitter<SegmentedDocument>();
  /** Any change of text, in the editor or on disk. */
  readonly onChange = this.changes.event;
  readonly onDrop = this.drops.event;

  /** `knowsLanguages` is true of a client that uses the manifest's language identifiers. */
  constructor(private readonly knowsLanguages: boolean) {}

  all(): SegmentedDocument[] {
    return [...this.byUri.values()];
  }

  get(uri: string): SegmentedDocument | undefined {
    return this.byUri.get(uri) ?? this.byUri.get(URI.parse(uri).toString());
  }

  isServed(document: SegmentedDocument): boolean {
    return !this.foreign.has(document) && !(document instanceof MarksDocument);
  }

  /** A document that the editor has open as ours. */
  served(uri: string): SegmentedDocument | undefined {
    const document = this.get(uri);
    return document && document.version !== null && this.isServed(document) ? document : undefined;
  }

  open({ uri, languageId, version, text }: TextDocumentItem): SegmentedDocument {
    const format = formatOfName(nameOf({ uri }));
    const named = format === "jsonl" ? undefined : format;
    // A column file's name tells its layout better than a language that serves both can.
    const declared = named === "conll" && languageId === Language.columns ? named : KINDS.get(languageId);
    const kind = uri.endsWith(MARKS_EXTENSION) ? "marks" : (declared ?? named ?? "trees");
    const isForeign = !declared && (this.knowsLanguages || (kind !== "trees" && /^\s*</.test(text)));
    const document = this.put(URI.parse(uri).toString(), kind, text, version);
    if (isForeign) this.foreign.add(document);
    else this.foreign.delete(document);
    return document;
  }

  edit(document: SegmentedDocument, version: number, changes: readonly TextDocumentContentChangeEvent[]): void {
    document.version = version;
    for (const change of changes) {
      if (!("range" in change)) {
        document.setText(change.text);
        continue;
      }
      const range = document.offsetsOf(change.range);
      document.attention = range.start;
      document.replace(range, change.text);
    }
  }

  /** Its text stays the editor's until `load` reads the disk's. */
  close(document: SegmentedDocument): void {
    document.version = null;
    this.stamps.delete(document);
    this.foreign.delete(document);
  }

  /** Makes edits in a document that is not open. They hold until its file next changes. */
  assume(document: SegmentedDocument, edits: readonly TextEdit[]): void {
    this.stamps.set(document, stampOf(fileOf(document) ?? ""));
    for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start).reverse()) {
      document.replace({ start, end }, text);
    }
  }

  /** Whether the text is the disk's, and the disk's has changed since. */
  isOutdated(document: SegmentedDocument): boolean {
    return document.version === null && this.stamps.get(document) !== stampOf(fileOf(document) ?? "");
  }

  /** The file's document, read again if it is not open and has changed. An absent file is empty. Throws InputError. */
  async load(file: string, kind: Kind, encoding: string | undefined): Promise<SegmentedDocument> {
    const uri = URI.file(file).toString();
    const current = (): SegmentedDocument | undefined => {
      const known = this.byUri.get(uri);
      return known && !this.isOutdated(known) ? known : undefined;
    };
    const known = current();
    if (known) return known;
    const stamp = stampOf(file);
    const text = stamp === "" ? "" : (await readText(file, { encoding })).text;
    // The editor may have opened it in the meantime.
    const document = current() ?? this.put(uri, kind, text, null);
    this.stamps.set(document, stamp);
    return document;
  }

  drop(document: SegmentedDocument): void {
    this.byUri.delete(document.uri);
    this.drops.fire(document);
  }

  private put(uri: string, kind: Kind, text: string, version: number | null): SegmentedDocument {
    const known = this.byUri.get(uri);
    if (known && kindOf(known) === kind) {
      known.version = version;
      known.setText(text);
      return known;
    }
    if (known) this.drop(known);
    const document = documentOf(uri, kind, text);
    document.version = version;
    document.onChange((change) => this.changes.fire({ document, change }));
    this.byUri.set(uri, document);
    return document;
  }
}
