// Packs PropBank's frames for the build. They are other people's text, so the repository does not hold them.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { packFrames } from "../server/src/propbank/frames-pack";
import { framesOf, readArchive, type StoredFile } from "../server/src/workspace/frame-files";
import { installedPath } from "../server/src/workspace/installation";
import { writeBytes } from "../server/src/workspace/write";

export interface FrameSource {
  /** A folder that may hold the archive. */
  readonly data: string | undefined;
  readonly url: string;
  /** Of the frame files' names and content, since an archive's own bytes may change when it is made again. */
  readonly checksum: string;
  readonly cache: string;
}

const ARCHIVE = "frames-3.1.tar.gz";
const COMMIT = "ccafedadc65bbb73e8b0dfff47ade8bf4ae7db3e";
const CONNECT_MS = 5_000;
const DOWNLOAD_MS = 120_000;

export const RELEASE: FrameSource = {
  data: process.env.ROLECALL_DATA || undefined,
  url: process.env.ROLECALL_FRAMES_URL || `https://github.com/propbank/propbank-frames/archive/${COMMIT}.tar.gz`,
  checksum: "b0ba048e519626eb1a3b857c6867285bbfeb1cf66b4cf028b37cdb90a8c14409",
  cache: installedPath("node_modules", ".cache", "rolecall"),
};

export const FRAMES_CREDIT = `PropBank frame files, release 3.1 (dist/frames.bin)
By the PropBank project, University of Colorado: https://github.com/propbank/propbank-frames, commit ${COMMIT}.
Licence: CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/
Changes: converted from XML to JSON, without the notes and the links to FrameNet.`;

/** Throws when the frames cannot be had. */
export async function framePack({ data, url, checksum, cache }: FrameSource): Promise<Buffer> {
  const kept = path.join(cache, ARCHIVE);
  const given = path.join(data ?? cache, ARCHIVE);
  const archive = existsSync(given) ? given : kept;
  if (!existsSync(archive)) await download(url, checksum, kept);
  const packed = path.join(cache, `frames-${digest([readFileSync(archive), ...packerSources()]).slice(0, 16)}.bin`);
  if (existsSync(packed)) return readFileSync(packed);

  const files = await frameFilesOf(archive);
  // Later builds then need neither the data nor the network.
  if (contentChecksum(files) === checksum) await writeBytes(kept, readFileSync(archive), { force: true });
  const pack = packFrames(await framesOf(files, "PropBank 3.1"));
  await writeBytes(packed, pack, { force: true });
  return pack;
}

async function frameFilesOf(archive: string): Promise<StoredFile[]> {
  return (await readArchive(archive)).filter(({ file }) => path.basename(path.dirname(file)) === "frames");
}

export function contentChecksum(files: readonly StoredFile[]): string {
  return digest(files.flatMap(({ file, bytes }) => [`${path.basename(file)} ${bytes.length}\n`, bytes]));
}

function digest(parts: readonly (string | Buffer)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

function packerSources(): Buffer[] {
  const files = globSync("server/src/propbank/frames{,-xml,-pack}.ts", { cwd: installedPath(), absolute: true });
  return files.sort().map((file) => readFileSync(file));
}

async function download(url: string, checksum: string, target: string): Promise<void> {
  const unchecked = `${target}.unchecked`;
  await writeBytes(unchecked, await fetchBytes(url), { force: true });
  try {
    if (contentChecksum(await frameFilesOf(unchecked)) !== checksum) throw new Error(`${url} fails its checksum`);
    renameSync(unchecked, target);
  } finally {
    rmSync(unchecked, { force: true });
  }
}

async function fetchBytes(url: string): Promise<Buffer> {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), CONNECT_MS);
  try {
    const response = await fetch(url, { signal: stop.signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), DOWNLOAD_MS);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    throw new Error(`${url} cannot be downloaded (${(error as Error).message})`);
  } finally {
    clearTimeout(timer);
  }
}
