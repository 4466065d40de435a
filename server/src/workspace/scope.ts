// What an editor's workspace consists of: its folders without their excluded files, and the texts in its editors.
import { createReadStream, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { URI } from "vscode-uri";
import type { Proposition } from "../propbank/proposition";
import { isInside } from "./files";
import { readFilesWith } from "./read";
import { walk } from "./walk";

/** A stream's own cost is several times that of reading a file of this size. */
const SMALL_FILE = 1 << 18;

export interface Folder {
  readonly path: string;
  /** Globs, as in `files.exclude`. One with `when` holds only where that sister exists, such as `$(basename).mrg`. */
  readonly excludes: readonly { readonly glob: string; readonly when?: string }[];
}

export interface EditorText {
  /** The path, or the URI of a document that is no file. */
  readonly file: string;
  readonly text: string;
  readonly kind: "trees" | "conll" | "companion";
  /** Each tree's propositions, while the trees have edits that their companion's text does not follow yet. */
  readonly followed?: readonly (readonly Proposition[])[];
}

/** Plain data, which can be posted to a worker thread. */
export interface Scope {
  readonly folders: readonly Folder[];
  readonly editors: readonly EditorText[];
}

export function uriOf(file: string): string {
  return path.isAbsolute(file) ? URI.file(file).toString() : file;
}

/** The files in the folders, each once and in order. */
export async function filesOf({ folders }: Pick<Scope, "folders">): Promise<string[]> {
  return [...new Set((await Promise.all(folders.map(filesIn))).flat())];
}

async function filesIn({ path: folder, excludes }: Folder): Promise<string[]> {
  const always = excludes.filter(({ when }) => when === undefined).map(({ glob }) => glob);
  let files = await walk(folder, always);
  for (const { glob, when } of excludes) {
    if (when === undefined) continue;
    const [all, unmatched] = [new Set(files), new Set(await walk(folder, [...always, glob]))];
    const sisterOf = ({ dir, name }: path.ParsedPath): string => path.join(dir, when.split("$(basename)").join(name));
    files = files.filter((file) => unmatched.has(file) || !all.has(sisterOf(path.parse(file))));
  }
  return files;
}

/** The editors that hold trees and are in none of the folders. They count as part of the workspace. */
export function strayEditors({ folders, editors }: Scope): string[] {
  const isStray = (file: string): boolean =>
    !path.isAbsolute(file) || !folders.some((folder) => isInside(folder.path, file));
  return editors.filter(({ file, kind }) => kind !== "companion" && isStray(file)).map(({ file }) => file);
}

/** From now on, this thread's readers take these texts for the files. Only for a worker, since it also blocks. */
export function readThrough({ editors }: Pick<Scope, "editors">): void {
  const texts = new Map(editors.map(({ file, text }) => [file, text]));
  readFilesWith((file) => {
    const text = texts.get(file);
    // The byte-order mark outranks the encoding that the project names.
    if (text !== undefined) return [Buffer.from(text.startsWith("\uFEFF") ? text : `\uFEFF${text}`)];
    return statSync(file).size <= SMALL_FILE ? [readFileSync(file)] : createReadStream(file);
  });
}
