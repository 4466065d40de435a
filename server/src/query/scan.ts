// Reads a flawless tree straight into `Nodes`, which spares building a `Tree` when only its matches' number is needed.
import { BACKSLASH, CLOSE, isSpace, OPEN } from "../treebank/characters";
import { MAX_DEPTH, MAX_TERMINALS } from "../treebank/limits";
import { NONE, type Nodes } from "./nodes";

/** Longer trees are left to the parser. */
const CAPACITY = 1 << 16;
/** A typed array reads several times as fast as a slice of a string does. */
const codes = new Uint16Array(CAPACITY);
const bytes = Buffer.from(codes.buffer);

/** Labels of up to four ASCII characters by their packed codes, to spare a new string for each node. */
const CACHE_SIZE = 1021;
const cachedKeys = new Int32Array(CACHE_SIZE);
const cachedLabels = new Array<string>(CACHE_SIZE).fill("");

/**
 * Gives what `nodes.load(parseTree(text))` would, but without `sources`. Returns false, having read only a part, at
 * anything but labelled brackets around brackets or one word: the parser alone decides what that means.
 */
export function scanTree(text: string, nodes: Nodes): boolean {
  const { length } = text;
  if (length >= CAPACITY) return false;
  bytes.write(text, "utf16le");
  // This stops every run of space or letters at the end.
  codes[length] = CLOSE;
  const { values, parents, ends } = nodes;
  let count = 0;
  let open = NONE;
  let depth = 0;
  let words = 0;
  let at = spaceEnd(0);
  do {
    if (codes[at] === OPEN) {
      const labelEnd = lettersEnd(++at);
      const label = labelAt(text, at, labelEnd);
      const wordStart = spaceEnd(labelEnd);
      at = lettersEnd(wordStart);
      if (++depth > MAX_DEPTH || label === "ID") return false;
      values[count] = label;
      parents[count] = open;
      ends[count] = NONE;
      open = count++;
      if (at > wordStart) {
        if (codes[at] !== CLOSE || codes[at - 1] === BACKSLASH || label === "" || ++words > MAX_TERMINALS) return false;
        values[count] = text.slice(wordStart, at);
        parents[count] = open;
        ends[count] = ++count;
      } else if (codes[at] !== OPEN) return false;
    } else if (codes[at] === CLOSE && at < length && open !== NONE) {
      ends[open] = count;
      open = parents[open];
      depth--;
      at = spaceEnd(at + 1);
    } else return false;
  } while (open !== NONE);
  nodes.finish(count, text);
  return at === length;
}

function spaceEnd(from: number): number {
  let at = from;
  while (codes[at] <= 32) at++;
  return at;
}

function lettersEnd(from: number): number {
  for (let at = from; ; at++) {
    const code = codes[at];
    if (code > CLOSE ? code > 127 && isSpace(code) : code <= 32 || code >= OPEN) return at;
  }
}

function labelAt(text: string, start: number, end: number): string {
  if (end - start > 4) return text.slice(start, end);
  let key = 0;
  for (let at = start; at < end; at++) {
    if (codes[at] > 127) return text.slice(start, end);
    key = (key << 7) | codes[at];
  }
  const slot = key % CACHE_SIZE;
  if (cachedKeys[slot] !== key) {
    cachedKeys[slot] = key;
    cachedLabels[slot] = text.slice(start, end);
  }
  return cachedLabels[slot];
}
