import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lintSentence } from "../../../server/src/lint/sentence";
import { parseTree } from "../../../server/src/treebank/parse";
import { read } from "./support";

const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS voles)) (PP (IN at) (NP (NN dusk))))) )";
const RELATIVE =
  "( (NP (NP (NNS owls)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP hunt) (NP (NNS voles)))))) )";

const line = (rest: string, terminal = 1) => `o.mrg 0 ${terminal} gold hunt ${rest.replace(" ", " ----- ")}\n`;

/** Each finding as its code and the text at its place. */
function check(tree: string | undefined, format: "prop" | "props", text: string): string[] {
  const { annotated, sentence } = read(tree, format, text);
  expect(annotated.problems).toEqual([]);
  return lintSentence(sentence).map(({ code, place }) => {
    const range = place && annotated.rangeOf(place);
    return `${code} ${text.slice(range?.start, range?.end)}`;
  });
}

function fixes(tree: string, format: "prop" | "props", text: string): string[][] {
  const { sentence, apply } = read(tree, format, text);
  return (lintSentence(sentence)[0].fixes ?? []).map((fix) => [fix.basis, apply(fix)]);
}

describe("pointer lines", () => {
  test.each([
    ["hunt.01 0:1-ARG0 1:0-rel 2:1-ARG0", "duplicate-role 2:1-ARG0"],
    ["hunt.07 0:1-ARG0 1:0-rel 2:1-ARG4", "unknown-roleset hunt.07"],
    ["hunt.01 0:1-ARG0 1:0-rel 2:1-ARG2", "unknown-role 2:1-ARG2"],
    ["hunt.01 1:0-rel 3:1-ARG2-at", "unknown-role 3:1-ARG2-at"],
    ["hunt 1:0-rel 2:1-ARG3", "unknown-role 2:1-ARG3"],
    ["hunt.01 0:1-ARG0 1:0-rel 2:1*4:1-LINK-PRO", "unanchored-link 2:1*4:1-LINK-PRO"],
    ["hunt.01 1:0-rel 3:1-ARGM-TPM", "unknown-label 3:1-ARGM-TPM"],
    ["hunt.LV 0:1-ARG0 1:0-rel", "light-verb hunt.LV"],
    ["hunt.01 1:0-rel 2:0-ARGM-PRR", "light-verb 2:0-ARGM-PRR"],
  ])("%s is faulty, with its tree and without", (rest, finding) => {
    expect(check(OWLS, "prop", line(rest))).toEqual([finding]);
    expect(check(undefined, "prop", line(rest))).toEqual([finding]);
  });

  test.each([
    ["hunt.01 1:0-rel 3:1-ARGM-TMP 4:1-ARG1", "4:1-ARG1"],
    ["hunt.01 1:0-rel 1:1-ARG1 2:1-ARG0 3:1-ARGM-TMP", "1:1-ARG1"],
  ])("%s overlaps once", (rest, place) => {
    expect(check(OWLS, "prop", line(rest))).toEqual([`overlapping-arguments ${place}`]);
  });

  test.each([
    ["no ARG0", "hunt.01 1:0-rel 2:1-ARG1"],
    ["no arguments", "hunt.01 1:0-rel"],
    ["an adjunct twice", "hunt.01 1:0-rel 2:1-ARGM-TMP 3:1-ARGM-TMP"],
    ["pieces", "hunt.01 1:0-rel 0:1,2:1-ARG0"],
    ["a duplicate by design", "hunt.DP 0:1-ARG0 1:0-rel 2:1-ARG0"],
    ["possessor and possessee", "hunt.01 0:1-ARG0-PSR 1:0-rel 2:1-ARG0-PSE"],
    ["conjuncts", "hunt.01 0:1-ARG0-CRD 1:0-rel 2:1-ARG0-CRD"],
    ["two prepositions", "hunt.02 1:0-rel 2:1-ARG2-from 3:1-ARG2-at"],
    ["PropBank I's adjuncts", "hunt.01 0:1-ARGM 1:0-rel 2:1-ARGM-PNC 3:1-ARGM-at"],
    ["another language's adjunct", "捕.01 1:0-rel 2:1-ARGM-ASP"],
    ["ARGA", "hunt.01 0:1-ARGA 1:0-rel"],
    ["direct speech around the predicate", "hunt.01 0:1-ARG0 1:0-rel 0:2-ARG1-DSP"],
    ["an *ICH* piece inside another argument", "hunt.01 0:1;4:1-ARG0 1:0-rel 3:1-ARGM-TMP"],
    ["a role of another sense, under a bare lemma", "hunt 1:0-rel 2:1-ARG2"],
    ["a bare lemma without frames", "stalk 1:0-rel 2:1-ARG5"],
    ["a light verb", "hunt.LV 1:0-rel 2:0-ARGM-PRR"],
    ["a roleset whose file is ill-formed", "blur.01 0:1-ARG0 1:0-rel"],
    ["a roleset in another script", "捕.01 0:1-ARG0 1:0-rel"],
    ...["ER", "IE", "YY", "XX"].map((sense) => [sense, `hunt.${sense} 1:0-rel 2:1-ARG4`]),
  ])("%s is sound", (_, rest) => {
    expect(check(OWLS, "prop", line(rest))).toEqual([]);
  });

  test.each(["hunt.01 0:1*1:1*2:1-ARG0 0:1*1:1-LINK-SLC 3:0-rel", "hunt.01 2:1-ARG0 3:0-rel"])(
    "%s is sound",
    (rest) => {
      expect(check(RELATIVE, "prop", line(rest, 3))).toEqual([]);
    },
  );

  test("a wrong role is reported once, not again for its relative pronoun", () => {
    const text = line("hunt.01 0:1*1:1*2:1-ARG3 0:1*1:1-LINK-SLC 3:0-rel", 3);
    expect(check(RELATIVE, "prop", text)).toEqual(["unknown-role 0:1*1:1*2:1-ARG3"]);
  });

  test("a predicate may be annotated twice only as .DP", () => {
    const first = line("hunt.01 1:0-rel");
    expect(check(OWLS, "prop", first + line("hunt.02 1:0-rel"))).toEqual(["duplicate-predicate hunt.02"]);
    expect(check(OWLS, "prop", first + line("hunt.DP 1:0-rel"))).toEqual([]);
    expect(check(OWLS, "prop", line("hunt.DP 1:0-rel") + first)).toEqual([]);
  });

  test("messages name the frames", () => {
    const messages = ["hunt.07 1:0-rel", "hunt.01 1:0-rel 2:1-ARG2"].map(
      (rest) => lintSentence(read(OWLS, "prop", line(rest)).sentence)[0].message,
    );
    expect(messages).toEqual([
      "hunt.07 is not a roleset in Test frames.",
      "hunt.01 has no ARG2 in Test frames: it has ARG0, ARG1.",
    ]);
  });
});

