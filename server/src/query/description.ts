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
/** A mark that opens a label, as in -NONE-, may recur once without ending the category. */
const BASIC_CATEGORY = /^(?:([-=|#^~_[])(?:[^-=|#^~_[]+\1)?)?[^-=|#^~_[]*/;

/** Tregex's basic category. It ends at more marks than `Label.category` does, and applies to words too. */
export function basicCategory(label: string): string {
  return BASIC_CATEGORY.exec(label)?.[0] ?? label;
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
      const initials = new Set(texts.map((prefix) => prefix.charCodeAt(0)));
      if (texts.includes("")) return () => true;
      if (texts.length > 1) return (text) => initials.has(text.charCodeAt(0)) && texts.some((p) => text.startsWith(p));
      const [prefix] = texts;
      const [initial] = initials;
      return (text) => text.charCodeAt(0) === initial && text.startsWith(prefix);
    }
    case "exact": {
      const [first] = labels.texts;
      const texts = new Set(labels.texts);
      return texts.size === 1 ? (text) => text === first : (text) => texts.has(text);
    }
    default:
      return () => true;
  }
}
