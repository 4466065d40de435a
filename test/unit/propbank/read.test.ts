import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseRecord, placeRecords, resolveRecord } from "../../../server/src/propbank/annotation";
import { parseBlock } from "../../../server/src/propbank/block";
import { conllSentence } from "../../../server/src/propbank/conll";
import { addressOf, nodeAtAddress } from "../../../server/src/propbank/pointer";
import { lineKey } from "../../../server/src/propbank/pointer-line";
import { parseJsonLine } from "../../../server/src/propbank/read-jsonl";
import { formatOfName, formatOfText, nextRecord, records, streamRecords } from "../../../server/src/propbank/records";
import { parseTree } from "../../../server/src/treebank/parse";
import { show } from "../../support/propositions";
import { treeText } from "../../support/trees";

const props = (rows) => parseBlock("props", rows.replaceAll("|", "\n"));
const faults = (text, { problems }) => problems.map(({ code, start, end }) => `${code} ${text.slice(start, end)}`);

describe(".props", () => {
  it.each([
    ["short labels", "- (A0*|- *)|wake.01 (V*)|- (AM-TMP*)", "wake.01@2 V:2-3 ARG0:0-2 ARGM-TMP:3-4"],
    ["long labels and a bare lemma", "- (ARG0*)|wake (V*)", "wake@1 V:1-2 ARG0:0-1"],
    ["CoNLL-2004 closers", "- (A0*|- *A0)|wake (V*V)", "wake@2 V:2-3 ARG0:0-2"],
    ["a verb in pieces", "wake (V*)|- (A1*)|- (C-V*)", "wake@0 V:0-1,2-3 ARG1:1-2"],
    ["two spans in one cell", "wake (V*)|- (A1(A2*)|- *)", "wake@0 V:0-1 ARG1:1-3 ARG2:1-2"],
    ["a piece of the latest base", "- (A1*)|- (A1*)|say (V*)|- (C-A1*)", "say@2 V:2-3 ARG1:0-1 ARG1:1-2,3-4"],
    ["an orphan piece", "- (C-A1*)|say (V*)|- (C-A1*)", "say@1 V:1-2 ARG1:0-1,2-3"],
    ["a mark, CRLF and odd spaces", "\uFEFF\r| -\u00a0(A0*) \r|#\t(V*)\r|\r|", "#@1 V:1-2 ARG0:0-1"],
  ])("reads %s", (_, rows, expected) => {
    const { propositions, problems } = props(rows);
    expect([propositions.map(show), problems]).toEqual([[expected], []]);
  });

  it.each([
    ["- (A0*|go (V*)", "annotation-syntax (A0*"],
    ["- *)|go (V*)", "annotation-syntax *)"],
    ["- (A0*A1)|go (V*)", "annotation-syntax (A0*A1)"],
    ["- A0|go (V*)", "annotation-syntax A0"],
    ["- *|- * *|go (V*)", "column-count - * *"],
    ["stop (A1*)|go (V*)", "column-count stop"],
    ["- (V*) *|go * (V*)", "column-count (V*)"],
  ])("finds the one fault of %s and keeps the predicate", (rows, expected) => {
    const block = props(rows);
    expect(faults(block.grid.text, block)).toEqual([expected]);
    expect(block.propositions.at(-1).rel).toMatchObject([{ start: block.grid.rows - 1, end: block.grid.rows }]);
  });

  it("tells where each part is written", () => {
    const { grid, sources } = props("- (C-A1*)|say.01 (V*)|- (C-A1*)");
    const text = ({ start, end }) => grid.text.slice(start, end);
    const [{ predicate, rel, args }] = sources;
    expect([predicate, rel, args[0].label, ...args[0].pieces].map(text)).toEqual([
      "say.01",
      "(V*)",
      "A1",
      "(C-A1*)",
      "(C-A1*)",
    ]);
    expect(args[0].orphan).toBe(true);
  });

  it("fits a tree with or without its EDITED words, and no other", () => {
    const tree = parseTree("(TOP (S (EDITED (NP (PRP I))) (NP (PRP we)) (VP (VBD left))))");
    expect(resolveRecord(props("- (A0*)|leave (V*)"), tree).propositions.map(show)).toEqual(["leave@2 V:2-3 ARG0:1-2"]);
    expect(resolveRecord(props("leave (V*)"), tree)).toMatchObject({
      propositions: [],
      problems: [{ code: "row-count" }],
    });
  });

  it("refuses a block without an end", () => {
    expect(props("-|".repeat(5000)).problems).toMatchObject([{ code: "too-large" }]);
  });
});

