// Reads a user's frame files from a folder, one file or a .tar.gz.
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import type { ReadEntry } from "tar";
import { type Frames, indexFrames, type Roleset } from "../propbank/frames";
import { MAX_FRAME_FILE_LENGTH, readFrameFile } from "../propbank/frames-xml";
import { InputError, type Problem } from "../treebank/problem";
import { createDecoder, encodingOf } from "./encoding";
import { fileError } from "./errors";
import { type Place, placeOf } from "./place";
import { streamBytes, tooLarge } from "./read";
import { walk } from "./walk";

export interface FrameProblem extends Problem<"frame-syntax">, Place {}

export interface UserFrames extends Frames {
  /** A file in an archive is named as if the archive were a folder. */
  readonly problems: readonly FrameProblem[];
  /** Where the roleset's tag stands. Undefined for frames in an archive, which an editor cannot open. */
  locate(id: string): Place | undefined;
}

export interface StoredFile {
  readonly file: string;
  readonly bytes: Buffer;
}

const MAX_ARCHIVE_SIZE = 256 << 20;
const XML = /(?:^|[\\/])[^.\\/][^\\/]*\.xml$/i;

export async function readUserFrames(source: string, encoding?: string): Promise<UserFrames> {
  try {
    const isFolder = statSync(source).isDirectory();
    const isArchive = !isFolder && /\.(?:tar|tgz|tar\.gz)$/i.test(source);
    const files = isArchive
      ? await readArchive(source)
      : readFiles(isFolder ? (await walk(source)).filter((file) => XML.test(file)) : [source]);
    const frames = await framesOf(files, path.basename(path.resolve(source)), encoding);
    if (frames.problems.length === 0 && frames.all()[Symbol.iterator]().next().done) {
      throw new InputError(`There are no frames in ${source}: no XML file there defines a roleset.`);
    }
    return isArchive ? { ...frames, locate: () => undefined } : frames;
  } catch (error) {
    throw fileError(error, "read", source);
  }
}

function* readFiles(files: readonly string[]): Generator<StoredFile> {
  for (const file of files) {
    if (statSync(file).size > 4 * MAX_FRAME_FILE_LENGTH) throw tooLarge(file, "it is too large for a frame file");
    yield { file, bytes: readFileSync(file) };
  }
}

/** The XML files of a tar archive, by name. Nothing is unpacked to the disk. */
export async function readArchive(source: string): Promise<StoredFile[]> {
  const { Parser } = await import("tar/parse");
  const files: StoredFile[] = [];
  const parser = new Parser({ strict: true, filter: (name) => XML.test(name) });
  parser.on("entry", (entry: ReadEntry) => {
    const pieces: Buffer[] = [];
    entry.on("data", (piece) => pieces.push(piece));
    entry.on("end", () => files.push({ file: `${source}/${entry.path}`, bytes: Buffer.concat(pieces) }));
  });
  // Entries are consumed as they come, so the parser works, and fails, within `write` and `end`.
  parser.on("error", ({ message }: Error) => {
    throw new InputError(`Cannot read the archive ${source}: ${message}.`);
  });
  let size = 0;
  for await (const piece of streamBytes(source)) {
    size += piece.length;
    if (size > MAX_ARCHIVE_SIZE) throw tooLarge(source, `it holds more than ${MAX_ARCHIVE_SIZE >> 20} MB`);
    parser.write(piece);
  }
  parser.end();
  return files.sort((a, b) => (a.file < b.file ? -1 : 1));
}

export async function framesOf(files: Iterable<StoredFile>, name: string, encoding?: string): Promise<UserFrames> {
  const places = new Map<Roleset | undefined, Place>();
  const rolesets: Roleset[] = [];
  const problems: FrameProblem[] = [];
  for (const { file, bytes } of files) {
    const { text, fault } = await decodeXml(bytes, encoding);
    const read = readFrameFile(text, path.basename(file).replace(/\.xml$/i, ""));
    for (const { roleset, start } of read.rolesets) {
      rolesets.push(roleset);
      places.set(roleset, placeOf(file, text, start));
    }
    for (const problem of fault ? [fault] : read.problems) {
      problems.push({ ...problem, ...placeOf(file, text, problem.start) });
    }
    // A whole release takes seconds, and the server has requests to answer meanwhile.
    await setImmediate();
  }
  const frames = indexFrames(name, rolesets);
  return { ...frames, problems, locate: (id) => places.get(frames.roleset(id)) };
}

/** Bytes that do not decode are a problem of that file alone, and its rolesets are still read. */
async function decodeXml(bytes: Buffer, given?: string): Promise<{ text: string; fault?: Problem<"frame-syntax"> }> {
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(bytes.toString("latin1", 0, 200))?.[1].toLowerCase();
  const encoding = encodingOf(bytes, declared ?? given);
  try {
    const decoder = await createDecoder(encoding, true);
    return { text: decoder.write(bytes) + (decoder.end() ?? "") };
  } catch {
    const text = bytes.toString();
    const start = Math.max(0, text.indexOf("\uFFFD"));
    const message = `This frame file cannot be read in the encoding ${encoding.name}. Name its encoding in its XML declaration.`;
    return { text, fault: { code: "frame-syntax", message, start, end: start + 1 } };
  }
}
