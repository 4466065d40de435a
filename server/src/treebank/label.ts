// Splits a node's label, such as NP-SBJ-1, into its category, function tags and indices.

export interface Label {
  /** As written. Empty for an unlabelled root and for an untagged word. */
  readonly text: string;
  readonly category: string;
  readonly functionTags: readonly string[];
  /** The 1 of NP-1, which traces refer to. */
  readonly index: number | undefined;
  /** The 2 of PP=2, which ties a gapped constituent to its model. */
  readonly gapIndex: number | undefined;
}

const MAX_INTERNED = 50_000;
const interned = new Map<string, Label>();

export function parseLabel(text: string): Label {
  let label = interned.get(text);
  if (label === undefined) {
    if (interned.size >= MAX_INTERNED) interned.clear();
    // A slice would keep the whole file that it was cut from in memory.
    label = split([...text].join(""));
    interned.set(label.text, label);
  }
  return label;
}

function split(text: string): Label {
  // -NONE- and -LRB- are whole categories.
  const category = /^-[^-=]+-|^.?[^-=]*/.exec(text)?.[0] ?? text;
  const functionTags: string[] = [];
  let index: number | undefined;
  let gapIndex: number | undefined;
  for (const [, separator, part] of text.slice(category.length).matchAll(/([-=])([^-=]+)/g)) {
    if (!/^\d+$/.test(part)) functionTags.push(part);
    else if (separator === "=") gapIndex = Number(part);
    else index = Number(part);
  }
  return { text, category, functionTags, index, gapIndex };
}

const PHRASE = /^(W?H?(NP|PP|ADJP|ADVP)|VP|QP|NML|NX|NAC|S|SBARQ?|SINV|SQ|IP|CP|FRAG|UCP|PRN|RRC|CONJP)$/;

/** Whether the label names a phrase, and so cannot be a word's tag. */
export function isPhraseLabel(label: Label): boolean {
  return PHRASE.test(label.category);
}

/** Whether the label is one that only the outermost bracket of a tree has. */
export function isRootLabel(text: string): boolean {
  return text === "" || text === "TOP" || text === "ROOT" || text === "S1";
}
