// Stores trees as one forest in which each distinct subtree appears once, indexed by production.
import { isMasked, signatureOf } from "./production";
import type { TreeReader } from "./reader";
import { Interner, Lists, type NextArray, withRoom } from "./tables";
import { MAX_KERNEL_NODES } from "./tree";

/** Productions that may match are a family. The subtrees whose roots are in one family are numbered as its members. */
export class Forest {
  readonly productions = new Interner();
  readonly families = new Interner();
  familySizes: Int32Array = new Int32Array(16);
  /** For each family, its productions, each followed by its signature. */
  readonly relatives = new Lists();
  /** For each production, its subtrees' member numbers. A terminal's is followed by its word. */
  readonly members = new Lists();
  /** The inverted index: for each list that `edgesOf` names, pairs of a parent's and its child's member numbers. */
  readonly edges = new Lists();
  private readonly edgeLists = new Interner();
  /** After `add`, for each node of the tree. */
  readonly production = new Int32Array(MAX_KERNEL_NODES);
  readonly member = new Int32Array(MAX_KERNEL_NODES);
  private readonly family = new Int32Array(MAX_KERNEL_NODES);
  private readonly subtree = new Int32Array(MAX_KERNEL_NODES);
  /** These serve only growth, and are not saved. */
  private readonly subtrees = new Interner();
  private memberOfSubtree: Int32Array = new Int32Array(16);
  private readonly key = new Int32Array(MAX_KERNEL_NODES + 1);

  /** Adds what is new in the tree that the reader holds. */
  add(reader: TreeReader): void {
    const { key, subtrees, subtree } = this;
    for (let node = 0; node < reader.size; node++) {
      this.addProduction(reader, node);
      const known = subtrees.size;
      subtree[node] = subtrees.intern(key, 0, reader.writeSubtree(node, this.production[node], subtree, key));
      if (subtree[node] === known) {
        this.memberOfSubtree = withRoom(this.memberOfSubtree, known + 1);
        this.memberOfSubtree[known] = this.addMember(reader, node);
      }
      this.member[node] = this.memberOfSubtree[subtree[node]];
    }
  }

  /** The list of the production's subtrees whose child at this position is in this family, or -1. */
  edgesOf(production: number, position: number, family: number): number {
    return this.edgeLists.find(this.edgeKey(production, position, family), 0, 2);
  }

  save(): Int32Array[] {
    return [...this.tables().flatMap((table) => table.save()), this.familySizes.slice(0, this.families.size)];
  }

  load(next: NextArray): void {
    for (const table of this.tables()) table.load(next);
    this.familySizes = next();
  }

  private tables(): (Interner | Lists)[] {
    return [this.productions, this.families, this.relatives, this.members, this.edges, this.edgeLists];
  }

  /** A production is longer than its count of children, so its place and a position make one unique number. */
  private edgeKey(production: number, position: number, family: number): Int32Array {
    this.key[0] = this.productions.starts[production] + position;
    this.key[1] = family;
    return this.key;
  }

  private addProduction(reader: TreeReader, node: number): void {
    const { productions, relatives } = this;
    const { keys, starts } = reader.productions;
    const read = reader.production[node];
    const known = productions.size;
    this.production[node] = productions.intern(keys, starts[read], starts[read + 1]);
    this.family[node] = this.families.intern(reader.families, read, read + 1);
    if (this.production[node] === known) relatives.push(this.family[node], known, signatureOf(productions, known));
  }

  private addMember(reader: TreeReader, node: number): number {
    const { children, firstChild } = reader;
    const production = this.production[node];
    this.familySizes = withRoom(this.familySizes, this.families.size);
    const member = this.familySizes[this.family[node]]++;
    if (reader.isTerminal(node)) this.members.push(production, member, reader.wordOf(node));
    else this.members.push(production, member);
    for (let at = firstChild[node]; at < firstChild[node + 1]; at++) {
      const child = children[at];
      if (isMasked(this.productions, this.production[child])) continue;
      const list = this.edgeLists.intern(this.edgeKey(production, at - firstChild[node], this.family[child]), 0, 2);
      this.edges.push(list, member, this.member[child]);
    }
    return member;
  }
}
