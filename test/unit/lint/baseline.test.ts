import fc from "fast-check";
import { expect, test } from "vitest";
import { Baseline, formatBaseline } from "../../../server/src/lint/baseline";

const fault = fc.record({
  file: fc.constantFrom("a.prop", "b/é.props", "7"),
  code: fc.constantFrom("light-verb" as const, "tree-syntax" as const),
  fingerprint: fc.constantFrom("1f", "2e", "3d"),
});

test("excuses each fault that it was written from, once", () => {
  fc.assert(
    fc.property(fc.array(fault), fault, (known, extra) => {
      const baseline = new Baseline(formatBaseline(known), "b.json");
      expect(known.toReversed().every((one) => baseline.excuses(one))).toBe(true);
      expect(baseline.excuses(extra)).toBe(false);
    }),
  );
});

test("does not depend on the order of the faults", () => {
  fc.assert(fc.property(fc.array(fault), (known) => formatBaseline(known) === formatBaseline(known.toReversed())));
});

test.each(["", "[]", "{", '{"version":2,"files":{}}'])("refuses %j", (text) => {
  expect(() => new Baseline(text, "b.json")).toThrow("b.json is not a baseline");
});
