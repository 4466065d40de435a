import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseRecord, resolveRecord } from "../../../server/src/propbank/annotation";
import { lossesOf } from "../../../server/src/propbank/losses";
import { parseJsonLine } from "../../../server/src/propbank/read-jsonl";
import { adaptToScheme, detectScheme } from "../../../server/src/propbank/scheme";
import { printAnnotation } from "../../../server/src/propbank/write";
import { parseTree } from "../../../server/src/treebank/parse";
import { annotatedTree, proposition, show } from "../../support/propositions";

const print = (format, tree, ...propositions) =>
  printAnnotation(format, { file: "x.mrg", number: 4, tree, propositions });

describe("pointers from spans", () => {
  it.each([
    [
      "a passive's trace and a particle",
      "(S (NP-SBJ-1 (NNS Lamps)) (VP (VBD were) (VP (VBN put) (NP (-NONE- *-1)) (PRT (RP out)))))",
      "put_out.10@2 V:2-4 ARG1:0-1",
      "0:1*3:1-ARG1 2:0,4:1-rel",
    ],
    [
      "a relative pronoun",
      "(NP (NP (NNS moths)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP fly)))))",
      "fly.01@2 ARG0:0-1 R-ARG0:1-2",
      "0:1*1:1*2:1-ARG0 0:1*1:1-LINK-SLC 3:0-rel",
    ],
    [
      "a silent pronoun, and an uncontrolled subject",
      "(S (NP-SBJ (PRP We)) (VP (VBP have) (NP (NP (NN hay)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (VB cut) (NP (-NONE- *T*-1))))))))",
      "cut.01@3 ARG0:0-1 ARG1:2-3",
      "0:1*4:1-ARG0 0:1*4:1-LINK-PRO 2:1*3:1*6:1-ARG1 2:1*3:1-LINK-SLC 5:0-rel",
    ],
    [
      "a reduced relative",
      "(NP (NP (NN hay)) (VP (VBN cut) (NP (-NONE- *)) (ADVP-TMP (RB early))))",
      "cut.01@1 ARG1:0-1 ARGM-TMP:2-3",
      "0:1*2:1-ARG1 0:1*2:1-LINK-PSV 1:0-rel 3:1-ARGM-TMP",
    ],
    [
      "a displaced piece",
      "(S (NP-SBJ (NP (NN News)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN of) (NP (NN rain)))))",
      "come.01@1 ARG1:0-1,2-4",
      "0:2;3:1-ARG1 2:0-rel",
    ],
    [
      "a stranded preposition",
      "(SBAR (WHNP-1 (WP what)) (S (NP-SBJ (PRP we)) (VP (VBD hoped) (PP-CLR (IN for) (NP (-NONE- *T*-1))))))",
      "hope.01@2 ARG1:0-1,3-4 ARG0:1-2",
      "0:1*3:1-ARG1 1:1-ARG0 2:0-rel",
    ],
    [
      "words that are no constituent",
      "(S (NP (DT The) (JJ old) (NN ox)) (VP (VBD ate)))",
      "eat.01@3 ARG0:1-3",
      "1:0,2:0-ARG0 3:0-rel",
    ],
  ])("follows PropBank for %s", (_, text, spans, expected) => {
    const tree = parseTree(`( ${text})`);
    const line = print("prop", tree, proposition(spans));
    expect(line.trim().split(" ----- ")[1]).toBe(expected);
    expect(resolveRecord(parseRecord("prop", line), tree).propositions.map(show)).toEqual([show(proposition(spans))]);
  });

  it("keeps an argument's own pointer until its words change", () => {
    const tree = parseTree("( (S (NP (NN Ice)) (VP (VBD fell) (ADVP (RB here)))))");
    const [saved] = resolveRecord(parseRecord("prop", "x 0 1 ann fall.01 ----- 0:0-ARG1 1:0-rel"), tree).propositions;
    expect(print("prop", tree, saved)).toBe("x.mrg 4 1 ann fall fall.01 ----- 0:0-ARG1 1:0-rel\n");
    expect(print("prop", tree, { ...saved, args: [{ ...saved.args[0], spans: [{ start: 2, end: 3 }] }] })).toContain(
      "1:0-rel 2:1-ARG1",
    );
  });
});

it("writes CoNLL without null elements or function tags", () => {
  const tree = parseTree("( (S (NP-SBJ (-NONE- *PRO*)) (VP (VB Smile) (NP-ADV (SYM :\\))))))");
  expect(print("conll", tree, proposition("smile.01@0")).replace(/ +/g, " ")).toBe(
    "x.mrg 4 0 Smile VB (TOP(S(VP* smile smile.01 (V*)\nx.mrg 4 1 :-RRB- SYM (NP*)))) - - *\n\n",
  );
});

it("reads back any jsonl that it writes", () => {
  fc.assert(
    fc.property(annotatedTree, ({ tree, first }) => {
      const line = print("jsonl", tree, ...first);
      const { propositions } = parseJsonLine(line);
      expect(propositions.map(show)).toEqual(first.map(show));
      expect(print("prop", tree, ...propositions)).toBe(print("prop", tree, ...first));
    }),
  );
});

it.each([
  [["go.01@0 ARG0:1-2 ARG1:2-3,4-5"], []],
  [["go.01@0 ARG0:1-3 ARG1:2-4"], ["arguments that cross"]],
  [["go.01@0 ARG1:1-2,4-5 ARG1:2-3"], ["interleaved pieces of one role"]],
  [["go.01@0", "go.02@0"], ["two propositions on one word"]],
])("says what columns cannot hold of %j", (texts, expected) => {
  expect(lossesOf("props", texts.map(proposition))).toEqual(expected);
});

describe("a corpus's scheme", () => {
  const tree = parseTree("(TOP (S (NP (NN Work)) (VP (VBZ goes) (PP (IN On) (NP (NN time))) (ADJP (JJ slow)))))");
  const corpus = (text, count) => Array(count).fill({ tree, propositions: [proposition(text)] });

  it("has only verbs once enough predicates are verbs", () => {
    expect(detectScheme(corpus("go.01@1", 3)).predicates).toBeUndefined();
    expect(detectScheme([...corpus("go.01@1", 200), ...corpus("work.01@0", 1)]).predicates).toEqual(["verb"]);
    expect(detectScheme([...corpus("go.01@1", 200), ...corpus("work.01@0", 40)]).predicates).toEqual(["verb", "noun"]);
  });

  it("gives suggestions PropBank I's labels and prepositions", () => {
    const line = "x 0 1 gold go.01 vn-3a 1:0-rel 2:1-ARG2-on";
    const scheme = detectScheme([{ tree, propositions: resolveRecord(parseRecord("prop", line), tree).propositions }]);
    const adapted = adaptToScheme(tree, proposition("go.01@1 ARG1:0-1 ARG4:2-4 ARGM-PRP:4-5"), scheme);
    expect(print("prop", tree, adapted)).toContain("0:1-ARG1 1:0-rel 2:1-ARG4-on 4:1-ARGM-PNC");
    expect(detectScheme(corpus("go.01@1 ARGM-PRP:4-5", 1)).labels).toBe("unified");
  });
});
