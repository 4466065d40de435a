import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseRecord, placeRecords, resolveRecord } from "../../../server/src/propbank/annotation";
import { parseBlock } from "../../../server/src/propbank/block";
import { editCompanion, editRecord, withRole } from "../../../server/src/propbank/edit";
import { alignBlock } from "../../../server/src/propbank/edit-block";
import { baseRole, shortRole } from "../../../server/src/propbank/roles";
import { anchorOf, defaultStyle, styleOf } from "../../../server/src/propbank/style";
import { printBlock } from "../../../server/src/propbank/write-columns";
import { printLine } from "../../../server/src/propbank/write-line";
import { parseTree } from "../../../server/src/treebank/parse";
import { applyEdits } from "../../../server/src/treebank/text-edit";
import { readTreebank } from "../../../server/src/treebank/treebank";
import { dataPath, describeWithData } from "../../support/data";
import { annotatedTree, proposition, show } from "../../support/propositions";

const owls = parseTree(
  "( (S (NP-SBJ-1 (NNS Owls)) (VP (VBP try) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (VBG hunting) (NP (NNS mice)))))))",
);
const rain = parseTree("( (S (NP-SBJ (NN Rain)) (VP (VBZ falls))))");
const hunt = proposition("hunt.01@2 ARG0:0-1 ARG1:3-4");
const fall = proposition("fall.01@1 ARG1:0-1");

function save(format, text, changes, trees = [owls], owns = undefined) {
  const list = changes.map(([tree, one]) =>
    typeof one === "number" ? { tree, word: one } : { tree, word: one.word, proposition: one },
  );
  return applyEdits(text, editCompanion({ format, text, trees, file: "new.mrg", owns }, list));
}

function read(format, text, trees) {
  const found = trees.map(() => []);
  for (const record of placeRecords(format, text)) {
    const { propositions, problems } = resolveRecord(parseRecord(format, record.text), trees[record.tree]);
    expect(problems).toEqual([]);
    found[record.tree].push(...propositions);
  }
  return found.map((list) => list.sort((a, b) => a.word - b.word));
}

describe("columns", () => {
  it("adds a column with long labels and named closers where the file has them", () => {
    const text = "- (ARG0*ARG0)\r\ntry.01 (V*V)\r\n- (ARG1*\r\n- *ARG1)";
    expect(save("props", text, [[0, hunt]])).toBe(
      "- (ARG0*ARG0) (ARG0*ARG0)\r\ntry.01 (V*V) *\r\nhunt.01 (ARG1* (V*V)\r\n- *ARG1) (ARG1*ARG1)",
    );
  });

  it("keeps stars aligned", () => {
    const text = "-        (A0*)\ntry.01    (V*)\n-        (A1*\n-           *)\n\n";
    const added = save("props", text, [[0, hunt]]);
    expect(added).toBe(
      "-        (A0*)    (A0*)\ntry.01    (V*)       *\nhunt.01  (A1*      (V*)\n-           *)    (A1*)\n\n",
    );
    expect(save("props", added, [[0, 2]])).toBe(text);
  });

  it("creates a companion, and fills the blocks that one lacks", () => {
    const empty = parseTree("(())");
    expect(save("props", "", [[1, fall]], [empty, rain, rain])).toBe("-\n\n-\t(A1*)\nfall.01\t(V*)\n\n-\n-\n\n");
    expect(save("props", "-\r\n-", [[1, fall]], [rain, rain])).toBe("-\r\n-\r\n\r\n-\t(A1*)\r\nfall.01\t(V*)");
  });

  it("edits CoNLL-2012 between the named entities and coreference", () => {
    const rows = (first, second) =>
      `#begin document (d); part 000\nd 0 0 Rain NN (TOP(S(NP*) ${first} (3)\nd 0 1 falls VBZ (VP*))) ${second} -\n\n#end document\n`;
    expect(save("conll", rows("rain - 1 - *", "- - - - *"), [[0, fall]], [rain])).toBe(
      rows("rain - 1 - * (ARG1*)", "fall 01 - - * (V*)"),
    );
  });

  it("refuses a block that does not fit, or whose columns are miscounted", () => {
    expect(() => save("props", "-\n-\n", [[0, hunt]])).toThrow(/2 rows, but its tree has 4 words/);
    expect(() => save("props", "- *\ntry (V*)\nhunt *\n- *\n", [[0, hunt]])).toThrow(/2 predicates and 1 role column/);
  });

  it("refuses roles that would be read back as others", () => {
    const interleaved = proposition("try.01@1 ARG1:0-1,3-4 ARG1:2-3");
    expect(() => save("props", "-\n-\n-\n-\n", [[0, interleaved]])).toThrow(/cannot hold interleaved/);
  });

  it("leaves an orphan piece as it is spelt, unless it would then join another argument", () => {
    const text = "- (A0*)\ntry.01 (V*)\n- (C-A1*\n- *)\n";
    const [[saved]] = read("props", text, [owls]);
    expect(save("props", text, [[0, withRole(saved, 0, "ARG2")]])).toBe(text.replace("A0", "A2"));
    expect(save("props", text, [[0, withRole(saved, 0, "ARG1")]])).toBe(text.replace("A0", "A1").replace("C-", ""));
  });

  it("aligns a block without changing a cell", () => {
    const text = "- (A1*)\r\nfall.01\t(V*)\r\n\r\n";
    expect(applyEdits(text, alignBlock(parseBlock("props", text), defaultStyle("props")))).toBe(
      "-         (A1*)\r\nfall.01    (V*)\r\n\r\n",
    );
  });
});