describe("CoNLL", () => {
  const sentence = (rows) => conllSentence(parseBlock("conll", rows.replaceAll("|", "\n")));

  it("builds the tree of the parse bits, whatever the words hold", () => {
    const { tree, propositions, problems } = sentence(
      "f 0 0 :) SYM (TOP(S(NP*) - - (ARG1*)|f 0 1 won\\ VBD (VP*))) win win.01 (V*)",
    );
    expect(tree.nodes.map(({ label, word }) => word ?? label.text)).toEqual([
      "TOP",
      "S",
      "NP",
      ":-RRB-",
      "VP",
      "won\\",
    ]);
    expect([propositions.map(show), problems]).toEqual([["win.01@1 V:1-2 ARG1:0-1"], []]);
  });

  it("takes a lemma without a frameset in CoNLL-2012 for no predicate", () => {
    const rows =
      "#begin document (d); part 000|d 0 0 Tea NN (TOP(NP*) tea - 1 Ann (FOOD) (ARG1*) (2)|d 0 1 cools VBZ *) cool 01 - Ann * (V*) -";
    expect(sentence(rows)).toMatchObject({
      propositions: [{ roleset: "cool.01", args: [{ role: "ARG1" }] }],
      problems: [],
    });
  });

  it("reads a sentence without brackets, and reports brackets that do not pair", () => {
    expect(sentence("f 0 0 Oh UH * - -|f 0 1 no UH * - -")).toMatchObject({
      tree: { words: { length: 2 } },
      problems: [],
    });
    expect(sentence("f 0 0 Oh UH (TOP(S* - -|f 0 1 no UH *) - -").problems).toMatchObject([
      { code: "annotation-syntax" },
    ]);
  });
});

describe("pointer lines", () => {
  const tree = parseTree(
    "( (NP (NP (NNS moths)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP fly) (PRT (RP off)))))))",
  );
  const resolve = (text) => resolveRecord(parseRecord("prop", text), tree);

  it.each([
    ["a/b.mrg 0 3 gold fly fly_off.02 ----- 0:1*1:1*2:1-ARG0 0:1*1:1-LINK-SLC 3:0,4:1-rel", "a/b.mrg", "fly"],
    ["a/b.mrg 0 3 gold fly_off.02 vn--a 2:1*1:1*0:1-ARG0-by 3:0,4:0-rel", "a/b.mrg", undefined],
    [
      "a/b@0001@en@on\t0\t3\tgold\tfly-v\tfly_off.02\t-----\t3:0-rel\t4:1-rel\t0:1*1:1*2:1-ARG0\r\n",
      "a/b@0001@en@on",
      "fly-v",
    ],
    ["\uFEFF# note\nmy trees/b 2.mrg 0 3 gold fly_off.02 0:1*1:1*2:1-ARG0 3:0,4:1-rel", "my trees/b 2.mrg", undefined],
  ])("reads %j", (text, file, frameFile) => {
    const { propositions, problems } = resolve(text);
    expect([propositions.map(show), problems]).toEqual([["fly_off.02@2 V:2-4 ARG0:0-1 R-ARG0:1-2"], []]);
    expect([lineKey(text), propositions[0].frameFile]).toEqual([{ file, tree: 0, terminal: 3 }, frameFile]);
  });

  it.each([
    ["x 0 3 gold fly.01 ----- 3:0-rel 0:1*9:0-ARG0", "bad-pointer 9:0", 1],
    ["x 0 3 gold fly.01 ----- 3:0-rel 0:7-ARG0", "bad-pointer 0:7", 1],
    ["x 0 3 gold fly.01 ----- 3:0-rel 0:1ARG0", "annotation-syntax 0:1ARG0", 1],
    ["x 0 2 gold fly.01 ----- 3:0-rel", "bad-pointer 2", 0],
    ["x 0 gold fly.01", "annotation-syntax x 0 gold fly.01", 0],
  ])("finds the fault of %s", (text, expected, count) => {
    expect([faults(text, resolve(text)), resolve(text).propositions.length]).toEqual([[expected], count]);
  });

  it("gives every node an address that leads back to it", () => {
    fc.assert(
      fc.property(treeText().map(parseTree), (any) =>
        any.nodes.every((node) => nodeAtAddress(any, addressOf(node)) === node),
      ),
    );
  });
});

