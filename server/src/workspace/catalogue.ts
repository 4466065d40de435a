// The workspace's tree files with their companions, and which of them have changed since it was last looked at.
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import path from "node:path";
import { formatOfName } from "../propbank/records";
import { InputError } from "../treebank/problem";
import { Companions } from "./companions";
import { hasTreeExtension, stemOf } from "./files";
import { PROJECT_FILE } from "./project";
import { remember } from "./remember";
import { type EditorText, filesOf, readThrough, type Scope, strayEditors } from "./scope";
import { type SearchSource, sourceOf } from "./search-sources";

export interface StampedSource extends SearchSource {
  /** Changes whenever the source's sentences may have. */
  readonly stamp: string;
}

export type OnProgress = (task: string, done: number, total: number) => void;

function digestOf(text: string): string {
  return createHash("sha1").update(text).digest("base64");
}

function diskStamp(file: string): string {
  try {
    const { mtimeMs, ctimeMs, size } = statSync(file);
    return `${mtimeMs} ${ctimeMs} ${size}`;
  } catch {
    // Whoever reads the file reports why it cannot be read.
    return "";
  }
}

/**
 * It looks at every file's times on each update. Watchers would be quicker, but they are late, they miss network
 * drives, and not every client has them.
 */
export class Catalogue {
  finder = new Companions();
  sources: readonly StampedSource[] = [];
  /** Why some files could not be paired. */
  problems: readonly string[] = [];
  private stamps = new Map<string, string>();
  private found = new Map<string, StampedSource | undefined>();

  async update(scope: Scope, onProgress: OnProgress): Promise<void> {
    readThrough(scope);
    const editors = new Map(scope.editors.map((editor) => [editor.file, editor]));
    const mayMatter = (file: string): boolean =>
      hasTreeExtension(file) || formatOfName(file) !== undefined || editors.has(file) || file.endsWith(PROJECT_FILE);
    const files = [...strayEditors(scope), ...(await filesOf(scope)).filter(mayMatter)];
    const stamps = new Map<string, string>();
    for (const { file, text, kind, followed } of scope.editors)
      stamps.set(file, `${digestOf(text)} ${kind} ${!followed}`);
    const stampOf = (file: string): string => remember(stamps, file, () => diskStamp(file));
    // Those known from before include the companions that are outside the folders.
    const changed = [...new Set([...files, ...editors.keys(), ...this.stamps.keys()])].filter(
      (file) => stampOf(file) !== this.stamps.get(file),
    );
    const mayDiffer = this.affectedBy(changed, files);
    if (changed.length > 0) this.finder = new Companions();
    const found = new Map<string, StampedSource | undefined>();
    const problems = new Set<string>();
    for (const [at, file] of files.entries()) {
      if (this.found.has(file) && !mayDiffer(file)) {
        found.set(file, this.found.get(file));
        continue;
      }
      onProgress("Pairing files", at, files.length);
      try {
        found.set(file, await this.pair(file, editors.get(file), stampOf));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.add(error.message);
      }
    }
    this.stamps = stamps;
    this.found = found;
    this.sources = [...found.values()].filter((source) => source !== undefined);
    this.problems = [...problems];
  }

  /** A companion has its trees' name, unless it is a pointer file that serves many. */
  private affectedBy(changed: readonly string[], files: readonly string[]): (file: string) => boolean {
    if (changed.length === 0) return () => false;
    const treeStems = new Set(files.filter(hasTreeExtension).map(stemOf));
    const affectsAll = (file: string): boolean =>
      path.basename(file) === PROJECT_FILE || (formatOfName(file) === "prop" && !treeStems.has(stemOf(file)));
    if (changed.some(affectsAll)) return () => true;
    const stems = new Set(changed.map(stemOf));
    const all = new Set(changed);
    return (file) => stems.has(stemOf(file)) || all.has(this.found.get(file)?.companion?.file ?? "");
  }

  private async pair(
    file: string,
    editor: EditorText | undefined,
    stampOf: (file: string) => string,
  ): Promise<StampedSource | undefined> {
    const source = await sourceOf(file, true, this.finder, editor);
    if (!source) return undefined;
    const { companion } = source;
    let roles = companion && stampOf(companion.file);
    if (companion?.paths) {
      // A label in a shared pointer file changes one tree file's lines, and the others need not be read again.
      const { lines } = await this.finder.index(companion.file);
      roles = digestOf(companion.paths.flatMap((field) => lines.get(field)?.map(({ text }) => text) ?? []).join(""));
    }
    const stamp = [stampOf(file), companion?.file, roles, await this.finder.encodingOf(file)].join("\n");
    return { ...source, followed: editor?.followed, stamp };
  }
}

/** One entry for each of a catalogue's sources, in their order. */
export class SourceTable<Entry> {
  entries: readonly Entry[] = [];
  private known = new Map<string, { readonly stamp: string; readonly entry: Entry }>();

  /** Reads only the sources that are new or have changed. */
  async update(
    { sources }: Pick<Catalogue, "sources">,
    read: (source: SearchSource) => Promise<Entry>,
    onProgress: (done: number, total: number) => void,
  ): Promise<void> {
    const total = sources.filter(({ file, stamp }) => this.known.get(file)?.stamp !== stamp).length;
    const known: typeof this.known = new Map();
    let done = 0;
    for (const source of sources) {
      const old = this.known.get(source.file);
      if (old?.stamp !== source.stamp) onProgress(done++, total);
      known.set(source.file, old?.stamp === source.stamp ? old : { stamp: source.stamp, entry: await read(source) });
    }
    this.known = known;
    this.entries = [...known.values()].map(({ entry }) => entry);
  }
}
