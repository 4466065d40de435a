import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { definitionsAt, referencesAt } from "../../../server/src/ide/definition";
import { glossAt } from "../../../server/src/ide/glosses";
import { selectionAt } from "../../../server/src/ide/selection";
import { spotAt } from "../../../server/src/ide/spot";
import { wordHints } from "../../../server/src/ide/word-hints";
import { addressOf, printAddress } from "../../../server/src/propbank/pointer";
import { parseTree } from "../../../server/src/treebank/parse";
import { treeText } from "../../support/trees";
import { fixture } from "./check";

const TREE = `( (S (NP-SBJ-1 (DT The) (NN owl))
  (VP (VBD tried) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB eat) (NP (DT a) (NN vole))))))
  (. .)))
`;
const LINES = `a.mrg 0 2 gold try try.01 ----- 0:1-ARG0 2:0-rel 3:2-ARG1
a.mrg 0 5 gold eat eat.01 ----- 3:1*0:1-ARG0 5:0-rel 6:1-ARG1
`;
const COLUMNS = `- (A0* (A0*
- *) *)
try.01 (V*) *
- (A1* *
eat.01 * (V*)
- * (A1*
- *) *)
- * *
`;

/** The fixture with the cursor where `needle` has it, in whichever text has the needle. */
function at(needle: string, annotation = LINES, tree = TREE) {
  const mark = (text: string) => text.replace(needle.replace("$0", ""), () => needle);
  const { pairing, spot } = fixture(mark(tree), mark(annotation), annotation.startsWith("a.mrg") ? "prop" : "props");
  const textOf = (uri: string, range) => {
    const document = uri.endsWith(".mrg") ? pairing.trees : pairing.companions[0].document;
    return `${range.start.line}: ${document.getText(document.offsetsOf(range))}`;
  };
  return { pairing, spot, textOf };
}

function definitions(needle: string, annotation?: string, tree?: string, focus?: number): string[] {
  const { spot, textOf } = at(needle, annotation, tree);
  return definitionsAt(spot, focus).map(({ targetUri, targetSelectionRange }) =>
    textOf(targetUri, targetSelectionRange),
  );
}

describe("definitions", () => {
  test.each([
    ["*P$0RO*-1", ["0: (NP-SBJ-1"]],
    ["(N$0P-SBJ (", ["0: (NP-SBJ-1"]],
    ["NP-SBJ-$01", ["1: (-NONE- *PRO*-1"]],
    ["N$0P-SBJ-1", ["0: 0:1", "1: 0:1"]],
    ["vo$0le", ["1: 6:1"]],
    ["VB e$0at", ["1: eat.01"]],
    ["(. $0.)", []],
    ["3:$01*", ["1: (NP-SBJ"]],
    ["*0:$01", ["0: (NP-SBJ-1"]],
    ["*0:1-AR$0G0", ["0: (NP-SBJ-1"]],
    ["5:0-r$0el", ["1: (VB eat"]],
    ["0 $05 gold", ["1: (VB eat"]],
  ])("with pointers, %s leads to %j", (needle, expected) => {
    expect(definitions(needle)).toEqual(expected);
  });

  test.each([
    ["vo$0le", ["5: (A1*"]],
    ["- ($0A1* *", ["1: (S"]],
    ["*) $0*)\n- * *", ["1: (NP"]],
    ["eat.01 $0*", ["1: (S"]],
    ["$0- * (A1*", ["1: (DT a"]],
    ["- * $0*\n", ["2: (. ."]],
  ])("with columns, %j leads to %j", (needle, expected) => {
    expect(definitions(needle, COLUMNS)).toEqual(expected);
  });

  test("a shared argument leads to the focus's pointer", () => {
    expect(definitions("ow$0l", LINES, TREE, 4)).toEqual(["1: 0:1"]);
  });

  test("a gapped phrase leads to its model, and a dangling trace nowhere", () => {
    const tree = "( (S (S (NP-2 (NN a)) (VP (VBD b) (NP (-NONE- *-7))))\n(S (NP=2 (NN c)))))";
    expect(definitions("N$0P=2", "", tree)).toEqual(["0: (NP-2"]);
    expect(definitions("*-$07", "", tree)).toEqual([]);
  });

  test("columns that do not fit their tree lead nowhere", () => {
    expect(definitions("($0A0*", `${COLUMNS}- * *\n`)).toEqual([]);
  });

  test("every node's pointer leads to that node, whose hover gives the pointer", () => {
    const property = fc.property(treeText("", "\n "), fc.nat(), (body, pick) => {
      const text = `( (S (VBD saw) ${body.slice(2, -1)}))`;
      const { nodes } = parseTree(text);
      const node = nodes[3 + (pick % (nodes.length - 3))];
      const address = printAddress(addressOf(node));
      const { pairing, spot } = fixture(text, `a.mrg 0 0 gold see see.01 ----- 0:0-rel $0${address}-ARG1\n`, "prop");
      const [{ targetRange }] = definitionsAt(spot, undefined);
      expect(pairing.trees.offsetsOf(targetRange)).toEqual({ start: node.start, end: node.end });
      expect(glossAt(spotAt(pairing.trees, node.labelStart, pairing)).contents.value).toContain(`\`${address}\``);
    });
    fc.assert(property);
  });
});

