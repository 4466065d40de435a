// Tells what a file holds: by its extension where that is ours, and by its content where others use it too.
import { statSync } from "node:fs";
import path from "node:path";
import { type Format, formatOfName, formatOfText } from "../propbank/records";
import { skipPreamble } from "../treebank/segment";
import { createDecoder, encodingOf } from "./encoding";
import { fileError } from "./errors";
import { STANDARD_INPUT, streamBytes } from "./read";
import { walk } from "./walk";

export type FileKind = "trees" | "frames" | Format;

export interface ListedFile {
  readonly file: string;
  /** Undefined for standard input, and for a file that was named but is of no known kind. */
  readonly kind: FileKind | undefined;
}

const TREES = /\.(?:mrg|ptb|penn|prd|fid|(?:\w+_)?parse)(?:\.gz)?$/i;
/** Also Newick, Photoshop, noweb and others. The two-letter ones are the Chinese Treebank's genres. */
const MAYBE_TREES = /\.(?:trees?|psd|nw|mz|bn|bc|wb|df)(?:\.gz)?$/i;
/** Also MSBuild, other CoNLL tasks, and any JSON or XML. */
const MAYBE_OURS = /\.(?:props?|conll|jsonl|xml)(?:\.gz)?$/i;

/** The file's name without its folder and extension: what trees and their companions have in common. */
export function stemOf(file: string): string {
  return path.parse(file.replace(/\.gz$/i, "")).name;
}

export function hasTreeExtension(file: string): boolean {
  return TREES.test(file) || MAYBE_TREES.test(file);
}

/** Whether a text starts as a treebank does. */
export function looksLikeTrees(head: string): boolean {
  return /^\([\s()]*[A-Z][^\s(),:]*[\s(]/.test(head.slice(skipPreamble(head, 0)));
}

/** What a text holds, judged by its start. */
export function kindOfText(head: string): FileKind | undefined {
  if (/^\s*</.test(head) && /<(?:frameset|verb)[\s>]/.test(head)) return "frames";
  const format = formatOfText(head);
  if (format === "jsonl") return head.includes('"tokens"') ? format : undefined;
  return format ?? (looksLikeTrees(head) ? "trees" : undefined);
}

/** The kind of a file that was found rather than named. It is opened only where its extension leaves doubt. */
export async function kindOfFile(file: string): Promise<FileKind | undefined> {
  if (TREES.test(file)) return "trees";
  if (MAYBE_TREES.test(file)) return looksLikeTrees(await headOf(file)) ? "trees" : undefined;
  const format = formatOfName(file);
  if (!MAYBE_OURS.test(file)) return format;
  const head = await headOf(file);
  // A companion that is empty, or damaged in its first line, is still a companion.
  if (format === "props") return /^\s*<[?!A-Za-z]/.test(head) ? undefined : format;
  if (format === "prop") return /^\s*[\w.]+=/.test(head.replace(/^#.*/gm, "")) ? undefined : format;
  const kind = kindOfText(head);
  return kind === (format ?? "frames") ? kind : undefined;
}

/** The start of a file's text, whatever its encoding. A file that cannot be read has none. */
async function headOf(file: string): Promise<string> {
  try {
    for await (const bytes of streamBytes(file)) {
      return (await createDecoder(encodingOf(bytes, undefined), false)).write(bytes.subarray(0, 16_384));
    }
  } catch {
    // Whoever reads the file in earnest reports why.
  }
  return "";
}

/** Throws InputError when there is no such path. */
export function isFolder(file: string): boolean {
  try {
    return file !== STANDARD_INPUT && statSync(file).isDirectory();
  } catch (error) {
    throw fileError(error, "read", file);
  }
}

/** The files that are named, and those of a known kind in the folders that are named, each once. */
export async function listFiles(paths: readonly string[]): Promise<ListedFile[]> {
  const listed = new Map<string, ListedFile>();
  const add = (file: string, kind: FileKind | undefined): void => {
    if (!listed.has(path.resolve(file))) listed.set(path.resolve(file), { file, kind });
  };
  for (const given of paths) {
    if (isFolder(given)) {
      for (const file of await walk(given)) {
        const kind = await kindOfFile(file);
        if (kind) add(file, kind);
      }
    } else if (given === STANDARD_INPUT || !statSync(given).isFile()) {
      // A pipe can be read only once, so there is no looking at its start.
      add(given, undefined);
    } else {
      add(given, (await kindOfFile(given)) ?? kindOfText(await headOf(given)));
    }
  }
  return [...listed.values()];
}

/** The tree files among these files and folders. A named file of no known kind is taken for trees. */
export async function listTreeFiles(paths: readonly string[]): Promise<string[]> {
  const listed = await listFiles(paths);
  return listed.filter(({ file, kind }) => kind === "trees" || paths.includes(file)).map(({ file }) => file);
}

/** Whether `file` is `folder` or lies below it. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep, 1)[0] !== ".." && !path.isAbsolute(relative);
}

/** The folder and those above it, nearest first. */
export function* ancestors(folder: string): Generator<string> {
  for (let at = path.resolve(folder); ; at = path.dirname(at)) {
    yield at;
    if (at === path.dirname(at)) return;
  }
}