describe("columns", () => {
  const block = (...cells: string[]) => cells.map((cell, row) => `${row === 1 ? "hunt.01" : "-"} ${cell}\n`).join("");

  test.each([
    [["(R-A0*)", "(V*)", "*"], ["orphan-reference (R-A0*)"]],
    [["(R-A0*)", "(V*)", "(A0*)"], []],
    [["(A0*)", "(V*)", "(C-A1*)"], ["orphan-continuation (C-A1*)"]],
    [["(C-A1*)", "(V*)", "(A1*)"], ["orphan-continuation (C-A1*)"]],
    [["(A1*)", "(V*)", "(C-A1*)"], []],
    [["(C-V*)", "(V*)", "(C-V*)"], []],
    [["(A1*)", "(V*)", "(A1*)"], ["duplicate-role (A1*)"]],
    [["(A0*", "(V*)", "*)"], ["overlapping-arguments (A0*"]],
    [["(A0*)", "(V*)", "(C-A0(AM-LOC*))"], []],
  ])("%j gives %j", (cells, findings) => {
    expect(check(undefined, "props", block(...cells))).toEqual(findings);
  });

  test("an orphan loses its C-, or becomes the first piece", () => {
    expect(fixes(OWLS, "props", block("*", "(V*)", "(C-A1*)", "*", "*"))).toEqual([
      ["certain", block("*", "(V*)", "(A1*)", "*", "*")],
    ]);
    expect(fixes(OWLS, "props", block("(C-A1*)", "(V*)", "(A1*)", "*", "*"))).toEqual([
      ["choice", block("(A1*)", "(V*)", "(C-A1*)", "*", "*")],
    ]);
  });

  test("a block that cannot be read gives no further findings", () => {
    const { annotated, sentence } = read(undefined, "props", block("(A0", "(V*)", "(R-A0*)"));
    expect(annotated.problems.map(({ code }) => code)).toEqual(["annotation-syntax"]);
    expect(lintSentence(sentence)).toEqual([]);
  });
});

