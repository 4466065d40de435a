// Numbers the ancestor contexts of stored nodes, and weighs them against a node's own (Zhou et al. 2011, equation 1').
import type { TreeReader } from "./reader";
import { Interner, Lists, type NextArray } from "./tables";
import type { KernelOptions } from "./tree";

export class Contexts {
  /** The labels of a node's parent and grandparent, as far as it has them. */
  private readonly paths = new Interner();
  /** For each path of a parent alone, the paths that start with it, itself included. */
  private readonly extensions = new Lists();
  private readonly key = new Int32Array(2);
  private weights = new Float64Array(0);
  /** The parent whose extensions have more than the base weight. */
  private raised = -1;

  constructor(private readonly options: KernelOptions) {}

  add(reader: TreeReader, node: number): number {
    const length = this.readPath(reader, node);
    if (length === 0) return this.paths.intern(this.key, 0, 0);
    let parent = -1;
    let path = -1;
    for (let end = 1; end <= length; end++) {
      const known = this.paths.size;
      path = this.paths.intern(this.key, 0, end);
      if (end === 1) parent = path;
      if (path === known) this.extensions.push(parent, path);
    }
    return path;
  }

  /** The longest start of the node's context that a stored node has too, or -1. */
  find(reader: TreeReader, node: number): number {
    for (let length = this.readPath(reader, node); length > 0; length--) {
      const path = this.paths.find(this.key, 0, length);
      if (path >= 0) return path;
    }
    return -1;
  }

  /** By context: the weight of a pair of a stored node and one in what `find` gave. Valid until the next call. */
  weightsFor(path: number): Float64Array {
    const { context } = this.options;
    const { keys, starts, size } = this.paths;
    const base = context ? context[0] : 1;
    if (this.weights.length < size) this.weights = new Float64Array(4 * size).fill(base);
    if (!context) return this.weights;
    this.setRaised(base);
    this.raised = path < 0 ? -1 : this.paths.find(keys, starts[path], starts[path] + 1);
    this.setRaised(base + context[1]);
    if (path !== this.raised) this.weights[path] += context[2];
    return this.weights;
  }

  save(): Int32Array[] {
    return [...this.paths.save(), ...this.extensions.save()];
  }

  load(next: NextArray): void {
    this.paths.load(next);
    this.extensions.load(next);
  }

  private setRaised(weight: number): void {
    const { extensions, raised, weights } = this;
    if (raised < 0) return;
    const end = extensions.end(raised);
    for (let at = extensions.start(raised); at < end; at++) weights[extensions.numbers[at]] = weight;
  }

  private readPath(reader: TreeReader, node: number): number {
    if (!this.options.context) return 0;
    let length = 0;
    for (let above = reader.parent[node]; above >= 0 && length < 2; above = reader.parent[above]) {
      this.key[length++] = reader.labelOf(above);
    }
    return length;
  }
}
