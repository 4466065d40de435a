// Pointer files that serve many tree files: their lines by path field, and the tree file that each field names.
import path from "node:path";
import { type PlacedRecord, placeRecords } from "../propbank/annotation";
import { groupBy } from "../propbank/follow/sequence";
import { stemOf } from "./files";
import { type Place, placeAfter } from "./place";
import { displayName, readText, type TextFile } from "./read";

export interface PointerIndex extends TextFile {
  /** By path field, in the file's order. Lines whose header cannot be read are under "". */
  readonly lines: ReadonlyMap<string, readonly (PlacedRecord & { readonly place: Place })[]>;
}

export async function readPointerIndex(file: string, encoding?: string): Promise<PointerIndex> {
  const read = await readText(file, { encoding });
  let next: Place = { file: displayName(file), line: 1, column: 1 };
  const records = placeRecords("prop", read.text).map((record) => {
    const place = next;
    next = placeAfter(place, record.text);
    return { text: record.text, offset: record.offset, tree: record.tree, file: record.file, place };
  });
  return { ...read, lines: groupBy(records, (record) => record.file ?? "") };
}

/** From the name outwards. OntoNotes writes `wsj_0001@0001@wsj@nw@en@on` for a name. */
function partsOf(field: string): string[] {
  return field
    .replace(/@[^\\/]*@on$/, "")
    .split(/[\\/]/)
    .filter((part) => part !== "." && part !== "..")
    .reverse();
}

/**
 * The tree file that each path field names: of those with its name, the one that shares the longest trailing path
 * with it. A field is only compared with the files, never followed, so it cannot lead anywhere else.
 */
export function matchPaths(fields: Iterable<string>, treeFiles: readonly string[]): Map<string, string> {
  const byStem = groupBy(treeFiles, stemOf);
  const matches: { field: string; file: string; score: number; folders: string[] }[] = [];
  for (const field of fields) {
    const parts = partsOf(field);
    const scored = (byStem.get(parts[0]) ?? byStem.get(stemOf(parts[0] ?? "")) ?? []).map((file) => {
      const own = path.resolve(file).split(path.sep).reverse();
      let shared = 1;
      while (shared < parts.length && parts[shared] === own[shared]) shared++;
      return { field, file, score: 2 * shared + Number(own[0] === parts[0]), folders: parts.slice(1) };
    });
    const [best, second] = scored.sort((a, b) => b.score - a.score);
    if (best && best.score !== second?.score) matches.push(best);
  }
  // When 00/x.mrg and 01/x.mrg both match the only x.mrg at hand, at most the closer of them is about it.
  const byFile = groupBy(matches, ({ file }) => file);
  const kept = matches.filter(({ file, score, folders }) =>
    byFile.get(file)?.every((rival) => rival.score < score || endAlike(rival.folders, folders)),
  );
  return new Map(kept.map(({ field, file }) => [field, file]));
}

function endAlike(a: readonly string[], b: readonly string[]): boolean {
  return a.every((folder, at) => at >= b.length || folder === b[at]);
}