describe("fixes of pointer lines", () => {
  test.each([
    ["hunt.01 0:1-ARG0 1:0-rel 0:1-ARG0", [["certain", "hunt.01 0:1-ARG0 1:0-rel"]]],
    [
      "hunt.01 0:1-ARG0 1:0-rel 2:1-ARG0",
      [
        ["choice", "hunt.01 0:1,2:1-ARG0 1:0-rel"],
        ["choice", "hunt.01 0:1-ARG0 1:0-rel"],
      ],
    ],
    [
      "hunt.07 1:0-rel",
      [
        ["choice", "hunt.01 1:0-rel"],
        ["choice", "hunt.02 1:0-rel"],
      ],
    ],
    ["hunt.01 1:0-rel 2:0-ARGM-PRR", [["choice", "hunt.LV 1:0-rel 2:0-ARGM-PRR"]]],
    ["hunt.01 0:1-ARGO 1:0-rel", [["choice", "hunt.01 0:1-ARG0 1:0-rel"]]],
    ["hunt.01 1:0-rel 3:1-ARGM-TPM", [["choice", "hunt.01 1:0-rel 3:1-ARGM-TMP"]]],
    ["hunt.01 1:0-rel 2:1*4:1-LINK-PRO", [["choice", "hunt.01 1:0-rel"]]],
  ])("%s", (rest, expected) => {
    expect(fixes(OWLS, "prop", line(rest))).toEqual(expected.map(([basis, after]) => [basis, line(after)]));
  });

  test("only an exact copy of a line is certain to go", () => {
    const first = line("hunt.01 0:1-ARG0 1:0-rel");
    expect(fixes(OWLS, "prop", first + line("hunt.01 1:0-rel 0:1-ARG0"))).toEqual([["certain", first]]);
    expect(fixes(OWLS, "prop", first + line("hunt.01 1:0-rel"))).toEqual([["choice", first]]);
    expect(fixes(OWLS, "prop", first + first.replace("gold", "kim"))).toEqual([["choice", first]]);
  });

  test("a certain fix loses no label and adds no fault", () => {
    const item = fc.tuple(fc.constantFrom("0:1", "2:1", "3:1", "4:1"), fc.constantFrom("ARG0", "ARG1", "ARGM-TMP"));
    const items = fc.array(
      item.map((parts) => parts.join("-")),
      { maxLength: 4 },
    );
    const lines = fc.array(
      items.map((own) => line(["hunt.01 1:0-rel", ...own].join(" "))),
      { minLength: 1, maxLength: 3 },
    );
    fc.assert(
      fc.property(lines, (own) => {
        const text = own.join("");
        const { sentence, apply } = read(OWLS, "prop", text);
        const findings = lintSentence(sentence);
        for (const fix of findings.flatMap(({ fixes = [] }) => fixes.filter(({ basis }) => basis === "certain"))) {
          expect(new Set(apply(fix).split(/\s/))).toEqual(new Set(text.split(/\s/)));
          expect(check(OWLS, "prop", apply(fix)).length).toBeLessThan(findings.length);
        }
      }),
      { numRuns: 300 },
    );
  });
});

describe("traces", () => {
  const words = (text: string) =>
    lintSentence({ tree: parseTree(text), propositions: [] }).map(({ node }) => node?.word);

  test.each([
    ["(S (NP-SBJ (NNS Voles)) (VP (VBN hunted) (NP (-NONE- *-1))))", ["*-1"]],
    ["(S (NP-SBJ-1 (NNS Voles)) (VP (VBN hunted) (NP (-NONE- *-1))))", []],
    ["(S (NP-SBJ (-NONE- *PRO*)) (VP (VB hunt) (NP (CD 9-1))))", []],
    ["(S (NP (NNS Voles)) (VP (VBN hunted) (NP (-NONE- *-1))))", []],
    ["(S (NP-SBJ (NNS Voles)) (VP (VBN hunted) (NP (-NONE- *-1)))", []],
  ])("%s", (text, expected) => expect(words(text)).toEqual(expected));
});

test("severities can be changed, and rules turned off", () => {
  const { sentence } = read(OWLS, "prop", line("hunt.07 0:1-ARG0 1:0-rel 2:1-ARG0"));
  const findings = lintSentence(sentence, { "unknown-roleset": "off", "duplicate-role": "error" });
  expect(findings.map(({ code, severity }) => [code, severity])).toEqual([["duplicate-role", "error"]]);
});
