// The tree kernel as its equations state it, and random trees on which to compare the index with it.
import fc from "fast-check";
import { hashText } from "../../../../server/src/learn/hash";
import { type KernelOptions, KernelTreeBuilder } from "../../../../server/src/learn/kernel/tree";

/** A label's class is its first letter, and so is a word's, unless that is "x". "" is masked, and "a?" too. */
export interface Node {
  label: string;
  word?: string;
  head: number;
  children: Node[];
}

const wordOf = ({ word = "" }: Node) => (word === "" || word.endsWith("?") ? 0 : hashText(word));
const wordClassOf = ({ word = "" }: Node) => (word === "" || word[0] === "x" ? 0 : hashText(`class ${word[0]}`));

export function encode(root: Node) {
  const builder = new KernelTreeBuilder();
  const visit = (node: Node) => {
    node.children.forEach(visit);
    const labels = [hashText(node.label), hashText(node.label[0])] as const;
    if (node.children.length === 0) builder.terminal(...labels, wordOf(node), wordClassOf(node));
    else builder.constituent(...labels, node.children.length, node.head);
  };
  visit(root);
  return builder.finish();
}

interface Alignment {
  factor: number;
  gaps: number;
  pairs: [Node, Node][];
}

function labelFactor(a: Node, b: Node, { approximate }: KernelOptions) {
  if (a.label === b.label) return 1;
  return approximate && a.label[0] === b.label[0] ? approximate.substitution : 0;
}

/** Tries every alignment. The first of the best wins: pairing, then skipping the lesser label. */
function align(as: Node[], bs: Node[], options: KernelOptions): Alignment {
  const gap = options.approximate?.gap ?? 0;
  const gaps = as.length + bs.length;
  if (as.length === 0 || bs.length === 0) return { factor: gap ** gaps, gaps, pairs: [] };
  const rest = align(as.slice(1), bs.slice(1), options);
  const skips = [align(as.slice(1), bs, options), align(as, bs.slice(1), options)];
  if (hashText(as[0].label) > hashText(bs[0].label)) skips.reverse();
  const choices: Alignment[] = [
    { ...rest, factor: rest.factor * labelFactor(as[0], bs[0], options), pairs: [[as[0], bs[0]], ...rest.pairs] },
    ...skips.map((skip) => ({ ...skip, factor: skip.factor * gap, gaps: skip.gaps + 1 })),
  ];
  return choices.reduce((best, choice) => (choice.factor > best.factor * (1 + 1e-9) ? choice : best));
}

function delta(a: Node, b: Node, options: KernelOptions): number {
  const factor = options.decay * labelFactor(a, b, options);
  if (factor === 0 || (a.children.length === 0) !== (b.children.length === 0)) return 0;
  if (a.children.length === 0) {
    if (wordOf(a) !== 0 && wordOf(a) === wordOf(b)) return factor;
    return wordClassOf(a) !== 0 && wordClassOf(a) === wordClassOf(b) ? factor * (options.similarWords ?? 0) : 0;
  }
  const [i, j] = options.approximate ? [a.head, b.head] : [0, 0];
  const left = align(a.children.slice(0, i).reverse(), b.children.slice(0, j).reverse(), options);
  const right = align(a.children.slice(i + 1), b.children.slice(j + 1), options);
  if (left.gaps + right.gaps > (options.approximate?.maxGaps ?? Infinity)) return 0;
  return [[a.children[i], b.children[j]], ...left.pairs, ...right.pairs].reduce(
    (product, [x, y]) => product * (1 + delta(x, y, options)),
    factor * labelFactor(a.children[i], b.children[j], options) * left.factor * right.factor,
  );
}

/** Each node, followed by its ancestors. */
function paths(node: Node, above: Node[] = []): Node[][] {
  return [[node, ...above], ...node.children.flatMap((child) => paths(child, [node, ...above]))];
}

export function rawKernel(a: Node, b: Node, options: KernelOptions) {
  let sum = 0;
  for (const p of paths(a)) {
    for (const q of paths(b)) {
      for (const [level, weight] of (options.context ?? [1]).entries()) {
        if (level > 0 && (!p[level] || p[level].label !== q[level]?.label)) break;
        sum += weight * delta(p[0], q[0], options);
      }
    }
  }
  return sum;
}

export function kernel(a: Node, b: Node, options: KernelOptions) {
  const common = rawKernel(a, b, options);
  return common && common / Math.sqrt(rawKernel(a, a, options) * rawKernel(b, b, options));
}

const terminal: fc.Arbitrary<Node> = fc.record({
  label: fc.constantFrom("NN", "NNS", "DT", "VB"),
  word: fc.constantFrom("", "a1", "a2", "a?", "b1", "x1", "x2"),
  head: fc.constant(0),
  children: fc.constant([]),
});

export function randomTree(depth = 2): fc.Arbitrary<Node> {
  if (depth < 0) return terminal;
  const child = fc.oneof({ weight: 2, arbitrary: terminal }, { weight: 1, arbitrary: randomTree(depth - 1) });
  const children = fc.oneof(
    { weight: 3, arbitrary: fc.array(child, { minLength: 1, maxLength: 2 }) },
    { weight: 1, arbitrary: fc.array(child, { minLength: 3, maxLength: 5 }) },
  );
  return fc
    .tuple(fc.constantFrom("NP", "NX", "VP"), children, fc.nat(4))
    .map(([label, children, head]) => ({ label, children, head: head % children.length }));
}

const context = [0.7, 0.2, 0.1] as const;
const approximate = { gap: 0.6, substitution: 0.5 };

export const VARIANTS: Record<string, KernelOptions> = {
  standard: { decay: 0.4 },
  context: { decay: 0.4, context },
  approximate: { decay: 0.4, approximate },
  both: { decay: 0.4, context, approximate },
  "dear substitutions": { decay: 1, approximate: { gap: 0.8, substitution: 0.3 } },
  "no gaps": { decay: 0.4, approximate: { ...approximate, maxGaps: 0 } },
  "similar words": { decay: 0.4, similarWords: 0.3 },
  everything: { decay: 0.7, context, approximate: { ...approximate, maxGaps: 1 }, similarWords: 0.3 },
};
