// Text encodings. iconv-lite takes long to load, so UTF-8 does without it.
import { isAscii, isUtf8 } from "node:buffer";
import { InputError } from "../treebank/problem";

/** How a file's text is stored, so that it can be written back in the same way. */
export interface TextEncoding {
  readonly name: string;
  readonly bom: boolean;
}

export interface Decoder {
  write(bytes: Uint8Array): string;
  end(): string | undefined;
}

export const UTF8: TextEncoding = { name: "utf-8", bom: false };

const BOM = "\uFEFF";
const MARKS: readonly (readonly [string, Buffer])[] = [
  ["utf-8", Buffer.of(0xef, 0xbb, 0xbf)],
  ["utf-32le", Buffer.of(0xff, 0xfe, 0, 0)],
  ["utf-16le", Buffer.of(0xff, 0xfe)],
  ["utf-16be", Buffer.of(0xfe, 0xff)],
];

/**
 * The encoding of a file that starts with these bytes. The name that the user gave is for the files that are not
 * Unicode, because a corpus may well have its trees in GB2312 and its annotation in UTF-8.
 */
export function encodingOf(head: Buffer, name: string | undefined): TextEncoding {
  const marked = MARKS.find(([, mark]) => mark.equals(head.subarray(0, mark.length)));
  if (marked) return { name: marked[0], bom: true };
  if (name === undefined) return UTF8;
  const lines = head.subarray(0, head.lastIndexOf(10) + 1 || head.length);
  return !isAscii(lines) && isUtf8(lines) && !lines.includes(0) ? UTF8 : { name, bom: false };
}

async function loadIconv(name: string): Promise<typeof import("iconv-lite").default> {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(name)) return iconv;
  throw new InputError(`"${name}" is not a known encoding. Known ones include latin1, gb2312 and utf-16le.`);
}

/** A decoder that drops the byte-order mark. A fatal one throws a TypeError on bytes that do not decode. */
export async function createDecoder({ name }: TextEncoding, fatal: boolean): Promise<Decoder> {
  if (name !== UTF8.name) return (await loadIconv(name)).getDecoder(name, { fatal });
  const decoder = new TextDecoder(name, { fatal });
  return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
}

/** Encodes a text piece by piece, and refuses a character that the encoding cannot hold. */
export async function* encodePieces(
  pieces: Iterable<string> | AsyncIterable<string>,
  { name, bom }: TextEncoding,
  file: string,
): AsyncGenerator<Uint8Array> {
  const invalidCharHandler = (character: string): never => {
    throw new InputError(`Cannot write ${file}: its encoding, ${name}, has no "${character}".`);
  };
  const iconv = name === UTF8.name ? undefined : await loadIconv(name);
  const encoder = iconv?.getEncoder(name, { addBOM: false, invalidCharHandler });
  const encode = (text: string): Uint8Array => encoder?.write(text) ?? Buffer.from(text);
  if (bom) yield encode(BOM);
  for await (const piece of pieces) yield encode(piece);
  const rest = encoder?.end();
  if (rest) yield rest;
}
