import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { lintPages } from "../../../scripts/lint-pages";

test("docs/lint is what `npx tsx scripts/lint-pages.ts` makes of the rule table", () => {
  const committed = new Map(globSync("docs/lint/*").map((file) => [file, readFileSync(file, "utf8")]));
  expect(committed).toEqual(lintPages());
});
