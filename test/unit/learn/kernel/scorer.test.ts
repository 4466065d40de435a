import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NearestTrees } from "../../../../server/src/learn/kernel/nearest";
import { TreeScorer } from "../../../../server/src/learn/kernel/scorer";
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
