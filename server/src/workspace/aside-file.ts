// Reads and writes the file beside a companion that holds its set-aside annotation.
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { type AsideLine, asideNameOf, readAside, replaceEntries, type SetAside } from "../propbank/follow/aside";
import { lineKey } from "../propbank/pointer-line";
import { readText } from "./read";
import { writeText } from "./write";

/** `paths` are the path fields of one tree file, where the companion serves many. */
export async function readAsideFile(
  companion: string,
  paths?: readonly string[],
): Promise<{ lines: AsideLine[]; own: SetAside[] }> {
  const file = asideNameOf(companion);
  const lines = existsSync(file) ? readAside((await readText(file)).text) : [];
  const entries = lines.flatMap(({ entry }) => entry ?? []);
  return { lines, own: entries.filter(({ annotation }) => paths?.includes(lineKey(annotation)?.file ?? "") ?? true) };
}

/** Replaces the entries of one tree file. A file with nothing left in it is removed. */
export async function writeAsideFile(
  companion: string,
  paths: readonly string[] | undefined,
  entries: readonly SetAside[],
): Promise<void> {
  const { lines, own } = await readAsideFile(companion, paths);
  if (JSON.stringify(own) === JSON.stringify(entries)) return;
  const text = replaceEntries(lines, own, entries);
  if (text === "") await rm(asideNameOf(companion), { force: true });
  else await writeText(asideNameOf(companion), text, { force: true });
}
