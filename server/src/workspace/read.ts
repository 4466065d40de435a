// Reads text from a file or standard input, whole or in pieces, within stated limits.
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { InputError } from "../treebank/problem";
import { createDecoder, encodingOf, type TextEncoding, UTF8 } from "./encoding";
import { fileError } from "./errors";
import { countLineBreaks } from "./place";

export const STANDARD_INPUT = "-";

const MEGABYTE = 1 << 20;
/** For a file that is held whole. A streamed one may have any length. */
const MAX_TEXT_LENGTH = 256 * MEGABYTE;
export const MAX_LINE_LENGTH = 32 * MEGABYTE;
/** Treebanks pack to about a tenth, masked ones to a thirtieth; gzip can reach a thousandth. */
const MAX_GZIP_RATIO = 200;
const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);

export interface ReadOptions {
  /** The encoding of files that are not UTF-8 and have no byte-order mark. */
  readonly encoding?: string;
  /** Told the size of each piece read from the disk, for a progress bar. */
  readonly onBytes?: (count: number) => void;
}

export interface TextFile {
  /** Without the byte-order mark. Line ends are as they were. */
  readonly text: string;
  readonly encoding: TextEncoding;
}

export interface TextStream {
  /** To be read once. Leaving the loop early closes the file. */
  readonly pieces: AsyncIterable<string>;
  readonly encoding: TextEncoding;
}

let openFile: (file: string) => Iterable<Buffer> | AsyncIterable<Buffer> = createReadStream;

/** Changes where every reader in this thread gets a file's bytes. A worker thus reads unsaved editors as files. */
export function readFilesWith(open: typeof openFile): void {
  openFile = open;
}

/** What messages call the file. */
export function displayName(file: string): string {
  return file === STANDARD_INPUT ? "<stdin>" : file;
}

export async function readText(file: string, options: ReadOptions = {}): Promise<TextFile> {
  const { pieces, encoding } = await openText(file, options);
  return { text: await joinPieces(pieces, file), encoding };
}

export async function joinPieces(pieces: AsyncIterable<string>, file: string): Promise<string> {
  const parts: string[] = [];
  let length = 0;
  for await (const piece of pieces) {
    length += piece.length;
    if (length > MAX_TEXT_LENGTH) throw tooLarge(file, `it is larger than ${MAX_TEXT_LENGTH / MEGABYTE} MB`);
    parts.push(piece);
  }
  return parts.join("");
}

export async function* streamText(file: string, options: ReadOptions = {}): AsyncGenerator<string> {
  yield* (await openText(file, options)).pieces;
}

export async function openText(file: string, options: ReadOptions = {}): Promise<TextStream> {
  return decodeStream(streamBytes(file, options.onBytes), file, options.encoding);
}

/** The text of bytes that come from elsewhere than a file of their own, such as an archive. */
export async function decodeStream(bytes: AsyncIterable<Buffer>, file: string, name?: string): Promise<TextStream> {
  const { head, all } = await peek(bytes, name === undefined ? 4 : MEGABYTE, Buffer.concat);
  const encoding = encodingOf(head, name);
  return { pieces: decode(all, encoding, file), encoding };
}

/** The first `length` units of a stream or more, and the whole stream still to be read. */
export async function peek<Piece extends { length: number }>(
  stream: AsyncIterable<Piece>,
  length: number,
  join: (pieces: Piece[]) => Piece,
): Promise<{ head: Piece; all: AsyncIterable<Piece> }> {
  const iterator = stream[Symbol.asyncIterator]();
  const first: Piece[] = [];
  for (let size = 0; size < length; ) {
    const next = await iterator.next();
    if (next.done) break;
    first.push(next.value);
    size += next.value.length;
  }
  async function* all(): AsyncGenerator<Piece> {
    try {
      yield* first;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head: join(first), all: all() };
}

/** A file's bytes, unpacked if they are gzip data. */
export async function* streamBytes(file: string, onBytes?: (count: number) => void): AsyncGenerator<Buffer> {
  async function* stored(): AsyncGenerator<Buffer> {
    for await (const bytes of file === STANDARD_INPUT ? process.stdin : openFile(file)) {
      onBytes?.(bytes.length);
      yield bytes;
    }
  }
  try {
    const { head, all } = await peek(stored(), GZIP_MAGIC.length, Buffer.concat);
    yield* GZIP_MAGIC.equals(head.subarray(0, GZIP_MAGIC.length)) ? unpack(all, file) : all;
  } catch (error) {
    throw fileError(error, "read", displayName(file));
  }
}

async function* unpack(packed: AsyncIterable<Buffer>, file: string): AsyncGenerator<Buffer> {
  const gunzip = (await import("node:zlib")).createGunzip({ chunkSize: 1 << 16 });
  let size = 0;
  // A failure of either stream ends this loop, so the callback has nothing to do.
  for await (const piece of pipeline(packed, gunzip, () => {})) {
    size += piece.length;
    if (size > 16 * MEGABYTE && size > MAX_GZIP_RATIO * gunzip.bytesWritten) {
      throw tooLarge(file, `it unpacks to more than ${MAX_GZIP_RATIO} times its size`);
    }
    yield piece;
  }
}

async function* decode(bytes: AsyncIterable<Buffer>, encoding: TextEncoding, file: string): AsyncGenerator<string> {
  const decoder = await createDecoder(encoding, true);
  let line = 1;
  let lineLength = 0;
  const checked = (text: string): string => {
    if (text.includes("\0")) {
      throw new InputError(
        `${displayName(file)} is not text in ${encoding.name}: it is a binary file, or needs an encoding such as utf-16le.`,
      );
    }
    if (line === 1 && /^[^\r\n]*\r+[^\r\n]/.test(text)) {
      throw new InputError(
        `${displayName(file)} is not read: its lines end in a bare carriage return. Save it with LF or CRLF line ends.`,
      );
    }
    const lastBreak = text.lastIndexOf("\n");
    lineLength = lastBreak < 0 ? lineLength + text.length : text.length - lastBreak - 1;
    if (lineLength > MAX_LINE_LENGTH)
      throw tooLarge(file, `line ${line} is over ${MAX_LINE_LENGTH / MEGABYTE} MB long`);
    line += countLineBreaks(text);
    return text;
  };
  const attempt = async (piece?: Buffer): Promise<string> => {
    try {
      return (piece ? decoder.write(piece) : decoder.end()) ?? "";
    } catch {
      const lenient = piece ? (await createDecoder(encoding, false)).write(piece) : "";
      // The piece may start in the middle of a character, which is no fault.
      checked(lenient.replace(/^\uFFFD{1,3}/, "").split("\uFFFD", 1)[0]);
      const example = encoding.name === UTF8.name ? ", such as gb2312 or latin1," : "";
      throw new InputError(
        `${displayName(file)}:${line}: The encoding of this file is not ${encoding.name}. ` +
          `Name its encoding${example} with --encoding, or as "encoding" in rolecall.json.`,
      );
    }
  };
  for await (const piece of bytes) yield checked(await attempt(piece));
  const rest = await attempt();
  if (rest) yield checked(rest);
}

export function tooLarge(file: string, reason: string): InputError {
  return new InputError(`${displayName(file)} is not read: ${reason}.`);
}
