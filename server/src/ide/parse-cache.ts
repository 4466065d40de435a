// Remembers the parses of the segments most recently asked about, so that memory does not grow with the file.
import { LRUCache } from "lru-cache";
import type { Segment } from "./document";

/** A parse takes some twenty times the memory of its text. */
const CACHED_CHARACTERS = 300_000;

export function cachedParser<Parsed extends object>(parse: (text: string) => Parsed): (segment: Segment) => Parsed {
  const cache = new LRUCache<Segment, Parsed>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, segment) => Math.min(segment.text.length, CACHED_CHARACTERS / 10),
    memoMethod: (segment) => parse(segment.text),
  });
  return (segment) => cache.memo(segment);
}
