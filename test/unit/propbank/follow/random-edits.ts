// Random sentences whose words are known by identity, and the edits that an annotator makes to them.

export interface Node {
  label: string;
  word?: string;
  children: Node[];
  /** The node in each copy that was made of its sentence. */
  copies?: Map<object, Node>;
}

export type Random = (below: number) => number;

const NOUNS = "owl fox pond reed moth barn elm hare crow dusk hill gate newt wren mud fern".split(" ");
const VERBS = "watch follow greet paint visit".split(" ");

const leaf = (label: string, word: string): Node => ({ label, word, children: [] });
const phrase = (label: string, ...children: Node[]): Node => ({ label, children });
const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random(items.length)];

function nounPhrase(random: Random, label: string): Node {
  const words = [leaf("DT", pick(random, ["the", "a"])), leaf("JJ", pick(random, ["old", "grey", "shy"]))];
  return phrase(label, ...words.slice(0, random(3)), leaf("NN", pick(random, NOUNS)));
}

export function sentence(random: Random, depth = 0): Node {
  const rest = [nounPhrase(random, "NP")];
  if (random(2)) rest.push(phrase("PP-LOC", leaf("IN", pick(random, ["by", "near"])), nounPhrase(random, "NP")));
  if (depth < 1 && random(3) === 0) rest.push(phrase("SBAR", leaf("-NONE-", "0"), sentence(random, 1)));
  const clause = phrase(
    "S",
    nounPhrase(random, "NP-SBJ"),
    phrase("VP", leaf("VBD", `${pick(random, VERBS)}ed`), ...rest),
  );
  if (depth > 0) return clause;
  clause.children.push(leaf(".", "."));
  return phrase("", clause);
}

function copy(node: Node, occasion: object = {}): Node {
  const twin = { label: node.label, word: node.word, children: node.children.map((child) => copy(child, occasion)) };
  node.copies = (node.copies ?? new Map()).set(occasion, twin);
  return twin;
}

/** The words, and the same words in each copy of their sentence. No reader of the text can tell which was first. */
export function withCopies(words: Node[]): Node[][] {
  const occasions = new Set(words.flatMap(({ copies }) => [...(copies?.keys() ?? [])]));
  return [
    words,
    ...[...occasions].flatMap((occasion) => withCopies(words.flatMap(({ copies }) => copies?.get(occasion) ?? []))),
  ];
}

export function nodesOf(node: Node): Node[] {
  return [node, ...node.children.flatMap(nodesOf)];
}

export function wordsOf(node: Node): Node[] {
  return nodesOf(node).filter(({ word, label }) => word !== undefined && label !== "-NONE-");
}

export function print(node: Node, space = " "): string {
  return `(${node.label} ${node.word ?? node.children.map((child) => print(child, space)).join(space)})`;
}

/** Some node below a tree's top phrase, with its parent. */
function somewhere(random: Random, trees: Node[]) {
  const top = pick(random, trees).children[0];
  const parent = pick(
    random,
    nodesOf(top).filter(({ children }) => children.length > 0),
  );
  const at = random(parent.children.length);
  return { parent, at, node: parent.children[at], sisters: parent.children };
}

export const EDITS: Record<string, (random: Random, trees: Node[]) => void> = {
  addWord(random, trees) {
    const { sisters, at } = somewhere(random, trees);
    sisters.splice(at + random(2), 0, leaf("RB", pick(random, ["very", "just", "the", "owl"])));
  },
  addTrace(random, trees) {
    const { sisters, at } = somewhere(random, trees);
    sisters.splice(at + random(2), 0, phrase("NP", leaf("-NONE-", pick(random, ["*T*-1", "*PRO*", "0"]))));
  },
  addPhrase(random, trees) {
    const { sisters, at } = somewhere(random, trees);
    sisters.splice(at + random(2), 0, phrase("ADVP-TMP", leaf("RB", "late"), leaf("RB", "today")));
  },
  remove(random, trees) {
    const { sisters, at } = somewhere(random, trees);
    if (sisters.length > 1) sisters.splice(at, 1);
  },
  changeWord(random, trees) {
    const words = wordsOf(pick(random, trees));
    if (words.length > 0) pick(random, words).word += "x";
  },
  relabel(random, trees) {
    const { node } = somewhere(random, trees);
    if (node.word === undefined) node.label = pick(random, ["NP", "ADJP", "PP-TMP", "NP-1"]);
  },
  wrap(random, trees) {
    const { sisters, at } = somewhere(random, trees);
    sisters.splice(at, 0, phrase(pick(random, ["NP", "NML", "VP"]), ...sisters.splice(at, 1 + random(2))));
  },
  unwrap(random, trees) {
    const { sisters, at, node } = somewhere(random, trees);
    if (node.word === undefined) sisters.splice(at, 1, ...node.children);
  },
  moveIn(random, trees) {
    const { sisters, at } = somewhere(random, trees);
    if (sisters[at - 1]?.children.length) sisters[at - 1].children.push(...sisters.splice(at, 1));
  },
  moveOut(random, trees) {
    const { sisters, at, node } = somewhere(random, trees);
    if (node.children.length > 1) sisters.splice(at + 1, 0, ...node.children.splice(-1));
  },
  addSentence(random, trees) {
    trees.splice(random(trees.length + 1), 0, sentence(random));
  },
  duplicateSentence(random, trees) {
    trees.splice(random(trees.length + 1), 0, copy(pick(random, trees)));
  },
  removeSentence(random, trees) {
    if (trees.length > 1) trees.splice(random(trees.length), 1);
  },
  moveSentence(random, trees) {
    const moved = trees.splice(random(trees.length), 1);
    trees.splice(random(trees.length + 1), 0, ...moved);
  },
  split(random, trees) {
    const at = random(trees.length);
    const { children } = trees[at].children[0];
    if (children.length > 1)
      trees.splice(at + 1, 0, phrase("", phrase("S", ...children.splice(1 + random(children.length - 1)))));
  },
  join(random, trees) {
    const at = random(trees.length);
    if (at > 0) trees.splice(at - 1, 2, phrase("", phrase("S", trees[at - 1].children[0], trees[at].children[0])));
  },
};
