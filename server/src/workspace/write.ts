// Writes files atomically: whatever happens, a reader sees all of the old content or all of the new.
import { constants, rmSync, type Stats } from "node:fs";
import { access, link, mkdir, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream";
import { InputError } from "../treebank/problem";
import { encodePieces, type TextEncoding, UTF8 } from "./encoding";
import { errorCode, fileError } from "./errors";

export interface WriteOptions {
  /** Whether an existing file may be replaced. */
  readonly force?: boolean;
  /** What `readText` gave for the file. UTF-8 by default. */
  readonly encoding?: TextEncoding;
}

export type Text = string | Iterable<string> | AsyncIterable<string>;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const unfinished = new Set<string>();

/** Writes a text, which may arrive in pieces, creating its folder. A name that ends in `.gz` is packed. */
export async function writeText(file: string, text: Text, options: WriteOptions = {}): Promise<void> {
  const bytes = encodePieces(typeof text === "string" ? [text] : text, options.encoding ?? UTF8, file);
  await writeBytes(file, file.endsWith(".gz") ? pack(bytes) : bytes, options);
}

async function* pack(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield* pipeline(bytes, (await import("node:zlib")).createGzip(), () => {});
}

export async function writeBytes(
  file: string,
  bytes: Uint8Array | AsyncIterable<Uint8Array>,
  { force = false }: WriteOptions = {},
): Promise<void> {
  try {
    const existing = await checkWritable(file, force);
    // A device or a pipe, such as /dev/null, must stay what it is.
    if (existing && !existing.isFile()) return await writeFile(file, bytes);
    const target = existing ? await realpath(file) : file;
    await mkdir(path.dirname(target), { recursive: true });
    await withTemporary(target, async (temporary) => {
      await fill(temporary, bytes, existing);
      await (force ? rename(temporary, target) : publish(temporary, target));
    });
  } catch (error) {
    throw fileError(error, "write", file);
  }
}

/** Throws if the file may not be written, so that a long job can fail at its start. Returns the file's status. */
export async function checkWritable(file: string, force = false): Promise<Stats | undefined> {
  const existing = await stat(file).catch(() => undefined);
  if (existing?.isDirectory()) throw new InputError(`Cannot write ${file}: it is a folder, not a file.`);
  if (!existing?.isFile()) return existing;
  if (!force) throw new InputError(`${file} exists. Use --force to replace it.`);
  // Renaming would replace a read-only file all the same.
  const mayWrite = await access(file, constants.W_OK).then(
    () => (existing.mode & 0o222) !== 0,
    () => false,
  );
  if (!mayWrite) throw new InputError(`Cannot write ${file}: it is read-only.`);
  return existing;
}

async function fill(file: string, bytes: Uint8Array | AsyncIterable<Uint8Array>, like?: Stats): Promise<void> {
  const handle = await open(file, "wx", like?.mode);
  try {
    await writeFile(handle, bytes);
    if (like) {
      // Only some users may give a file away, and only some file systems keep modes.
      await handle.chown(like.uid, like.gid).catch(() => {});
      await handle.chmod(like.mode).catch(() => {});
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Unlike renaming, linking fails if another program has made the file meanwhile. */
async function publish(temporary: string, target: string): Promise<void> {
  try {
    await link(temporary, target);
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new InputError(`${target} exists. Use --force to replace it.`);
    // Some file systems have no links.
    await checkWritable(target);
    await rename(temporary, target);
  }
}

async function withTemporary(target: string, use: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = path.join(path.dirname(target), `.rolecall-${Math.random().toString(36).slice(2)}.tmp`);
  if (unfinished.size === 0) watchForExit("on");
  unfinished.add(temporary);
  try {
    await use(temporary);
  } finally {
    await rm(temporary, { force: true });
    unfinished.delete(temporary);
    if (unfinished.size === 0) watchForExit("off");
  }
}

function watchForExit(method: "on" | "off"): void {
  process[method]("exit", removeUnfinished);
  for (const signal of SIGNALS) process[method](signal, endBySignal);
}

function removeUnfinished(): void {
  for (const file of unfinished) rmSync(file, { force: true });
}

function endBySignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removeUnfinished();
  watchForExit("off");
  process.kill(process.pid, signal);
}
