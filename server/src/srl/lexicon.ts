// The rolesets that a model knows, and the words that evoke them. Words of the frames and corpora are hashes here.
import { deflateSync, inflateSync } from "node:zlib";
import { ABSENT } from "../learn/features";
import { hashText } from "../learn/hash";
import { lemmaOf } from "../propbank/roles";
import type { PredicateKind } from "./languages/language";

/** What the frames say of one numbered role. */
export interface RoleEntry {
  readonly role: string;
  readonly functionLabel: number;
  readonly thematicRole: number;
  readonly descriptionWords: readonly number[];
  /** The prepositions that introduce it in the frames' examples. */
  readonly markers: readonly number[];
}

export interface RolesetEntry {
  readonly id: string;
  /** Undefined when the frames lack the roleset, so that any role may occur. */
  readonly roles?: readonly RoleEntry[];
  readonly verbClass: number;
  /** The verbs that support it as a noun, as "make" does "decision". */
  readonly lightVerbs: readonly number[];
}

export interface Alias {
  readonly roleset: string;
  /** Undefined for a roleset's own name and its frame file's. */
  readonly kind?: PredicateKind;
  readonly particles: readonly number[];
  /** Whether the frames list it, rather than only the training data. */
  readonly framed: boolean;
}

/** A table of JSON values that are decoded on first use, since a text needs few of them. */
export interface PackedTable {
  /** The hashes of the keys. */
  readonly keys: Int32Array;
  readonly ends: Int32Array;
  /** Deflated. */
  readonly json: Uint8Array;
}

export function packTable(values: ReadonlyMap<number, unknown>): PackedTable {
  const rows = [...values.values()].map((value) => Buffer.from(JSON.stringify(value)));
  let end = 0;
  const ends = Int32Array.from(rows, (row) => {
    end += row.length;
    return end;
  });
  return { keys: Int32Array.from(values.keys()), ends, json: new Uint8Array(deflateSync(Buffer.concat(rows))) };
}

class LazyTable<Value> {
  private readonly rows = new Map<number, number>();
  private readonly values: (Value | undefined)[];
  private readonly json: Buffer;

  constructor(private readonly packed: PackedTable) {
    for (let row = 0; row < packed.keys.length; row++) this.rows.set(packed.keys[row], row);
    this.values = new Array(packed.keys.length).fill(undefined);
    this.json = inflateSync(packed.json, { chunkSize: 1 << 20 });
  }

  get(key: string): Value | undefined {
    const row = this.rows.get(hashText(key));
    return row === undefined ? undefined : this.at(row);
  }

  at(row: number): Value {
    const { ends } = this.packed;
    this.values[row] ??= JSON.parse(this.json.toString("utf8", ends[row - 1] ?? 0, ends[row])) as Value;
    return this.values[row];
  }
}

export function unpackTable<Value>(packed: PackedTable | undefined): Map<number, Value> {
  if (!packed) return new Map();
  const table = new LazyTable<Value>(packed);
  return new Map(Array.from(packed.keys, (key, row) => [key, table.at(row)]));
}

export interface PackedLexicon {
  readonly rolesets: PackedTable;
  /** By the alias's first word. */
  readonly aliases: PackedTable;
}

const MAX_NAMES = 20_000;
const names = new Map<string, readonly string[]>();

/** `give` and `up` for `give_up.07`. */
export function wordsOfName(name: string): readonly string[] {
  let words = names.get(name);
  if (words === undefined) {
    if (names.size >= MAX_NAMES) names.clear();
    words = lemmaOf(name).toLowerCase().split("_");
    names.set(name, words);
  }
  return words;
}

/** Whether the roleset is a light verb's, such as `make.LV`, whose meaning is its noun's. */
export function isLightVerb(roleset: string): boolean {
  return roleset.endsWith(".LV");
}

export class Lexicon {
  private readonly rolesets: LazyTable<RolesetEntry>;
  private readonly aliases: LazyTable<readonly Alias[]>;

  constructor(packed: PackedLexicon) {
    this.rolesets = new LazyTable(packed.rolesets);
    this.aliases = new LazyTable(packed.aliases);
  }

  roleset(id: string): RolesetEntry {
    const entry = this.rolesets.get(id);
    return entry?.id === id ? entry : { id, verbClass: ABSENT, lightVerbs: [] };
  }

  aliasesOf(lemma: string): readonly Alias[] {
    return this.aliases.get(lemma) ?? [];
  }
}
