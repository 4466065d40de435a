// Node descriptions, such as NP, @NP|VP, /^VB/ and __, and the test that each stands for.
import type { Nodes } from "./nodes";
import type { JavaRegex } from "./regex";

export type LabelSet =
  | { readonly kind: "any" | "root" }
  | { readonly kind: "exact" | "prefix"; readonly texts: readonly string[] }
  | { readonly kind: "regex"; readonly regex: JavaRegex };

export interface Description {
  readonly labels: LabelSet;
  readonly negated: boolean;
  /** Whether `@` asks for the basic category instead of the whole label. */
  readonly basic: boolean;
}

export type NodePredicate = (nodes: Nodes, node: number) => boolean;

/** Tregex treats a longer list in a regular expression as the regular expression that it is. */
const MAX_PREFIXES = 8;
const ENDS_CATEGORY = Uint8Array.from({ length: 128 }, (_, code) => +"-=|#^~_[".includes(String.fromCharCode(code)));

/** Tregex's basic category. It ends at more marks than `Label.category` does, and applies to words too. */
export function basicCategory(label: string): string {
  // A mark that opens a label, as in -NONE-, may recur once.
  let recurred = false;
  for (let at = 1; at < label.length; at++) {
    const code = label.charCodeAt(at);
    if (code >= ENDS_CATEGORY.length || !ENDS_CATEGORY[code]) continue;
    if (recurred || at === 1 || code !== label.charCodeAt(0)) return label.slice(0, at);
    recurred = true;
  }
  return label;
}

/** `NN|NNS`. As in Java's `split`, a bar at the end adds nothing. */
export function literalLabels(text: string, kind: "exact" | "prefix" = "exact"): LabelSet {
  const texts = text.split("|");
  while (texts.at(-1) === "") texts.pop();
  return { kind, texts };
}

/**
 * The regular expressions that Tregex reads as plain text. That changes the meaning of two kinds:
 * `^.$` is a full stop, and the anchor of `^NN|JJ` holds for both sides.
 */
export function plainLabels(source: string): LabelSet | undefined {
  if (source === ".*" || source === "^.*$") return { kind: "any" };
  const exact = /^\^(?:(.)|\[(.)\]|([-a-zA-Z']+))\$$/.exec(source);
  if (exact) return { kind: "exact", texts: [exact[1] ?? exact[2] ?? exact[3]] };
  const list = /^\^\(\?:([-a-zA-Z|]+)\)(\$?)$|^\^([-a-zA-Z|]+)$/.exec(source);
  const text = list?.[1] ?? list?.[3];
  if (text === undefined || text.split("|").length > MAX_PREFIXES) return undefined;
  return literalLabels(text, list?.[2] ? "exact" : "prefix");
}

export function predicateOf({ labels, negated, basic }: Description): NodePredicate {
  if (labels.kind === "any") return () => !negated;
  if (labels.kind === "root") return (_, node) => (node === 0) !== negated;
  const fits = textTest(labels);
  if (!basic) return (nodes, node) => fits(nodes.values[node]) !== negated;
  if (labels.kind === "exact") {
    const begins = textTest({ kind: "prefix", texts: labels.texts });
    return (nodes, node) => (begins(nodes.values[node]) && fits(basicCategory(nodes.values[node]))) !== negated;
  }
  return (nodes, node) => fits(basicCategory(nodes.values[node])) !== negated;
}

export function textTest(labels: LabelSet): (text: string) => boolean {
  switch (labels.kind) {
    case "regex": {
      const { expression } = labels.regex;
      return (text) => expression.test(text);
    }
    case "prefix": {
      const { texts } = labels;
      const mayBegin = initialTest(texts);
      return (text) => mayBegin(text) && texts.some((prefix) => text.startsWith(prefix));
    }
    case "exact": {
      const mayBegin = initialTest(labels.texts);
      const texts = new Set(labels.texts);
      return (text) => mayBegin(text) && texts.has(text);
    }
    default:
      return () => true;
  }
}

/** Turns most labels away by their first character, which costs less than hashing or comparing them. */
function initialTest(texts: readonly string[]): (text: string) => boolean {
  const initials = new Uint8Array(256).fill(texts.includes("") ? 1 : 0);
  for (const text of texts) initials[text.charCodeAt(0) & 255] = 1;
  return (text) => text.length === 0 || initials[text.charCodeAt(0) & 255] === 1;
}
