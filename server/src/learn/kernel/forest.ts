// Stores trees as one forest in which each distinct subtree appears once, indexed by production.
import { CLASS_AT, signatureOf } from "./production";
import type { TreeReader } from "./reader";
import { Interner, Lists, type NextArray, withRoom } from "./tables";
import { MAX_KERNEL_NODES } from "./tree";

/**
 * The subtrees whose roots have one label class are a group, and are numbered within it as its members.
 * Aligned children always have the same class, so a child's member number is all that a parent needs.
 */
export class Forest {
  readonly productions = new Interner();
  /** For each production, a row for each subtree: its member number, and then its children's or its word. */
  readonly rows = new Lists();
  /** For each family, its productions, each followed by its signature. */
  readonly relatives = new Lists();
  readonly families = new Interner();
  readonly groups = new Interner();
  groupSizes: Int32Array = new Int32Array(16);
  /** After `add`, for each node of the tree. */
  readonly production = new Int32Array(MAX_KERNEL_NODES);
  readonly member = new Int32Array(MAX_KERNEL_NODES);
  /** Serves only growth, and is not saved. */
  private readonly subtrees = new Interner();
  private members: Int32Array = new Int32Array(16);
  private readonly key = new Int32Array(MAX_KERNEL_NODES + 1);

  /** Adds what is new in the tree that the reader holds. */
  add(reader: TreeReader): void {
    const { key, subtrees, rows } = this;
    const { children, firstChild } = reader;
    for (let node = 0; node < reader.size; node++) {
      const production = this.addProduction(reader, reader.production[node]);
      let length = 0;
      key[length++] = production;
      for (let at = firstChild[node]; at < firstChild[node + 1]; at++) key[length++] = this.member[children[at]];
      if (length === 1) key[length++] = reader.wordOf(node);
      const known = subtrees.size;
      const subtree = subtrees.intern(key, 0, length);
      if (subtree === known) {
        key[0] = this.newMember(production);
        this.members = withRoom(this.members, subtree + 1);
        this.members[subtree] = key[0];
        const row = rows.extend(production, length);
        for (let at = 0; at < length; at++) rows.numbers[row + at] = key[at];
      }
      this.production[node] = production;
      this.member[node] = this.members[subtree];
    }
  }

  save(): Int32Array[] {
    const tables = [this.productions, this.rows, this.relatives, this.families, this.groups];
    return [...tables.flatMap((table) => table.save()), this.groupSizes.slice()];
  }

  load(next: NextArray): void {
    for (const table of [this.productions, this.rows, this.relatives, this.families, this.groups]) table.load(next);
    this.groupSizes = next();
  }

  private addProduction({ productions: { keys, starts }, families }: TreeReader, read: number): number {
    const { productions, relatives, key } = this;
    const known = productions.size;
    const production = productions.intern(keys, starts[read], starts[read + 1]);
    if (production === known) {
      key[0] = families[read];
      const at = relatives.extend(this.families.intern(key, 0, 1), 2);
      relatives.numbers[at] = production;
      relatives.numbers[at + 1] = signatureOf(productions, production);
    }
    return production;
  }

  private newMember(production: number): number {
    const at = this.productions.starts[production] + CLASS_AT;
    const group = this.groups.intern(this.productions.keys, at, at + 1);
    this.groupSizes = withRoom(this.groupSizes, group + 1);
    return this.groupSizes[group]++;
  }
}
