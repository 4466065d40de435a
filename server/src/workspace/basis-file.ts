// A hidden file that says which trees the companions are about, for as long as those are not the saved ones.
// That is so after labelling a tree with unsaved edits, and it must outlast a crash or a reload of the editor.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import * as v from "valibot";
import { readText } from "./read";
import { writeText } from "./write";

type Texts = readonly { readonly text: string }[];

/** A version of the trees: so many of the saved ones at each end, and these between them. */
const Patch = v.object({ head: v.number(), tail: v.number(), middle: v.array(v.string()) });
const Journal = v.object({
  trees: v.string(),
  companions: v.record(v.string(), v.object({ savedText: v.string(), saved: Patch, unsaved: Patch })),
});

export interface Bases {
  /** The companion's file as it is on disk, and the trees that it is about. */
  readonly savedText: string;
  readonly saved: Texts;
  /** The trees that any other text of the companion is about. */
  readonly unsaved: Texts;
}

function fileFor(treeFile: string): string {
  return path.join(path.dirname(treeFile), `.${path.basename(treeFile)}.basis`);
}

function hashOf(texts: Texts): string {
  return texts.reduce((hash, { text }) => hash.update(text), createHash("sha1")).digest("hex");
}

function patchOf(trees: Texts, version: Texts): v.InferOutput<typeof Patch> {
  const shorter = Math.min(trees.length, version.length);
  let [head, tail] = [0, 0];
  while (head < shorter && trees[head].text === version[head].text) head++;
  while (head + tail < shorter && trees.at(-1 - tail)?.text === version.at(-1 - tail)?.text) tail++;
  return { head, tail, middle: version.slice(head, version.length - tail).map(({ text }) => text) };
}

/** `bases` are by the companion's name, and only for those that are not about `trees`. With none, the file goes. */
export async function writeBases(treeFile: string, trees: Texts, bases: ReadonlyMap<string, Bases>): Promise<void> {
  if (bases.size === 0) return rm(fileFor(treeFile), { force: true });
  const companions = [...bases].map(([name, { savedText, saved, unsaved }]) => [
    name,
    { savedText: hashOf([{ text: savedText }]), saved: patchOf(trees, saved), unsaved: patchOf(trees, unsaved) },
  ]);
  const journal = { trees: hashOf(trees), companions: Object.fromEntries(companions) };
  await writeText(fileFor(treeFile), JSON.stringify(journal), { force: true });
}

/** The texts of the trees that a companion is about. Undefined where nothing is noted, or the files have changed since. */
export async function readBases(
  treeFile: string,
  trees: Texts,
  name: string,
  savedText: string,
): Promise<{ readonly saved: string; readonly unsaved: string } | undefined> {
  if (!existsSync(fileFor(treeFile))) return undefined;
  const journal = v.safeParse(v.pipe(v.string(), v.parseJson(), Journal), (await readText(fileFor(treeFile))).text);
  const own = journal.success && journal.output.trees === hashOf(trees) ? journal.output.companions[name] : undefined;
  if (own?.savedText !== hashOf([{ text: savedText }])) return undefined;
  const texts = trees.map(({ text }) => text);
  const patched = ({ head, tail, middle }: v.InferOutput<typeof Patch>): string =>
    [...texts.slice(0, head), ...middle, ...texts.slice(texts.length - tail)].join("");
  return { saved: patched(own.saved), unsaved: patched(own.unsaved) };
}
