import { expect, it } from "vitest";
import { parsePointerLine } from "../../server/src/propbank/pointer-line";
import { TARGETS } from "./targets";

it("an inflection is not taken for a missing roleset", () => {
  const { header, problems } = parsePointerLine("a.mrg 0 1 sell.01 ----- 1:0-rel\n");
  expect([header, problems.map(({ code }) => code)]).toEqual([undefined, ["annotation-syntax"]]);
});

it.each([".01", "--", "1:0", "-v"])("the lemma %s is written readably in every format", async (lemma) => {
  // The length of the text chooses the format.
  for (const spaces of [0, 4, 8, 12]) {
    await TARGETS.props.check(`-\n-\n-\n-\n-\n\n- *\n${lemma} (V*)\n- *${" ".repeat(spaces)}\n`);
  }
});

it("a lemma does not turn its row into a comment", async () => {
  for (const spaces of [0, 4, 8, 12]) {
    await TARGETS.pointers.check(`a.mrg 1 1 gold sell #sell.01 ----- 1:0-rel${" ".repeat(spaces)}\n`);
  }
});

it("laying out a tree leaves an escaped bracket in its word", async () => {
  await TARGETS.trees.check("( (S (NN cat) (VP :\\)(VB a b)))\n)\n");
});
