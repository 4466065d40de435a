import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NearestTrees } from "../../../../server/src/learn/kernel/nearest";
import { TreeScorer } from "../../../../server/src/learn/kernel/scorer";
import { type KernelOptions, MAX_KERNEL_NODES } from "../../../../server/src/learn/kernel/tree";
import { encode, kernel, type Node, randomTree, VARIANTS } from "./reference";

const CLASSES = [0, 1, 2];
const weighted = fc.record({
  tree: randomTree(),
  weights: fc.tuple(...CLASSES.map(() => fc.constantFrom(0, 0, 1, -0.5, 2.4))),
});

function score(scorer: TreeScorer, tree: Node, classes = CLASSES) {
  const scores = new Float64Array(classes.length);
  scorer.score(encode(tree), classes, scores);
  return [...scores];
}

describe.each(Object.entries(VARIANTS))("the %s kernel", (_, options) => {
  test("equals the recursive kernel while the forest grows", () => {
    fc.assert(
      fc.property(fc.array(weighted, { minLength: 4, maxLength: 8 }), randomTree(), (stored, query) => {
        const scorer = new TreeScorer(options, CLASSES.length);
        for (const [index, { tree, weights }] of stored.entries()) {
          scorer.add(encode(tree), CLASSES, weights);
          for (const input of [query, tree]) {
            const values = stored.slice(0, index + 1).map((other) => kernel(input, other.tree, options));
            const actual = score(scorer, input, [2, 0]);
            for (const [at, label] of [2, 0].entries()) {
              const expected = values.reduce((sum, value, other) => sum + value * stored[other].weights[label], 0);
              expect(actual[at]).toBeCloseTo(expected, 5);
            }
          }
        }
      }),
      { numRuns: 25 },
    );
  });

  test("gives the very same scores after loading, whatever was asked before", () => {
    const scorer = new TreeScorer(options, CLASSES.length);
    const queries = fc.sample(randomTree(), 100);
    for (const [index, { tree, weights }] of fc.sample(weighted, 100).entries()) {
      scorer.add(encode(tree), CLASSES, weights);
      score(scorer, queries[index]);
    }
    const saved = scorer.save();
    const loaded = new TreeScorer(options, CLASSES.length);
    loaded.load(() => saved.shift() as Int32Array);
    const backwards = queries.toReversed().map((query) => score(loaded, query));
    expect(backwards.reverse()).toEqual(queries.map((query) => score(scorer, query)));
  });

  test("finds the nearest trees", () => {
    const stored = fc.sample(randomTree(), 40);
    stored.push(...stored.slice(0, 5));
    const index = new NearestTrees(options);
    for (const tree of stored) index.add(encode(tree));
    for (const query of fc.sample(randomTree(), { numRuns: 8, seed: 7 })) {
      const values = stored.map((tree, id) => (id % 3 === 1 ? 0 : kernel(query, tree, options)));
      const best = values.filter((value) => value > 0).sort((a, b) => b - a);
      const found = index.nearest(encode(query), 5, (id) => id % 3 !== 1);
      expect(found.map(({ similarity }) => similarity)).toEqual(best.slice(0, 5).map((x) => expect.closeTo(x, 5)));
      for (const { id, similarity } of found) expect(similarity).toBeCloseTo(values[id], 5);
    }
  });
});

const leaf = (label: string, word: string): Node => ({ label, word, head: 0, children: [] });
const phrase = (label: string, head: number, ...children: Node[]): Node => ({ label, head, children });

function similarity(a: Node, b: Node, options: KernelOptions) {
  const scorer = new TreeScorer(options, 1);
  scorer.add(encode(a), [0], [1]);
  return score(scorer, b, [0])[0];
}

describe("values worked out from the equations", () => {
  const car = phrase("NP", 1, leaf("DT", "a"), leaf("NN", "car"));
  const redCar = phrase("NP", 2, leaf("DT", "a"), leaf("JJ", "red"), leaf("NN", "car"));
  // With λ = 1 the kernel counts common fragments: these trees have 2 + 2² and 3 + 2³.
  const norm = Math.sqrt(6 * 11);
  const approximate = { gap: 0.5, substitution: 0.25 };

  test("exact matching finds only the words", () => {
    expect(similarity(car, redCar, { decay: 1 })).toBeCloseTo(2 / norm, 6);
  });

  test("approximate matching skips the adjective for λ1, unless gaps are ruled out", () => {
    expect(similarity(car, redCar, { decay: 1, approximate })).toBeCloseTo((2 + 0.5 * 4) / norm, 6);
    expect(similarity(car, redCar, { decay: 1, approximate: { ...approximate, maxGaps: 0 } })).toBeCloseTo(2 / norm, 6);
  });

  test("a masked word equals no other, but its tag counts in its parent's production", () => {
    const masked = phrase("NP", 1, leaf("DT", ""), leaf("NN", ""));
    expect(similarity(masked, car, { decay: 1 })).toBeCloseTo(1 / Math.sqrt(6), 6);
    expect(similarity(leaf("NN", ""), leaf("NN", ""), { decay: 1 })).toBe(0);
  });
});

test("the largest trees are normalised without overflow", () => {
  const words = Array.from({ length: MAX_KERNEL_NODES - 1 }, (_, at) => leaf("NN", `x${at}`));
  const wide = phrase("NP", 0, ...words);
  const deep = words.reduce((child) => phrase("NP", 0, child), words[0]);
  for (const tree of [wide, deep]) {
    for (const options of [VARIANTS.both, { decay: 1 }]) expect(similarity(tree, tree, options)).toBeCloseTo(1, 5);
  }
  expect(() => encode(phrase("S", 0, wide))).toThrow("at most 200 nodes");
});

test("scores stay the same when many new productions have emptied the caches", () => {
  const scorer = new TreeScorer(VARIANTS.everything, CLASSES.length);
  for (const { tree, weights } of fc.sample(weighted, 50)) scorer.add(encode(tree), CLASSES, weights);
  const queries = fc.sample(randomTree(), 50);
  const before = queries.map((query) => score(scorer, query));
  const words = Array.from({ length: 100 }, (_, at) => leaf(`${at}`, `x${at}`));
  for (let at = 0; at < 6000; at++) score(scorer, phrase(`N${at}`, 0, ...words));
  expect(queries.map((query) => score(scorer, query))).toEqual(before);
});
