// The model's file format: a JSON header, then the typed arrays that it refers to, ready to use where they lie.
import type { Model } from "./model";

/** Raised whenever an older Rolecall could not run a model, or would read its features differently. */
export const MODEL_FORMAT = 1;

const ARRAYS = { Int8Array, Uint8Array, Uint16Array, Int32Array, Float32Array } as const;
const ALIGNMENT = 8;

interface ArrayReference {
  readonly $array: keyof typeof ARRAYS;
  readonly offset: number;
  readonly length: number;
}

function aligned(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}

export function encodeModel(model: Model): Uint8Array {
  const arrays: { view: ArrayBufferView; offset: number }[] = [];
  let size = 0;
  const header = Buffer.from(
    JSON.stringify(model, (_, value: unknown) => {
      if (!ArrayBuffer.isView(value)) return value;
      const { length } = value as Uint8Array;
      const reference = { $array: value.constructor.name, offset: size, length };
      arrays.push({ view: value, offset: size });
      size += aligned(value.byteLength);
      return reference;
    }),
  );
  const start = aligned(4 + header.length);
  const bytes = Buffer.alloc(start + size);
  bytes.writeUInt32LE(header.length);
  bytes.set(header, 4);
  for (const { view, offset } of arrays)
    bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), start + offset);
  return bytes;
}

/** The bytes must be what `encodeModel` gave, which their checksum shows. The model shares their memory. */
export function decodeModel(bytes: Uint8Array): Model {
  const { buffer, byteOffset } = bytes.byteOffset % ALIGNMENT === 0 ? bytes : new Uint8Array(bytes);
  const length = new DataView(buffer, byteOffset).getUint32(0, true);
  const start = byteOffset + aligned(4 + length);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)), (_, value: ArrayReference | null) =>
    value?.$array ? new ARRAYS[value.$array](buffer as ArrayBuffer, start + value.offset, value.length) : value,
  );
}

/** Computed off the main thread. */
export async function checksumOf(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await crypto.subtle.digest("SHA-256", bytes)).toString("hex");
}