test("references are a node's traces, and the pointers to any of them", () => {
  const { spot, textOf } = at("*P$0RO*");
  const found = referencesAt(spot, true).map(({ uri, range }) => textOf(uri, range));
  expect(found).toEqual(["0: (NP-SBJ-1", "1: (-NONE- *PRO*-1", "0: 0:1", "1: 0:1", "1: 3:1"]);
  expect(referencesAt(at("eat.$001").spot, true)).toBeUndefined();
});

describe("selection", () => {
  function selections(document, offset: number) {
    const ranges = [];
    for (let own = selectionAt(document, offset); own; own = own.parent) ranges.push(document.offsetsOf(own.range));
    return ranges;
  }

  test.each([
    ["ow$0l", ["owl", "(NN owl)", "(NP-SBJ-1 (DT The) (NN owl))"]],
    ["NP-S$0BJ-1", ["NP-SBJ-1", "(NP-SBJ-1 (DT The) (NN owl))"]],
    ["6:1-$0ARG1", ["6:1-ARG1", LINES.split("\n")[1]]],
  ])("at %s it starts with %j", (needle, expected) => {
    const { document, segment, offset } = at(needle).spot;
    const texts = selections(document, segment.offset + offset).map((range) => document.getText(range));
    expect(texts.slice(0, expected.length)).toEqual(expected);
  });

  test("each range holds the cursor and the range before it, in half-typed text too", () => {
    const property = fc.property(treeText(), fc.nat(), fc.nat(), (whole, cut, place) => {
      const text = whole.slice(0, cut % whole.length) + whole.slice((cut % whole.length) + 2);
      const offset = place % (text.length + 1);
      const { pairing } = fixture(text, text, "prop");
      for (const document of [pairing.trees, pairing.companions[0].document]) {
        let inner = { start: offset, end: offset };
        for (const range of selections(document, offset)) {
          expect(range.start <= inner.start && inner.end <= range.end).toBe(true);
          inner = range;
        }
      }
    });
    fc.assert(property);
  });
});

test.each([
  ["N$0P-SBJ-1", /^\*\*NP\*\* noun phrase · \*\*\\-SBJ\*\* subject · .*index.* · node `0:1`$/],
  ["*P$0RO*", /^\*\*\\\*PRO\\\*\*\* unspoken subject.* · node `3:0`$/],
  ["V$0BD", /past tense.*`2:0`$/],
  ["vo$0le", /^node `7:0`$/],
])("the gloss at %s is %s", (needle, pattern) => {
  expect(glossAt(at(needle).spot).contents.value).toMatch(pattern);
});

describe("word hints", () => {
  function hints(annotation: string, tree = TREE, range = { start: 0, end: annotation.length }) {
    const { pairing } = at("$0", annotation, tree);
    return wordHints(pairing.companions[0].document, range, () => pairing).next().value;
  }
  const labels = (...args: Parameters<typeof hints>) => hints(...args).map(({ label }) => label);

  test("pointers get their overt words, or else their null element", () => {
    expect(labels(LINES)).toEqual(["The owl", "tried", "to eat a vole", "The owl", "eat", "a vole"]);
    expect(labels("a.mrg 0 5 gold eat.01 ----- 3:1-ARG0 0:0,7:0-ARG1 40:0-ARG2\n")).toEqual(["*PRO*-1", "The + vole"]);
  });

  test("rows get words of one width, at the start of their lines, in the range alone", () => {
    expect(labels(COLUMNS).join("|")).toBe("The  |owl  |tried|to   |eat  |a    |vole |.    ");
    const [hint, ...rest] = hints(COLUMNS, TREE, { start: 12, end: 19 });
    expect([hint.position, hint.label, rest]).toEqual([{ line: 1, character: 0 }, "owl  ", []]);
    expect(labels("-\n-\n", "( (IP (NN 小狗) (PU .)))")).toEqual(["小狗", ".   "]);
  });

  test("rows that do not fit get none", () => {
    expect(labels(`${COLUMNS}- * *\n`)).toEqual([]);
  });

  test("a long word keeps its ends, and control characters are spelled out", () => {
    const [long, odd] = hints("-\n-\n", "( (NP (NN abcdefghijklmnopqrstuvwxyz) (NN \u202eab)))");
    expect(long).toMatchObject({ label: "abcdefgh…tuvwxyz", tooltip: "abcdefghijklmnopqrstuvwxyz" });
    expect(odd.label.trim()).toBe("\\u202eab");
  });
});
