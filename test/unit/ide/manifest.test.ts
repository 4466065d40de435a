import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { claimedLanguage } from "../../../client/src/claims";
import { contributes } from "../../../package.json";
import { SETTINGS_PAGE, settingsPage } from "../../../scripts/settings-page";
import { ROLE_COLOURS } from "../../../server/src/protocol";
import { PALETTES } from "../../../server/src/render/palette";

test("docs/settings.md is what scripts/settings-page.ts makes", () => {
  expect(readFileSync(SETTINGS_PAGE, "utf8")).toBe(settingsPage());
});

test.each(ROLE_COLOURS)("the chip of %s has the drawings' colour", (name) => {
  const defaults = Object.fromEntries(Object.entries(PALETTES).map(([theme, colours]) => [theme, colours[name]]));
  expect(contributes.colors.find(({ id }) => id === `rolecall.${name}`)?.defaults).toEqual(defaults);
});

test.each([
  ["a.props", "-\t(A0*\nbuy\t(V*)\n", "propbank-columns"],
  ["a.props", "\r\n-\r\n-\r\n", "propbank-columns"],
  ["a.props", '<?xml version="1.0"?>\n<Project/>', undefined],
  ["a.props", "  <Project>\n", undefined],
  ["a.props", "colour=red\nsize=3\n", undefined],
  ["a.prop", "a.mrg 0 1 gold eat.01 vp--a 1:0-rel\n", "propbank-pointers"],
  ["build.prop", "ro.build.id=1\n", undefined],
  ["a.psd", "( (IP-MAT (NP-SBJ (PRO I))", "treebank"],
  ["a.tree", "((A:0.1,B:0.2):0.3,C);", undefined],
])("%s with %j is %s", (name, text, language) => {
  expect(claimedLanguage(name, text)).toBe(language);
});
