import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { hashText } from "../../../server/src/learn/hash";
import { Svm, type SvmOptions } from "../../../server/src/learn/svm";
import { type SvmProgress, trainSvm } from "../../../server/src/learn/svm-solver";
import { encode, kernel, randomTree, VARIANTS } from "./kernel/reference";

const CLASSES = [0, 1, 2, 3];
const EXACTLY = { tolerance: 1e-4, maxEpochs: 2000 };

const examples = fc
  .sample(
    fc.record({
      nodes: fc.tuple(randomTree(1), randomTree(0)),
      names: fc.uniqueArray(fc.constantFrom(..."abcdefghij"), { minLength: 1, maxLength: 5 }),
      classes: fc.shuffledSubarray(CLASSES, { minLength: 1 }),
      priors: fc.tuple(...CLASSES.map(() => fc.integer({ min: -30, max: 0 }))),
    }),
    { numRuns: 50, unbiased: true },
  )
  .map(({ nodes, names, classes, priors }) => ({
    nodes,
    names,
    trees: nodes.map(encode),
    features: Int32Array.from(names, hashText),
    classes,
    label: classes[names.length % classes.length],
    startingScores: classes.map((label) => priors[label] / 10),
  }));

function gram({ kernel: options, linearShare, treeWeights = [1], bias = 0 }: SvmOptions) {
  return examples.map((a) =>
    examples.map((b) => {
      const common = a.names.filter((name) => b.names.includes(name)).length;
      const trees = treeWeights.reduce((sum, w, at) => sum + w * kernel(a.nodes[at], b.nodes[at], options), 0);
      return (linearShare * common) / Math.sqrt(a.names.length * b.names.length) + (1 - linearShare) * trees + bias;
    }),
  );
}

const composite = { classCount: 4, kernel: VARIANTS.context, linearShare: 0.6, treeWeights: [0.7, 0.3], bias: 0.5 };

test.each([
  ["multi-class", composite],
  ["multi-class", { classCount: 4, kernel: VARIANTS.both, linearShare: 0 }],
  ["multi-class", { classCount: 4, kernel: VARIANTS.standard, linearShare: 1 }],
  ["one-vs-rest", composite],
] as const)("%s training closes the duality gap (%#)", (mode, options) => {
  const [cost, margin] = [2.4, 0.8];
  const { svm, weights, converged, supportVectors } = trainSvm(examples, options, { mode, cost, margin, ...EXACTLY });
  const matrix = gram(options);
  let [norm, loss, gain] = [0, 0, 0];
  for (const [i, example] of examples.entries()) {
    const { classes, label, startingScores } = example;
    const scores = classes.map((c) =>
      examples.reduce((sum, other, j) => sum + matrix[i][j] * (weights[j][other.classes.indexOf(c)] ?? 0), 0),
    );
    expect([...svm.score(example, classes)]).toEqual(scores.map((score) => expect.closeTo(score, 4)));
    const totals = scores.map((score, at) => score + startingScores[at]);
    const gold = classes.indexOf(label);
    for (const [at, weight] of weights[i].entries()) {
      const sign = at === gold ? 1 : -1;
      expect(sign * weight).toBeGreaterThanOrEqual(0);
      expect(sign * weight).toBeLessThanOrEqual(cost + 1e-9);
      norm += weight * scores[at];
      gain += (mode === "one-vs-rest" || at === gold ? margin * sign * weight : 0) - weight * startingScores[at];
      if (mode === "one-vs-rest") loss += Math.max(0, margin - sign * totals[at]);
    }
    if (mode === "one-vs-rest") continue;
    expect(weights[i].reduce((a, b) => a + b)).toBeCloseTo(0, 9);
    loss += Math.max(...totals.map((total, at) => total + (at === gold ? 0 : margin))) - totals[gold];
  }
  expect(converged).toBe(true);
  expect(supportVectors).toBe(weights.filter((row) => row.some((weight) => weight !== 0)).length);
  expect(norm / 2 + cost * loss).toBeCloseTo(gain - norm / 2, 2);
});

test.skipIf(!which.sync("svm-train", { nothrow: true }))("a binary machine scores as LIBSVM's does", () => {
  const options = { ...composite, classCount: 1 };
  const signs = examples.map(({ names }) => (names.length % 2 === 0 ? 1 : -1));
  const binary = examples.map(({ trees, features }, i) => ({ trees, features, classes: [0], label: signs[i] - 1 }));
  const { svm } = trainSvm(binary, options, { mode: "one-vs-rest", cost: 2.4, ...EXACTLY });

  // LIBSVM always fits an offset. With each example's mirror image added, at half the cost, the best offset is 0.
  const matrix = gram(options);
  const mirrored = [1, -1].flatMap((side) => examples.map((_, i) => ({ i, side })));
  const lines = mirrored.map((a, row) => {
    const values = mirrored.map((b, column) => `${column + 1}:${a.side * b.side * matrix[a.i][b.i]}`);
    return `${a.side * signs[a.i]} 0:${row + 1} ${values.join(" ")}\n`;
  });
  const folder = mkdtempSync(path.join(tmpdir(), "rolecall-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, "gram"), lines.join(""));
  execFileSync("svm-train", ["-q", "-t", "4", "-c", "1.2", "-e", "1e-6", "gram", "model"], { cwd: folder });
  const vectors = [...readFileSync(path.join(folder, "model"), "utf8").matchAll(/^(\S+) 0:(\d+)/gm)];

  for (const [i, example] of binary.entries()) {
    const theirs = vectors.reduce((sum, [, weight, row]) => {
      const vector = mirrored[Number(row) - 1];
      return sum + Number(weight) * vector.side * matrix[i][vector.i];
    }, 0);
    expect(svm.score(example, [0])[0]).toBeCloseTo(theirs, 3);
  }
});

test("learns nothing where the starting scores already win by the margin", () => {
  const sure = examples.map((e) => ({ ...e, startingScores: e.classes.map((c) => (c === e.label ? 0 : -1.5)) }));
  const { svm, supportVectors } = trainSvm(sure, composite, { mode: "multi-class", cost: 1 });
  expect(supportVectors).toBe(0);
  expect([...svm.score(sure[0], CLASSES)]).toEqual([0, 0, 0, 0]);
});

test("trains the same machine each time, reports progress, and loads what it saved", () => {
  const options = { ...composite, kernel: VARIANTS.everything, featureBits: 8 };
  const reports: SvmProgress[] = [];
  const solver = { mode: "multi-class", cost: 1, onProgress: (report: SvmProgress) => reports.push(report) } as const;
  const { svm } = trainSvm(examples, options, solver);
  expect(reports[0]).toEqual({ pass: 1, done: 0, total: examples.length, supportVectors: 0 });
  expect(trainSvm(examples, options, solver).svm.save()).toEqual(svm.save());
  const loaded = new Svm(options, svm.save());
  expect(examples.map((e) => loaded.score(e, CLASSES))).toEqual(examples.map((e) => svm.score(e, CLASSES)));
  expect(() => new Svm(options, svm.save().slice(0, -1))).toThrow("too few arrays");
  expect(() => loaded.add(examples[0], [0], [1])).toThrow("cannot grow");
});

test("refuses a multi-class example whose label is not allowed", () => {
  const wrong = [{ ...examples[0], classes: [0, 1], label: 2 }];
  expect(() => trainSvm(wrong, composite, { mode: "multi-class", cost: 1 })).toThrow("not among its classes");
});
