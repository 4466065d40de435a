import { describe, expect, it } from "vitest";
import { ABSENT, FeatureList, Templates } from "../../../server/src/learn/features";
import { hashText } from "../../../server/src/learn/hash";
import {
  addClassScores,
  learnBinary,
  learnClass,
  learnOption,
  linearScore,
  newTable,
  optionScores,
} from "../../../server/src/learn/maxent";
import { trainPerceptron } from "../../../server/src/learn/perceptron";
import { argmax, sigmoid, softmax } from "../../../server/src/learn/probability";
import { pack, unpack } from "../../../server/src/learn/weights";

function featuresOf(...names) {
  const list = new FeatureList();
  for (const name of names) list.push(hashText(name));
  return list;
}

describe("templates", () => {
  it("give no feature for an absent value, and keep the later templates' numbers", () => {
    const [known, masked] = [7, ABSENT].map((word) => {
      const templates = new Templates();
      templates.pair(templates.atom(word), templates.atom(9));
      return [...templates.list.toArray()];
    });
    expect(known).toHaveLength(3);
    expect(masked).toEqual([known[1]]);
  });
});

describe("maxent", () => {
  it("learns the frequency of yes", () => {
    const weights = newTable(10, 0.1);
    const features = featuresOf("a", "b");
    for (let step = 0; step < 4000; step++) learnBinary(weights, features, step % 4 === 0);
    expect(sigmoid(linearScore(weights, features.toArray()))).toBeCloseTo(0.25, 1);
  });

  it("learns the frequencies of classes, which survive packing", () => {
    const weights = newTable(12, 0.1);
    const features = featuresOf(..."abcde");
    for (let step = 0; step < 4000; step++) learnClass(weights, features, [0, 0, 0], [0, 1, 2, 2][step % 4]);
    const scores = [0, 0, 0];
    addClassScores(pack(weights), features, scores);
    expect([...softmax(scores)]).toEqual([0.25, 0.25, 0.5].map((share) => expect.closeTo(share, 1)));
  });

  it("packs weights to within half a step", () => {
    const values = Float32Array.of(-2, 0, 0.5, 1.234);
    expect([...unpack(pack({ values, scale: 1 }))]).toEqual([...values].map((value) => expect.closeTo(value, 1.8)));
  });
});

describe("choosing among options", () => {
  const options = [
    { features: [1, 2], prior: 0 },
    { features: [1, 3], prior: -1 },
  ];

  it("lets maxent overrule a prior, leaving a shared feature alone", () => {
    const weights = newTable(4, 0.5);
    for (let step = 0; step < 50; step++) learnOption(weights, options, 1);
    expect(argmax(optionScores(weights, options))).toBe(1);
    expect(weights.values[1]).toBe(0);
  });

  it("gives the average of the perceptron's weights", () => {
    // Feature 3 gains 0.3 in each of the first two of four steps: its mean is (0.3 + 3 · 0.6) / 4.
    const weights = trainPerceptron([{ options, gold: 1 }], { bits: 4, epochs: 4, step: 0.3, margin: 0, seed: 1 });
    expect(weights.values[3]).toBeCloseTo(0.525);
  });
});
