// Derives word classes from WordNet's database files, whose format is that of its manual page wndb(5).
import { CLASS_LEVELS, classKey, type WordClasses } from "../words";

export const WORDNET_PARTS = { noun: "noun", verb: "verb", adj: "adjective", adv: "adverb" } as const;
export type WordNetPart = keyof typeof WORDNET_PARTS;
/** The texts of `index.noun`, `data.noun` and so on. */
export type WordNetFiles = Record<WordNetPart, { readonly index: string; readonly data: string }>;

/** How far below the top of the hierarchy the middle and the narrow class lie. */
const DEPTHS: Record<WordNetPart, readonly number[]> = { noun: [4, 6], verb: [0, 1], adj: [0], adv: [0] };

interface Synset {
  readonly lexicographerFile: string;
  /** The hypernym, or the head of an adjective's cluster. */
  readonly parent: string | undefined;
}

function fieldsOf(text: string): string[][] {
  return text
    .split("\n")
    .filter((line) => /^\S/.test(line))
    .map((line) => line.split(" | ")[0].trim().split(" "));
}

function readSynsets(data: string): Map<string, Synset> {
  return new Map(
    fieldsOf(data).map(([offset, lexicographerFile, type, wordCount, ...rest]) => {
      const pointers = rest.slice(2 * Number.parseInt(wordCount, 16));
      const at = pointers.findIndex((symbol) => (type === "s" ? symbol === "&" : symbol === "@" || symbol === "@i"));
      return [offset, { lexicographerFile, parent: at < 0 ? undefined : pointers[at + 1] }];
    }),
  );
}

/** Each one-word lemma gets the classes of its most frequent sense. */
export function wordClassesOf(files: WordNetFiles): WordClasses {
  const numbers = new Map<string, number>();
  const numberOf = (name: string): number => numbers.get(name) ?? numbers.set(name, numbers.size + 1).size;
  const rows = new Map<number, number[]>();
  for (const part of Object.keys(WORDNET_PARTS) as WordNetPart[]) {
    const synsets = readSynsets(files[part].data);
    for (const fields of fieldsOf(files[part].index)) {
      const [lemma, , senses] = fields;
      if (lemma.includes("_")) continue;
      const sense = fields[fields.length - Number(senses)];
      const ancestry = [sense];
      for (let up = synsets.get(sense)?.parent; up && !ancestry.includes(up); up = synsets.get(up)?.parent)
        ancestry.unshift(up);
      const names = [synsets.get(sense)?.lexicographerFile, ...DEPTHS[part].map((depth) => ancestry[depth] ?? sense)];
      rows.set(
        classKey(lemma, WORDNET_PARTS[part]),
        names.map((name) => numberOf(`${part} ${name}`)),
      );
    }
  }
  const keys = Int32Array.from(rows.keys()).sort();
  const classes = new Uint16Array(keys.length * CLASS_LEVELS);
  for (const [row, key] of keys.entries()) classes.set(rows.get(key) ?? [], row * CLASS_LEVELS);
  return { keys, classes };
}
