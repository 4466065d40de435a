import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { twoDecimals } from "../../../server/src/cli/figures";
import { parseBlock } from "../../../server/src/propbank/block";
import { Agreement, disagreements, takeSide } from "../../../server/src/propbank/diff";
import { Scorer } from "../../../server/src/propbank/score";
import { PairedTest } from "../../../server/src/propbank/significance";
import { annotatedTree, proposition, show } from "../../support/propositions";

const list = (text) => text.split("|").map(proposition);

describe("scoring", () => {
  it.each([
    ["a wrong role", "go.01@0 ARG0:1-2 ARG1:2-3", "go.02@0 ARG0:1-2 ARG2:2-3", [1, 1, 1]],
    ["a missing piece", "go.01@0 ARG1:1-2,3-4", "go.01@0 ARG1:1-2", [0, 1, 1]],
    ["adjacent pieces for a whole", "go.01@0 ARG1:1-3", "go.01@0 ARG1:1-2,2-3", [0, 1, 1]],
    ["a reference as its own label", "go.01@0 R-ARG0:1-2", "go.01@0 ARG0:1-2", [0, 1, 1]],
    ["a piece inside its own base as wrong", "go.01@0 ARG1:1-4,3-4", "go.01@0 ARG1:1-4,3-4", [0, 1, 1]],
    ["nothing for V", "go.01@0 V:0-2", "go.01@0", [0, 0, 0]],
    ["a missed predicate, but no spurious one", "go.01@0 ARG0:1-2", "be.01@1 ARG1:0-1", [0, 0, 1]],
    ["an inner bracket as a piece of the outer", "go.01@0 ARG1:1-4 ARG2:2-3", "go.01@0 ARG1:1-4", [0, 1, 2]],
  ])("counts %s", (_, gold, predicted, [correct, excess, missed]) => {
    expect(new Scorer().add(list(gold), list(predicted))).toEqual({ correct, excess, missed });
  });

  it("reports roles, rolesets, predicates and confusions apart", () => {
    const scorer = new Scorer();
    scorer.add(list("go.01@0 ARG0:1-2 ARG1:2-3"), list("go.02@0 ARG0:1-2 ARG2:2-3|be.01@3 ARG1:0-1 ARG2:4-5"));
    scorer.add(list("go.01@0|be@1"), list("go.01@0|be.01@1"));
    expect(scorer.result()).toMatchObject({
      propositions: 3,
      perfect: 2,
      overall: { f1: 50 },
      roles: { ARG0: { f1: 100 }, ARG1: { missed: 1, excess: 0 }, ARG2: { missed: 0, excess: 1 } },
      unlabelled: { f1: 100 },
      endToEnd: { precision: 25, recall: 50 },
      predicates: { correct: 3, excess: 1 },
      rolesets: { correct: 1, total: 2 },
      confusion: { ARG1: { ARG2: 1 } },
    });
  });

  it("counts only the inner of two brackets on the same words", () => {
    const read = (cell) => parseBlock("props", `- (A1*)\ngo (V*)\n- ${cell}`).propositions;
    expect(new Scorer().add(read("(A2(C-A1*))"), read("(C-A1*)"))).toEqual({ correct: 1, excess: 0, missed: 0 });
    expect(new Scorer().add(read("(C-A1(A2*))"), read("(A2*)"))).toEqual({ correct: 2, excess: 0, missed: 0 });
  });

  it("rounds as printf does", () => {
    expect([3.125, 9.375, 15.625, 1.005, 66.666, 12.25].map(twoDecimals)).toEqual([
      "3.12",
      "9.38",
      "15.62",
      "1.00",
      "66.67",
      "12.25",
    ]);
  });

  it("finds the p that a sign test has when every sentence has one argument", () => {
    const [right, wrong] = [
      { correct: 1, excess: 0, missed: 0 },
      { correct: 0, excess: 1, missed: 1 },
    ];
    const test = new PairedTest();
    expect(test.result().p).toBe(1);
    for (let at = 0; at < 10; at++) test.add(at < 8 ? right : wrong, at < 8 ? wrong : right);
    expect(test.result().difference).toBeCloseTo(60);
    expect(Math.abs(test.result().p - (2 * (1 + 10 + 45)) / 1024)).toBeLessThan(0.01);
  });
});

describe("two annotators", () => {
  it("differ in ways that are told apart", () => {
    const a = list("go.01@0 ARG0:1-2 ARG1:2-4 ARG2:5-6|be.01@7|do@8");
    const b = list("go.02@0 V:0-1,6-7 ARG3:1-2 ARG1:2-3|do.02@8");
    expect(disagreements(a, b).map(({ kind }) => kind)).toEqual([
      "roleset",
      "rel",
      "role",
      "span",
      "argument",
      "predicate",
    ]);
  });

  it("have Cohen's kappa", () => {
    const agreement = new Agreement();
    for (const [a, b, count] of [
      [0, 0, 20],
      [0, 1, 5],
      [1, 0, 10],
      [1, 1, 15],
    ]) {
      for (let at = 0; at < count; at++) agreement.add(list(`go@0 ARG${a}:1-2`), list(`go@0 ARG${b}:1-2`));
    }
    expect(agreement.result()).toMatchObject({ kappa: 0.4, roleKappa: 0.4, arguments: { f1: 70 } });
  });

  it("end with one's annotation when its side is taken everywhere, from either start", () => {
    fc.assert(
      fc.property(
        annotatedTree,
        fc.constantFrom("a", "b"),
        fc.constantFrom("a", "b"),
        ({ first, second }, start, side) => {
          const sides = { a: first, b: second };
          const merged = new Map(sides[start].map((one) => [one.word, one]));
          for (const found of disagreements(first, second))
            merged.set(found.word, takeSide(merged.get(found.word), found, side));
          const result = [...merged.values()].filter(Boolean).sort((x, y) => x.word - y.word);
          expect(result.map(show)).toEqual(sides[side].map(show));
        },
      ),
      { numRuns: 300 },
    );
  });
});
