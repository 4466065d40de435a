// The loops in which a query spends its time. Each is a factory for `specialise`, so it may use nothing outside it.
// `| 0` spares the checks for overflow. Keep the loops unnested: in Node 20, nesting loses what `specialise` gains.

let copies = 0;

/**
 * Calls a fresh copy of the factory. V8 compiles a function that has only one closure with that closure's arrays as
 * constants, addresses and lengths included, and these loops then run two to three times as fast.
 * The comment keeps V8 from finding the copy in its cache of compiled sources.
 */
export function specialise<Arrays extends unknown[], Loop>(
  factory: (...arrays: Arrays) => Loop,
  ...arrays: Arrays
): Loop {
  return new Function(`"use strict"; return ${factory} // ${copies++}`)()(...arrays);
}

/** `target` and `child` are where the Δs of a node and of its child start. */
export interface ProductLoop {
  readonly members: Int32Array;
  readonly edges: Int32Array;
  readonly deltas: Float64Array;
  set(start: number, end: number, target: number, factor: number): void;
  multiply(start: number, end: number, target: number, child: number): void;
}

export function productLoop(memberArray: Int32Array, edgeArray: Int32Array, deltaArray: Float64Array): ProductLoop {
  const members = memberArray;
  const edges = edgeArray;
  const deltas = deltaArray;
  return {
    members,
    edges,
    deltas,
    set(start, end, target, factor): void {
      for (let at = start | 0; at < end; at++) deltas[(target + members[at]) | 0] = factor;
    },
    multiply(start, end, target, child): void {
      for (let at = start | 0; at < end; at = (at + 2) | 0) {
        deltas[(target + edges[at]) | 0] *= 1 + deltas[(child + edges[(at + 1) | 0]) | 0];
      }
    },
  };
}

export interface DotLoop {
  readonly entries: Int32Array;
  readonly deltas: Float64Array;
  readonly contexts: Float64Array;
  /** Σ Δ · the context's weight · the entry's weight, over these entries. */
  sum(start: number, end: number, target: number): number;
}

export function dotLoop(entryArray: Int32Array, deltaArray: Float64Array, contextArray: Float64Array): DotLoop {
  const entries = entryArray;
  const weights = new Float32Array(entries.buffer, entries.byteOffset, entries.length);
  const deltas = deltaArray;
  const contexts = contextArray;
  return {
    entries,
    deltas,
    contexts,
    sum(start, end, target): number {
      let sum = 0;
      for (let at = start | 0; at < end; at = (at + 3) | 0) {
        sum += deltas[(target + entries[at]) | 0] * contexts[entries[(at + 1) | 0]] * weights[(at + 2) | 0];
      }
      return sum;
    },
  };
}
