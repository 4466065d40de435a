import fc from "fast-check";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { SegmentedDocument } from "../../../server/src/ide/document";
import { nextSegment } from "../../../server/src/treebank/segment";
import { treeText } from "../../support/trees";

const treebank = fc
  .tuple(
    fc.array(fc.oneof(treeText(), treeText("TOP", "\n  "), treeText("S", "\n")), { maxLength: 6 }),
    fc.constantFrom("\n", "\n\n", "\r\n", " "),
  )
  .map(([trees, separator]) => trees.join(separator));
const typed = fc.constantFrom("", "(", ")", "\n", "\n\n", " ", "x", "( (S (NN a)))\n", "/*", "*/", "\\", "# c\n");
const edit = fc.tuple(fc.nat(), fc.oneof(fc.nat(2), fc.nat(300)), typed);

function layout(document: SegmentedDocument) {
  const describe = ({ text, counts, offset, line, number }) => ({ text, counts, offset, line, number });
  return [document.segments.map(describe), document.counted.map(describe)];
}

test("any edits leave the segments that a fresh cut gives", () => {
  fc.assert(
    fc.property(treebank, fc.array(edit, { maxLength: 12 }), fc.boolean(), (initial, edits, whole) => {
      let text = initial;
      const document = new SegmentedDocument("file:///a.mrg", nextSegment, text);
      for (const [at, length, insert] of edits) {
        const start = at % (text.length + 1);
        const end = Math.min(text.length, start + length);
        text = text.slice(0, start) + insert + text.slice(end);
        if (whole) document.setText(text);
        else document.replace({ start, end }, insert);
        expect(document.getText()).toBe(text);
        expect(layout(document)).toEqual(layout(new SegmentedDocument(document.uri, nextSegment, text)));
      }
    }),
    { numRuns: 1000 },
  );
});

test("positions are those of the protocol's own text document", () => {
  fc.assert(
    fc.property(treebank, fc.nat(), fc.nat(30), fc.nat(200), (text, at, line, character) => {
      const document = new SegmentedDocument("file:///a.mrg", nextSegment, text);
      const reference = TextDocument.create(document.uri, "treebank", 1, text);
      const offset = at % (text.length + 1);
      fc.pre(text[offset - 1] !== "\r");
      expect(document.positionAt(offset)).toEqual(reference.positionAt(offset));
      expect(document.offsetAt({ line, character })).toBe(reference.offsetAt({ line, character }));
    }),
    { numRuns: 500 },
  );
});

test("a keystroke cuts a few trees' worth of text and replaces one segment", () => {
  let seen = 0;
  const tree = "( (S (NP (NNS Owls))\n     (VP (VBP hoot))))\n";
  const counting = (text: string, start: number) => {
    seen = Math.max(seen, text.length);
    return nextSegment(text, start);
  };
  const document = new SegmentedDocument("file:///a.mrg", counting, tree.repeat(5000));
  const before = [...document.segments];
  seen = 0;
  const start = 2500 * tree.length + tree.indexOf("Owls");
  document.replace({ start, end: start }, "(");
  expect(seen).toBeLessThan(10 * tree.length);
  expect(document.segments.filter((segment, index) => segment !== before[index])).toHaveLength(1);
  expect(document.counted).toHaveLength(5000);
});
