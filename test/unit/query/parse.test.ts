// Bad patterns, and where their errors point.
import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_NESTING, MAX_PATTERN_LENGTH, MAX_PATTERN_NODES, PatternError } from "../../../server/src/query/pattern";
import { Query } from "../../../server/src/query/query";
import { parseTree } from "../../../server/src/treebank/parse";

function errorOf(pattern: string) {
  try {
    new Query(pattern).count(parseTree("( (S (NP (DT a) (NN a)) (VP (VB b))))"));
    return undefined;
  } catch (error) {
    if (error instanceof PatternError) return error;
    throw error;
  }
}

test.each([
  ["«»", "Expected a node"],
  ["NP <«»", "but the pattern ends"],
  ["NP «VP»", "Expected a relation"],
  ["NP < «(»DT", "lacks its closing"],
  ["NP < DT«)»", "closes nothing"],
  ["NP [< DT«)»", 'Expected "]"'],
  ["NP < «/»^D", "lacks its closing"],
  ["NP < «,»", "Expected a node"],
  ["CD $ «12»", "regular expression"],
  ["NP <«0» DT", "count from 1"],
  ["NP <+ «VP» DT", "chain's description"],
  ["NP < =«x»", "No node before"],
  ["NP=x < DT=«x»", "already names"],
  ["NP !< (DT < a=«x»)", "cannot be named"],
  ["NP «!»?< DT", "negated and optional"],
  ["/(a)/#«2»%x", "no group 2"],
  ["NP <... { «DT;» NN }", "Put a space"],
  ["NP «%rol»(A0)", "%roleset"],
  ["NP %role(A0 «give»)", 'Expected ")"'],
  ["NP < /«*»T/", "nothing to repeat"],
  ["NP < /a«[»b/", "lacks its closing"],
  ["NP < /a«(»b/", "lacks its closing"],
  ["NP < /[«z-a»]/", "not a range"],
  ["NP < /«\\p{Nope}»/", "not supported"],
])("%s", (marked, message) => {
  const error = errorOf(marked.replace(/[«»]/g, ""));
  expect(error?.message).toContain(message);
  expect(error?.range).toEqual({ start: marked.indexOf("«"), end: marked.indexOf("»") - 1 });
});

test.each(["/^.$/", "NP !!< DT", "NP ![!< DT]", "NP=a < !~a"])("%s gets a warning", (pattern) => {
  expect(new Query(pattern).warnings).toHaveLength(1);
});

test("patterns run up to each limit and are refused past it", () => {
  const cases: [(size: number) => string, number][] = [
    [(size) => `${"(".repeat(size)}NP${")".repeat(size)}`, MAX_NESTING],
    [(size) => `__ ${"== (__ ".repeat(size)}${")".repeat(size)}`, MAX_NESTING],
    [(size) => `NP ${"!".repeat(size)}< DT`, MAX_NESTING],
    [(size) => `/${"(".repeat(size)}a${")".repeat(size)}/`, MAX_NESTING],
    [(size) => `__${" == /(.)/#1%v".repeat(size / 2 - 1)} == __${size % 2 ? " == __" : ""}`, MAX_PATTERN_NODES],
    [(size) => "ab|".repeat(size).slice(0, size), MAX_PATTERN_LENGTH],
  ];
  for (const [pattern, limit] of cases) {
    expect(errorOf(pattern(limit))).toBeUndefined();
    expect(errorOf(pattern(limit + 1))?.message).toContain(`at most ${limit}`);
  }
});

test("any text either runs or gets an error with a place in it", () => {
  const pieces = "NP __ a < << $+ <+ <... - 1 0 ( ) [ ] { } ; | & ! ? @ =x ~x #1%v / /(.)/ \\ * %role %arg , : _".split(
    " ",
  );
  const regexPieces = "a \\ ( ) (? (?i) (?x) [ ] ^ - && { } 1 , * + ? | \\Q \\E \\p L < > = # \\u é 😀".split(" ");
  const joined = (from: string[]) =>
    fc.array(fc.constantFrom(...from, " "), { maxLength: 9 }).map((all) => all.join(""));
  const patterns = fc.oneof(
    fc.string({ unit: "binary" }),
    joined(pieces).map((rest) => `NP=x ${rest}`),
    joined(regexPieces).map((source) => `/${source}/`),
  );
  fc.assert(
    fc.property(patterns, (pattern) => {
      const { start, end } = errorOf(pattern)?.range ?? { start: 0, end: 0 };
      expect(0 <= start && start <= end && end <= pattern.length).toBe(true);
    }),
    { numRuns: 3000 },
  );
});