describe("pointer lines", () => {
  it("writes a new line in the file's dialect, among the lines of its own tree file", () => {
    const lines = ["a/x.mrg\t0\t1\tgold\ttry.01\tvn--a\t1:0-rel", "a/y.mrg\t0\t0\tgold\tgo.01\t-----\t0:0-rel"];
    expect(save("prop", lines.join("\n"), [[0, hunt]], [owls], (file) => file === "a/x.mrg").split("\n")).toEqual([
      lines[0],
      "a/x.mrg\t0\t3\tauto\thunt.01\t-----\t0:1*2:1-ARG0\t3:0-rel\t4:1-ARG1",
      lines[1],
    ]);
  });

  it("changes only the label of a role, whatever the order and spacing", () => {
    const text = "x 0 3 ann  hunt-v hunt.01 ----- 3:0-rel   4:0-ARG1-at 2:1*0:1-ARG0 \n";
    const [[saved]] = read("prop", text, [owls]);
    expect(save("prop", text, [[0, withRole(saved, 1, "ARGM-LOC")]])).toBe(text.replace("ARG0", "ARGM-LOC"));
    expect(save("prop", text, [[0, saved]])).toBe(text);
  });

  it("keeps a field that cannot be read, and refuses a line that points past its tree", () => {
    expect(save("prop", "x 0 1 gold fall fall.01 ----- 1:0-rel 0:-ARG2", [[0, fall]], [rain])).toContain("0:-ARG2");
    expect(() => save("prop", "x 0 1 gold fall fall.01 ----- 1:0-rel 9:1-ARG2", [[0, fall]], [rain])).toThrow(
      /past the tree/,
    );
  });

  it("keeps a relative clause's chain when its role changes beside another of the same role", () => {
    const tree = parseTree(
      "( (NP (NP (NN day)) (SBAR (WHADVP-1 (WRB when)) (S (VP (VBD fell) (ADVP (RB late)) (ADVP (-NONE- *T*-1)))))))",
    );
    const text = "x 0 2 ann fall fall.01 ----- 0:1*1:1*4:1-ARGM-TMP 0:1*1:1-LINK-SLC 2:0-rel 3:1-ARGM-TMP";
    const [[saved]] = read("prop", text, [tree]);
    const baseAlone = { ...saved, args: saved.args.with(0, { ...saved.args[0], role: "ARGM-LOC" }) };
    for (const changed of [withRole(saved, 0, "ARGM-LOC"), withRole(saved, 1, "R-ARGM-LOC"), baseAlone]) {
      expect(save("prop", text, [[0, changed]], [tree])).toBe(text.replace("TMP", "LOC"));
    }
  });

  it("changes a base and its reference together", () => {
    expect(show(withRole(proposition("go.01@2 ARG0:0-1 R-ARG0:1-2"), 0, "ARG1"))).toBe(
      "go.01@2 V:2-3 ARG1:0-1 R-ARG1:1-2",
    );
    expect(show(withRole(proposition("go.01@2 ARG0:0-1 R-ARG0:1-2"), 1, "R-ARG1"))).toBe(
      "go.01@2 V:2-3 ARG1:0-1 R-ARG1:1-2",
    );
  });
});

