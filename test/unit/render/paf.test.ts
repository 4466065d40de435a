// Checks that a PAF's picture fits a hover and keeps what matters, and the text that stands in for it.
import { expect, test } from "vitest";
import { markdownImage } from "../../../server/src/render/escape";
import { HOVER_SIZE, pafSvg, pafText } from "../../../server/src/render/paf";
import { PALETTES } from "../../../server/src/render/palette";
import { AWKWARD_SHOWN, AWKWARD_WORDS, elementsOf, pafFrom, textsOf } from "./support";

const around = (argument: string, path = 0) =>
  pafFrom(
    `(S-4 (NP-24 ${argument}) ${"(VP-4 ".repeat(path)}(VP-45 (VBD-145 saw) (NP-5 (NN-5 vole)))${")".repeat(path)})`,
  );
const small = around("(DT-2 The) (NN-23 owl)");

test("as text", () => {
  expect(pafText(small).split("\n")).toEqual([
    "S-4",
    "├─ NP-24",
    "│  ├─ DT-2 The",
    "│  └─ NN-23 owl",
    "└─ VP-45",
    "   ├─ VBD-145 saw",
    "   └─ NP-5",
    "      └─ NN-5 vole",
    "1 predicate, 2 argument, 3 head, 4 path, 5 subcat",
  ]);
});

test("a small one is drawn whole, with marks and a legend", () => {
  expect(textsOf(pafSvg(small, "dark")).join(" ")).toBe(
    "S4 NP24 DT2 The NN23 owl VP45 VBD145 saw NP5 NN5 vole 1 predicate 2 argument ab 3 head 4 path 5 subcat",
  );
});

test("the head stays marked inside a triangle", () => {
  const svg = pafSvg(around("(NP-2 (JJ-2 old) (NN-23 owl))", 6), "light");
  expect(textsOf(svg)).toContain("old owl");
  expect(elementsOf(svg, "tspan").find(({ text }) => text === "owl")?.attributes["text-decoration"]).toBe("underline");
});

test("words appear as typed", () => {
  const paf = around(AWKWARD_WORDS.map((word) => `(NN-2 ${word})`).join(" "));
  expect(textsOf(pafSvg(paf, "light"))).toEqual(expect.arrayContaining(AWKWARD_SHOWN));
});

test.each([
  ["deep", around(`(NN-23 owl) ${"(PP-2 (IN-2 of) ".repeat(60)}(NN-2 barn)${")".repeat(60)}`)],
  ["flat", around(`${"(JJ-2 grey) ".repeat(900)}(NN-23 owl) ${"(JJ-2 grey) ".repeat(900)}`)],
  ["far", around("(NN-23 owl)", 200)],
  ["long-worded", around(`(JJ-2 ${"W".repeat(5000)}) (NN-23 owl)`)],
])("a %s argument fits at full size and keeps its head", (_, paf) => {
  const svg = pafSvg(paf, "light");
  const { width, height } = elementsOf(svg)[0].attributes;
  expect(Number(width)).toBeLessThanOrEqual(HOVER_SIZE.width);
  expect(Number(height)).toBeLessThanOrEqual(HOVER_SIZE.height);
  expect(svg).toContain("scale(1.0000)");
  expect(textsOf(svg).join(" ")).toMatch(/owl.*saw/);
  expect(markdownImage(svg, "PAF").length).toBeLessThan(50_000);
});

test.each(Object.entries(PALETTES))("every colour of %s is legible", (theme, { background, ...inks }) => {
  const luminance = (hex: string) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
      const value = Number.parseInt(hex.slice(1 + 2 * at, 3 + 2 * at), 16) / 255;
      return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  for (const ink of Object.values(inks)) {
    const ratio = luminance(ink) / luminance(background);
    // WCAG's levels AAA and AA.
    expect(Math.max(ratio, 1 / ratio)).toBeGreaterThanOrEqual(theme.startsWith("highContrast") ? 7 : 4.5);
  }
});
