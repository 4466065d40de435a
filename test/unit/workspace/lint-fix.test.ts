import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../../server/src/treebank/text-edit";
import { UTF8 } from "../../../server/src/workspace/encoding";
import { diffOf } from "../../../server/src/workspace/lint-fix";

const piece = fc.string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 4 });

test("the preview is a patch that makes exactly the fix", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(piece, piece, piece), { minLength: 1, maxLength: 4 }), (parts) => {
      let text = "";
      const edits = parts.map(([kept, removed, added]) => {
        text += kept + removed;
        return { start: text.length - removed.length, end: text.length, text: added };
      });
      text += "z\n";
      const diff = diffOf({ file: "a.prop", before: { text, encoding: UTF8 }, edits, count: 1 });
      expect(applyPatch(text, diff)).toBe(applyEdits(text, edits));
    }),
    { numRuns: 2000 },
  );
});

test("the preview marks a last line without a line break", () => {
  const edits = [{ start: 2, end: 3, text: "c" }];
  const diff = diffOf({ file: "a.prop", before: { text: "a\nb", encoding: UTF8 }, edits, count: 1 });
  expect(applyPatch("a\nb", diff)).toBe("a\nc");
});
