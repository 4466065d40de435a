// Growing tables in flat typed arrays, which are saved as they are and so load at once.
import { mix } from "../hash";

/** Hands out saved arrays in the order in which they were saved. */
export type NextArray = () => Int32Array;

/** The array itself if it has room for `length` numbers, or else a longer copy. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const longer = new Int32Array(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
}

export function floatsOf(array: Int32Array): Float32Array {
  return new Float32Array(array.buffer, array.byteOffset, array.length);
}

export function hashOf(numbers: Int32Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = mix(hash, numbers[at]);
  return hash;
}

/** Numbers distinct sequences from 0. It compares them whole, so a collision of hashes changes no result. */
export class Interner {
  /** Sequence `id` lies from `starts[id]` to `starts[id + 1]`. */
  keys: Int32Array = new Int32Array(64);
  starts: Int32Array = new Int32Array(16);
  size = 0;
  /** Open addressing; holds id + 1. */
  private slots: Int32Array = new Int32Array(16);

  /** -1 if the sequence is new. */
  find(key: Int32Array, start: number, end: number): number {
    return this.slots[this.slotOf(key, start, end)] - 1;
  }

  intern(key: Int32Array, start: number, end: number): number {
    const slot = this.slotOf(key, start, end);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    let used = this.starts[this.size];
    this.keys = withRoom(this.keys, used + end - start);
    for (let at = start; at < end; at++) this.keys[used++] = key[at];
    this.starts = withRoom(this.starts, this.size + 2);
    this.starts[++this.size] = used;
    this.slots[slot] = this.size;
    if (2 * this.size > this.slots.length) this.rehash();
    return this.size - 1;
  }

  clear(): void {
    this.size = 0;
    this.slots.fill(0);
  }

  save(): Int32Array[] {
    return [this.keys.slice(0, this.starts[this.size]), this.starts.slice(0, this.size + 1), this.slots.slice()];
  }

  load(next: NextArray): void {
    this.keys = next();
    this.starts = next();
    this.slots = next();
    this.size = this.starts.length - 1;
  }

  private slotOf(key: Int32Array, start: number, end: number): number {
    const { keys, starts, slots } = this;
    const mask = slots.length - 1;
    for (let slot = hashOf(key, start, end) & mask; ; slot = (slot + 1) & mask) {
      const id = slots[slot] - 1;
      if (id < 0) return slot;
      const shift = starts[id] - start;
      if (starts[id + 1] - shift !== end) continue;
      let at = start;
      while (at < end && keys[at + shift] === key[at]) at++;
      if (at === end) return slot;
    }
  }

  private rehash(): void {
    const { keys, starts } = this;
    this.slots = new Int32Array(2 * this.slots.length);
    for (let id = 0; id < this.size; id++) this.slots[this.slotOf(keys, starts[id], starts[id + 1])] = id + 1;
  }
}

/** Numbered lists in one array. A full list moves to the array's end, where it gets twice the room. */
export class Lists {
  numbers: Int32Array = new Int32Array(64);
  /** The same memory, for the fields that are fractions. */
  floats = floatsOf(this.numbers);
  used = 0;
  /** Each list's start and end. */
  private bounds: Int32Array = new Int32Array(16);
  private limits: Int32Array = new Int32Array(8);

  start(list: number): number {
    return 2 * list < this.bounds.length ? this.bounds[2 * list] : 0;
  }

  end(list: number): number {
    return 2 * list < this.bounds.length ? this.bounds[2 * list + 1] : 0;
  }

  /** Lengthens a list by `count` zeros, and returns their place. It may replace `numbers` and `floats`. */
  extend(list: number, count: number): number {
    this.bounds = withRoom(this.bounds, 2 * list + 2);
    this.limits = withRoom(this.limits, list + 1);
    const { bounds } = this;
    if (bounds[2 * list + 1] + count > this.limits[list]) this.move(list, count);
    bounds[2 * list + 1] += count;
    return bounds[2 * list + 1] - count;
  }

  push(list: number, first: number, second?: number): void {
    const at = this.extend(list, second === undefined ? 1 : 2);
    this.numbers[at] = first;
    if (second !== undefined) this.numbers[at + 1] = second;
  }

  /** The lists without their spare room, and the number and length of each that is not empty. */
  save(): Int32Array[] {
    const numbers = new Int32Array(this.used);
    const lengths: number[] = [];
    let used = 0;
    for (let list = 0; 2 * list < this.bounds.length; list++) {
      if (this.start(list) === this.end(list)) continue;
      const items = this.numbers.subarray(this.start(list), this.end(list));
      numbers.set(items, used);
      used += items.length;
      lengths.push(list, items.length);
    }
    return [numbers.slice(0, used), new Int32Array(lengths)];
  }

  load(next: NextArray): void {
    this.numbers = next();
    this.floats = floatsOf(this.numbers);
    const lengths = next();
    const bounds = new Int32Array(2 * ((lengths.at(-2) ?? 0) + 1));
    let used = 0;
    for (let at = 0; at < lengths.length; at += 2) {
      bounds[2 * lengths[at]] = used;
      used += lengths[at + 1];
      bounds[2 * lengths[at] + 1] = used;
    }
    this.bounds = bounds;
    this.used = used;
  }

  private move(list: number, count: number): void {
    const start = this.start(list);
    const length = this.end(list) - start;
    const room = 2 * length + count;
    if (this.used + room > this.numbers.length) {
      this.numbers = withRoom(this.numbers, this.used + room);
      this.floats = floatsOf(this.numbers);
    }
    this.numbers.copyWithin(this.used, start, start + length);
    this.bounds[2 * list] = this.used;
    this.bounds[2 * list + 1] = this.used + length;
    this.used += room;
    this.limits[list] = this.used;
  }
}
