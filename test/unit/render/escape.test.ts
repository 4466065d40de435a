// Checks that text comes out of each escaping function as it went in.
import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeLatex, escapeMarkdown, escapeTerminal, markdownCodeBlock } from "../../../server/src/render/escape";
import { svg, text } from "../../../server/src/render/svg";
import { elementsOf } from "./support";

test.each([
  ["<b>", "\\<b\\>"],
  ["![a](x)", "!\\[a\\](x)"],
  ["&amp;", "\\&amp;"],
  ["$(zap)", "&#36;(zap)"],
  ["$5", "\\$5"],
  ["*T*-1", "\\*T\\*-1"],
  ["1. a|b", "1\\. a\\|b"],
  ["- ``", "\\- \\`\\`"],
  ["http://www.owl.test", "http\\://www\\.owl.test"],
  ["buy.01", "buy.01"],
])("Markdown for %s", (typed, escaped) => {
  expect(escapeMarkdown(typed)).toBe(escaped);
});

test("a code block outlasts the backticks in it", () => {
  expect(markdownCodeBlock("a\n```\nb")).toBe("````text\na\n```\nb\n````");
});

test("a terminal gets no control characters", () => {
  expect(escapeTerminal("a\x1b[2J\r\x9b\u202eé猫🦉")).toBe("a\\x1b[2J\\x0d\\x9b\\u202eé猫🦉");
});

test("any text survives XML, as content and as an attribute", () => {
  const unit = fc.oneof(fc.constantFrom(..."<>&\"';#\0\n\ud800\uffff"), fc.string({ unit: "binary", maxLength: 1 }));
  fc.assert(
    fc.property(fc.string({ unit }), (middle) => {
      const typed = `a${middle}z`;
      const [found] = elementsOf(svg({ width: 1, height: 1 }, {}, text(typed, { id: typed })), "text");
      expect([found.text, found.attributes.id]).toEqual([escapeTerminal(typed), escapeTerminal(typed)]);
    }),
  );
});

test("LaTeX", () => {
  expect(escapeLatex("\\x{$5&#_%}--<~")).toBe(
    "\\textbackslash{}x\\{\\$5\\&\\#\\_\\%\\}-{}-\\textless{}\\textasciitilde{}",
  );
});
