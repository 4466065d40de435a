import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTree } from "../../../server/src/treebank/parse";
import { layoutEdits } from "../../../server/src/treebank/print";
import { applyEdits } from "../../../server/src/treebank/text-edit";
import { readTreebank } from "../../../server/src/treebank/treebank";
import { dataPath, describeWithData } from "../../support/data";
import { treeText } from "../../support/trees";

function format(text: string, tabs = false, newline = "\n"): string {
  return applyEdits(text, layoutEdits(parseTree(text), { newline, tabs }));
}

const tokensOf = (text: string) =>
  parseTree(text).nodes.map(({ label, word, children }) => [label.text, word, children.length]);

test("children line up under the first, and a phrase of words stays on one line", () => {
  expect(format("((S(NP-SBJ (DT The)\n(NN  owl) ) ( VP (VBD saw) (NP (PRP us)))(. .)) )\n")).toBe(
    "( (S (NP-SBJ (DT The) (NN owl))\n     (VP (VBD saw)\n         (NP (PRP us)))\n     (. .)))\n",
  );
});

test("tabs and CRLF are used where the file has them", () => {
  expect(format("( (S (VP (VB Go) (NP (NN home)))))", true, "\r\n")).toBe("( (S (VP (VB Go)\r\n\t (NP (NN home)))))");
});

test.each([
  "/* a  note (see) */\n( (NP (NN owl)))\n\n",
  "( (S (NP (NN owl)\n   (VP   (VB go)))\n",
  "( (NP (NN owl))\n  (ID  text,1.2))",
  "(())",
  "( (NP (SYM \\ ) (SYM :\\)) (CD 1\u00a01/2)))",
])("comments, damage and escapes stay: %s", (text) => {
  expect(format(text)).toBe(text);
});

test("formatting changes only white space, keeps every token, and is done after once", () => {
  const space = fc.constantFrom(" ", "\n  ", "\t", "\r\n\u00a0 ");
  fc.assert(
    fc.property(
      fc.tuple(fc.constantFrom("", "TOP"), space).chain(([root, separator]) => treeText(root, separator)),
      fc.boolean(),
      (text, tabs) => {
        const formatted = format(text, tabs);
        expect(formatted.replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
        expect(tokensOf(formatted)).toEqual(tokensOf(text));
        expect(readTreebank(`${formatted}\n${formatted}`).trees).toHaveLength(2);
        expect(layoutEdits(parseTree(formatted), { newline: "\n", tabs })).toEqual([]);
      },
    ),
  );
});

describeWithData("MASC", () => {
  test("most lines are already as they would be formatted", () => {
    const files = readdirSync(dataPath("masc/dev")).filter((name) => name.endsWith(".mrg"));
    const trees = files.flatMap((name) => readTreebank(readFileSync(dataPath("masc/dev", name), "utf8")).trees);
    const same = trees.flatMap(({ tree: { text } }) => {
      const lines = new Set(format(text, true).split("\n"));
      return text.split("\n").map((line) => lines.has(line));
    });
    expect(same.filter(Boolean).length / same.length).toBeGreaterThan(0.75);
  });
});
