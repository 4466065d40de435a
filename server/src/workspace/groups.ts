// Sorts the files and folders of a command line into tree files with their companions, and the rest.
import path from "node:path";
import type { Companion, Companions } from "./companions";
import { type ListedFile, listFiles } from "./files";

export interface TreeGroup {
  readonly trees: string;
  /** An annotation file that was named comes first. Otherwise the first is the one to show and train on. */
  readonly companions: readonly Companion[];
}

export interface FileGroups {
  readonly groups: readonly TreeGroup[];
  /** Annotation without tree files, frame files, and named files of no known kind, standard input among them. */
  readonly others: readonly ListedFile[];
  /** For each pointer file that was listed, the path fields that name no tree file at hand. */
  readonly absent: ReadonlyMap<string, readonly string[]>;
}

export async function groupFiles(paths: readonly string[], finder: Companions): Promise<FileGroups> {
  const groups = new Map<string, { trees: string; companions: Companion[] }>();
  const others: ListedFile[] = [];
  const absent = new Map<string, readonly string[]>();
  const named = new Set(paths);
  const companionsOf = async (trees: string): Promise<Companion[]> => {
    const group = groups.get(path.resolve(trees)) ?? { trees, companions: await finder.of(trees) };
    groups.set(path.resolve(trees), group);
    return group.companions;
  };
  for (const { file, kind } of await listFiles(paths)) {
    if (kind === "trees") {
      await companionsOf(file);
    } else if (kind === "prop" || kind === "props" || kind === "conll") {
      const found = await finder.treesOf(file, kind);
      // A CoNLL file has trees of its own.
      const pairs = kind === "conll" && named.has(file) ? [] : found.pairs;
      if (pairs.length === 0) others.push({ file, kind });
      if (found.absent.length > 0) absent.set(file, found.absent);
      for (const { trees, companion } of pairs) {
        const companions = await companionsOf(trees);
        const at = companions.findIndex((other) => path.resolve(other.file) === path.resolve(file));
        if (named.has(file)) {
          if (at >= 0) companions.splice(at, 1);
          companions.unshift(companion);
        } else if (at < 0) companions.push(companion);
      }
    } else others.push({ file, kind });
  }
  return { groups: [...groups.values()], others, absent };
}
