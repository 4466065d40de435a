import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { staleCauses } from "../../../server/src/lint/stale";
import { placeRecords } from "../../../server/src/propbank/annotation";
import { applyEdits } from "../../../server/src/treebank/text-edit";
import { readTreebank } from "../../../server/src/treebank/treebank";
import { dataPath, describeWithData } from "../../support/data";

function check(trees: string, format: "prop" | "props", text: string) {
  const parsed = readTreebank(trees).trees.map(({ tree }) => tree);
  const causes = staleCauses(format, placeRecords(format, text), parsed);
  const repaired = applyEdits(
    text,
    causes.flatMap(({ repair }) => repair),
  );
  return { causes, messages: causes.map(({ message }) => message), repaired };
}

const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBD watched) (NP (DT the) (NN pond))) (. .)))\n";
const HARES = "( (S (NP-SBJ (JJ Shy) (NNS hares)) (VP (VBD hid)) (. .)))\n";
const SALE = "( (NP (DT A) (JJ big) (JJ new) (NN sale)))\n";
const RAIN = "( (NP (NN Rain)))\n";
const watch = (tree: number) => `a.mrg ${tree} 1 gold watch watch.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1\n`;
const hide = (tree: number) => `a.mrg ${tree} 2 gold hide hide.01 ----- 0:1-ARG0 2:0-rel\n`;

describe("pointers", () => {
  test("that are sound get nothing, even where the word is not the lemma", () => {
    const text = `${watch(0) + hide(1)}a.mrg 2 3 gold sell sell.01 ----- 3:0-rel\n`;
    expect(check(OWLS + HARES + SALE, "prop", text).messages).toEqual([]);
  });

  test("are not moved to a nearby form of the lemma when a lone line's word is only spelt otherwise", () => {
    const tree = "( (S (NP-SBJ (DT The) (NN sale)) (VP (VBD sold) (NP (NN jam)))))\n";
    expect(check(tree, "prop", "a.mrg 0 1 gold sell sell.01 ----- 1:0-rel\n").messages).toEqual([]);
  });

  test("after an added sentence are one cause, and are renumbered", () => {
    const { messages, repaired } = check(RAIN + OWLS + HARES, "prop", watch(0) + hide(1));
    expect(messages).toEqual([expect.stringContaining("trees 0 to 1 (2 propositions) belongs to trees 1 to 2")]);
    expect(repaired).toBe(watch(1) + hide(2));
  });

  test("of a removed sentence are listed, and left as they are", () => {
    const { messages, repaired } = check(RAIN + HARES, "prop", watch(1) + hide(2));
    expect(messages[0]).toContain('"watch.01" does not fit tree 1');
    expect(repaired).toBe(watch(1) + hide(1));
  });

  test("that fit two trees are not guessed between", () => {
    const { messages, repaired } = check(RAIN + OWLS + OWLS, "prop", watch(0));
    expect([messages.length, repaired]).toEqual([1, watch(0)]);
  });

  test("after an added word are realigned", () => {
    const { messages, repaired } = check(OWLS.replace("(NNS", "(JJ Old) (NNS"), "prop", watch(0));
    expect(messages).toEqual([expect.stringContaining("gained 1 terminal")]);
    expect(repaired).toBe("a.mrg 0 2 gold watch watch.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1\n");
  });

  test("are not realigned when the added word could be in either of two places", () => {
    const { messages, repaired } = check(OWLS.replace("(VP", "(ADVP (RB often)) (VP"), "prop", watch(0));
    expect(messages).toEqual([expect.stringContaining("not certain")]);
    expect(repaired).toBe(watch(0));
  });

  test("into a half-typed tree get nothing", () => {
    expect(check(OWLS.replace("(NNS Owls)", "(JJ a) (JJ b") + HARES, "prop", watch(0) + hide(1)).messages).toEqual([]);
  });
});

describe("columns", () => {
  const [first, second] = ["-\t(A0*)\nwatch\t(V*)\n-\t(A1*\n-\t*)\n-\t*\n\n", "-\t(A0*\n-\t*)\nhide\t(V*)\n-\t*\n\n"];

  test("get a blank block for an added sentence, and lose that of a removed one", () => {
    const added = check(RAIN + OWLS + HARES, "props", first + second);
    expect([added.messages.length, added.causes[0].records.length, added.repaired]).toEqual([
      1,
      2,
      `-\n\n${first}${second}`,
    ]);
    expect(check(OWLS + HARES, "props", `${first}-\n\n${second}`).repaired).toBe(first + second);
  });

  test("never lose a block with annotation", () => {
    const { messages, repaired } = check(HARES, "props", first + second);
    expect(messages).toEqual([expect.stringContaining("1 block for which there is no tree")]);
    expect(repaired).toBe(first + second);
  });

  test("with a row too few are reported alone", () => {
    const { causes } = check(OWLS.replace("(NNS", "(JJ Old) (NNS") + HARES, "props", first + second);
    expect(causes.map(({ message, records }) => [message, records.length])).toEqual([
      ["This block has 5 rows, but tree 0 has 6 words. It cannot be realigned with certainty.", 1],
    ]);
  });
});

describeWithData("corpora", () => {
  const filesIn = (folder: string) =>
    readdirSync(dataPath(folder))
      .filter((name) => /\.props?$/.test(name) && !name.startsWith("test"))
      .map((name) => ({
        name,
        format: name.endsWith("s") ? ("props" as const) : ("prop" as const),
        text: readFileSync(dataPath(folder, name), "utf8"),
        trees: readFileSync(dataPath(folder, name.replace(/props?$/, "mrg")), "utf8"),
      }));

  test.each(["masc/train", "masc/dev", "ewt"])(
    "%s is sound",
    (folder) => {
      expect(filesIn(folder).flatMap(({ trees, format, text }) => check(trees, format, text).messages)).toEqual([]);
    },
    60_000,
  );

  test("the drifted files are reported and repaired, but for sentences that are gone", () => {
    const outcomes = filesIn("masc/drifted").map(({ name, trees, format, text }) => {
      const { causes, repaired } = check(trees, format, text);
      return [name, causes.length > 0, check(trees, format, repaired).causes.flatMap(({ records }) => records).length];
    });
    expect(outcomes).toEqual([
      ["20000410_nyt-NEW.prop", true, 0],
      ["20000415_apw_eng-NEW.prop", true, 0],
      ["20000419_apw_eng-NEW.prop", true, 0],
      ["20000424_nyt-NEW.prop", true, 0],
      ["602CZL285.prop", true, 0],
      ["ENRON-pearson-email-25jul02.prop", true, 0],
      ["chZ.prop", false, 0],
      ["enron-thread-159550.prop", true, 12],
      ["lw1.prop", false, 0],
    ]);
  });
});