describe("jsonl", () => {
  it("needs few fields, and takes null for an absent one", () => {
    const text =
      '{"file":null,"tokens":["Go"],"propositions":[{"word":0,"lemma":"go","annotator":null,"arguments":[]}]}';
    expect(parseJsonLine(text).propositions.map(show)).toEqual(["go@0 V:0-1"]);
  });

  it.each([
    ['{"tokens":["Go"]', /not JSON/],
    [
      '{"tokens":["Go"],"propositions":[{"word":0,"lemma":"go","arguments":[{"role":"A 0","spans":[]}]}]}',
      /arguments\.0\.role/,
    ],
    [
      '{"tokens":["Go"],"propositions":[{"word":0,"lemma":"go","arguments":[{"role":"A0","spans":[],"pointer":"1"}]}]}',
      /Expected a pointer/,
    ],
    [
      '{"tokens":["Go"],"propositions":[{"word":0,"lemma":"go","arguments":[{"role":"A0","spans":[[0,2]]}]}]}',
      /past this sentence/,
    ],
  ])("names the fault of %s", (text, message) => {
    expect(parseJsonLine(text).problems[0].message).toMatch(message);
  });
});

describe("any text", () => {
  const piece = fc.constantFrom(
    "\n",
    "\n",
    "\r\n",
    " ",
    " ",
    "\t",
    "-",
    "*",
    "(A0",
    "(V*)",
    ")",
    "#end ",
    "#",
    "0",
    "1:0-rel",
    "go.01",
    "x 0 0 a b.01 ",
  );
  const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
  const format = fc.constantFrom("props", "conll", "prop");

  it("is read without throwing, with every problem inside it and every span inside the tree", () => {
    fc.assert(
      fc.property(format, text, treeText().map(parseTree), (kind, whole, tree) => {
        for (const record of placeRecords(kind, whole)) {
          const { propositions, problems } = resolveRecord(parseRecord(kind, record.text), tree);
          for (const { start, end } of problems)
            expect(0 <= start && start <= end && end <= record.text.length).toBe(true);
          for (const { end } of propositions.flatMap(({ rel, args }) => [
            ...rel,
            ...args.flatMap(({ spans }) => spans),
          ])) {
            expect(end).toBeLessThanOrEqual(tree.words.length);
          }
        }
      }),
      { numRuns: 500 },
    );
  });

  it("is cut alike whole and in a stream, with no byte lost", async () => {
    await fc.assert(
      fc.asyncProperty(format, text, fc.integer({ min: 1, max: 9 }), async (kind, whole, size) => {
        async function* pieces() {
          for (let at = 0; at < whole.length; at += size) yield whole.slice(at, at + size);
        }
        const streamed = [];
        for await (const batch of streamRecords(kind, pieces())) streamed.push(...batch.map((record) => record.text));
        expect(streamed).toEqual(Array.from(records(kind, whole), ({ start, end }) => whole.slice(start, end)));
        expect(streamed.join("")).toBe(whole);
      }),
      { numRuns: 500 },
    );
  });

  it("has cuts that nothing past their reach can move", () => {
    fc.assert(
      fc.property(format, text, text, (kind, whole, other) => {
        const { end, reach } = nextRecord(kind, whole, 0);
        if (reach <= whole.length) expect(nextRecord(kind, whole.slice(0, reach) + other, 0).end).toBe(end);
      }),
      { numRuns: 500 },
    );
  });
});

it("tells formats by name and by content", () => {
  expect(["a.PROPS", "a.prop.gz", "d/prop.txt", "a.v4_gold_skel", "a.mrg"].map(formatOfName)).toEqual([
    "props",
    "prop",
    "prop",
    "conll",
    undefined,
  ]);
  const texts = [
    "-\t(A0*)",
    "x 0 1 gold go.01 ----- 1:0-rel",
    "# c\nx 0 0 Go VB (TOP*) - -",
    '{"tokens":[]}',
    "( (S",
    "<Project>",
  ];
  expect(texts.map(formatOfText)).toEqual(["props", "prop", "conll", "jsonl", undefined, undefined]);
});