describe.each(["props", "conll", "prop"])("any %s file", (format) => {
  const style = fc
    .record({
      newline: fc.constantFrom("\n", "\r\n"),
      spacing: fc.constantFrom(["\t"], [" "], ["\u00a0"], ["  ", "star"], [" ", "start"]),
      layout: format === "conll" ? fc.constantFrom("unified", "conll-2012") : fc.constant("props"),
      longLabels: fc.boolean(),
      namedClosers: fc.boolean(),
    })
    .map(({ spacing: [separator, anchor], ...rest }) => ({
      ...defaultStyle(format, "x.mrg"),
      ...rest,
      separator,
      anchor,
    }));
  const file = fc
    .tuple(fc.array(annotatedTree, { minLength: 1, maxLength: 3 }), style, fc.boolean(), fc.boolean())
    .map(([sentences, style, marked, trimmed]) => {
      const parts = sentences.map(({ tree, first }, number) =>
        format === "prop"
          ? first.map((one) => printLine(tree, number, one, style) + style.newline).join("")
          : printBlock(tree, first, style, number),
      );
      const text = (marked ? "\uFEFF" : "") + (trimmed ? parts.join("").trimEnd() : parts.join(""));
      return { sentences, style, text, trees: sentences.map(({ tree }) => tree) };
    });
  const shown = (lists) => lists.map((list) => list.map(show));

  it("reads back what was written, and writes it back as the same bytes", () => {
    fc.assert(
      fc.property(file, ({ sentences, text, trees }) => {
        const saved = read(format, text, trees);
        expect(shown(saved)).toEqual(shown(sentences.map(({ first }) => first)));
        expect(
          save(
            format,
            text,
            saved.flatMap((list, tree) => list.map((one) => [tree, one])),
            trees,
          ),
        ).toBe(text);
      }),
    );
  });

  it("holds any other propositions after an edit, with its mark, line ends and ending kept", () => {
    fc.assert(
      fc.property(file, ({ sentences, style, text, trees }) => {
        const changes = sentences.flatMap(({ first, second }, tree) => [
          ...first.map(({ word }) => [tree, word]),
          ...second.map((one) => [tree, one]),
        ]);
        const edited = save(format, text, changes, trees);
        expect(shown(read(format, edited, trees))).toEqual(shown(sentences.map(({ second }) => second)));
        expect(edited.lastIndexOf("\uFEFF")).toBe(text.lastIndexOf("\uFEFF"));
        if (text.trim() !== "" && edited.trim() !== "") expect(edited.endsWith("\n")).toBe(text.endsWith("\n"));
        if (text.includes("\n")) expect(edited.replaceAll(style.newline, "")).not.toMatch(/[\r\n]/);
      }),
      { numRuns: 200 },
    );
  });

  it("is as it was, but for alignment, after a proposition is added and removed", () => {
    fc.assert(
      fc.property(file, ({ sentences: [{ first, second }], style, text, trees }) => {
        const added = second.find(({ word }) => !first.some((one) => one.word === word));
        if (!added) return;
        const restored = save(format, save(format, text, [[0, added]], trees), [[0, added.word]], trees);
        if (style.anchor) expect(restored.replace(/ +/g, " ")).toBe(text.replace(/ +/g, " "));
        else expect(restored).toBe(text);
      }),
    );
  });
});

it("keeps aligned columns aligned through any edit", () => {
  const style = { ...defaultStyle("conll", "x") };
  fc.assert(
    fc.property(annotatedTree, ({ tree, first, second }) => {
      fc.pre(tree.words.length > 3);
      const text = printBlock(tree, first, style);
      const edits = editRecord(parseBlock("conll", text), tree, second, styleOf("conll", text));
      const { grid } = parseBlock("conll", applyEdits(text, edits));
      for (let column = 0; column < grid.width(0); column++)
        expect(anchorOf(grid, column, ["star", "end", "start"])).toBeDefined();
    }),
  );
});

describeWithData("MASC", () => {
  it.each(["prop", "props"])("has only the label changed in its .%s files when a role is", (format) => {
    const folder = dataPath("masc/train");
    const faults = [];
    for (const name of readdirSync(folder).filter((file) => file.endsWith(".mrg"))) {
      const { trees } = readTreebank(readFileSync(`${folder}/${name}`, "utf8"));
      const text = readFileSync(`${folder}/${name.replace(/mrg$/, format)}`, "utf8");
      const style = styleOf(format, text);
      for (const placed of placeRecords(format, text)) {
        const [record, { tree }] = [parseRecord(format, placed.text), trees[placed.tree]];
        const [first, ...rest] = resolveRecord(record, tree).propositions;
        if (!first?.args.length) continue;
        const edited = applyEdits(placed.text, editRecord(record, tree, [withRole(first, 0, "ARG9"), ...rest], style));
        const spell = format === "prop" ? (role) => role : shortRole;
        const restored = edited.replaceAll(spell("ARG9"), spell(baseRole(first.args[0].role)));
        if (edited === placed.text || restored !== placed.text) faults.push(show(first));
      }
    }
    expect(faults).toEqual([]);
  });
});
