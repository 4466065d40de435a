import path from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { RULE_CODES, RULES } from "../../../server/src/lint/rules";
import { lintPaths } from "../../../server/src/workspace/lint";
import { folderWith } from "../../support/folder";

const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS voles)))) )\n";
const BATS = "( (S (NP-SBJ (DT The) (NNS bats)) (VP (VBP chase) (NP (NNS moths)))) )\n";
const hunt = (file = "a.mrg", tree = 0, last = "ARG1") =>
  `${file} ${tree} 1 gold hunt hunt.01 ----- 0:1-ARG0 1:0-rel 2:1-${last}\n`;
const chase = (tree: number, last = "ARG1") =>
  `a.mrg ${tree} 2 gold chase chase.01 ----- 0:1-ARG0 2:0-rel 3:1-${last}\n`;
const frame = (lemma: string, extra = "") =>
  `<frameset>\n<predicate lemma="${lemma}"><roleset id="${lemma}.01" name="x">\n<roles><role n="0"/>${extra}<role n="1"/></roles></roleset></predicate></frameset>`;

/** Each report as `file:line code`, under frames that know hunt.01 and chase.01. */
async function lint(files: Record<string, string | Uint8Array>, names = [""], options = {}): Promise<string[]> {
  const at = folderWith(files);
  const frames = folderWith({ "hunt.xml": frame("hunt"), "chase.xml": frame("chase") })();
  const found: string[] = [];
  for await (const { reports } of lintPaths(
    names.map((name) => at(name)),
    { frames, ...options },
  )) {
    for (const { file, line, code } of reports) found.push(`${path.relative(at(), file)}:${line} ${code}`);
  }
  return found;
}

const illustrated = RULE_CODES.filter(
  (code) => Object.keys(RULES[code].example).length > 0 && code !== "role-transition" && code !== "unlikely-role",
);

test.each(illustrated)("the example of %s shows that fault and no other", async (code) => {
  expect((await lint(RULES[code].example)).map((report) => report.split(" ")[1])).toEqual([code]);
});

describe("companions", () => {
  const files = { "a.mrg": OWLS, "a.prop": hunt("a.mrg", 0, "ARG0"), "a.props": "- (A0*)\nhunt.01 (V*)\n- (A3*)\n" };

  test.each([[[""]], [["a.mrg"]], [["a.prop"]], [["a.prop", "a.mrg", "", "a.props"]]])(
    "are each checked once for %j",
    async (names) => {
      expect((await lint(files, names)).sort()).toEqual(["a.prop:1 duplicate-role", "a.props:3 unknown-role"]);
    },
  );

  test("may be packed", async () => {
    expect(await lint({ "a.mrg.gz": gzipSync(OWLS), "a.prop.gz": gzipSync(files["a.prop"]) })).toEqual([
      "a.prop.gz:1 duplicate-role",
    ]);
  });

  test.each([[""], ["a.mrg"], ["a.prop.aside"]])("what was set aside is flagged for %j", async (name) => {
    const entry = {
      sentence: 1,
      reason: "sentence-removed",
      words: "The bats chase moths",
      roles: [],
      annotation: chase(1),
      tree: BATS,
    };
    const found = await lint({ "a.mrg": OWLS, "a.prop": hunt(), "a.prop.aside": `${JSON.stringify(entry)}\n` }, [name]);
    expect(found).toEqual(["a.prop.aside:1 stale-annotation"]);
  });

  test("MSBuild's files are none", async () => {
    expect(await lint({ "Directory.Build.props": "<Project>\n</Project>\n", "a.xml": "<a><b></a>" })).toEqual([]);
  });
});

describe("a pointer file for a whole corpus", () => {
  const files = {
    "treebank/a.mrg": OWLS,
    "treebank/b.mrg": OWLS,
    "propbank/prop.txt": `${hunt("x/b.mrg", 0, "ARG0") + hunt("x/c.mrg") + hunt("x/d.mrg", 0, "ARG4") + hunt("x/a.mrg", 0, "ARG3")}oops\n`,
  };

  test("gets one notice for all absent trees, and its reports in order", async () => {
    expect((await lint(files)).map((report) => report.split(":")[1])).toEqual([
      "1 duplicate-role",
      "2 missing-trees",
      "3 unknown-role",
      "4 unknown-role",
      "5 annotation-syntax",
    ]);
  });

  test("is checked only for the tree file that is named", async () => {
    expect(await lint(files, ["treebank/a.mrg"])).toEqual([
      "propbank/prop.txt:4 unknown-role",
      "propbank/prop.txt:5 annotation-syntax",
    ]);
  });

  test("gets one notice when no tree is at hand", async () => {
    expect(await lint({ "prop.txt": hunt("c.mrg") + hunt("d.mrg") })).toEqual(["prop.txt:1 missing-trees"]);
  });

  test("does not end the run when it cannot be read", async () => {
    const found = await lint({ ...files, "treebank/a.mrg": "(())", "propbank/prop.txt": Buffer.of(0x61, 0xe9, 0x0a) });
    expect(found).toEqual(["treebank/a.mrg:1 failed-parse", "propbank/prop.txt:1 unreadable-file"]);
  });
});

describe("one fault gives one report", () => {
  test("a half-typed tree", async () => {
    const files = { "a.mrg": OWLS.replace("(VP (VBP hunt)", "(VP (") + BATS, "a.prop": hunt() + chase(1, "ARG0") };
    expect(await lint(files)).toEqual(["a.mrg:1 tree-syntax", "a.prop:2 duplicate-role"]);
  });

  test("a tree added before the annotated ones", async () => {
    const files = { "a.mrg": `( (INTJ (UH Hush)) )\n${OWLS}${BATS}`, "a.prop": hunt() + chase(1, "ARG0") };
    expect(await lint(files)).toEqual(["a.prop:1 stale-annotation"]);
  });

  test("a tree file in another encoding", async () => {
    const files = {
      "a.mrg": Buffer.from(`\n${OWLS.replace("Owls", "Hérons")}`, "latin1"),
      "a.prop": hunt(),
      "b.mrg": "(())",
    };
    expect(await lint(files)).toEqual(["a.mrg:2 unreadable-file", "b.mrg:1 failed-parse"]);
    expect(await lint(files, [""], { encoding: "latin1" })).toEqual(["b.mrg:1 failed-parse"]);
  });

  test("a path that does not exist", async () => {
    expect(await lint({ "b.mrg": "(())" }, ["a.mrg", "b.mrg"])).toEqual([
      "a.mrg:1 unreadable-file",
      "b.mrg:1 failed-parse",
    ]);
  });

  test("an ill-formed frame file that is both in use and in the folder", async () => {
    const files = {
      "a.mrg": OWLS,
      "a.prop": hunt(),
      "f/hunt.xml": frame("hunt", "</role>"),
      "rolecall.json": '{"frames":"f"}',
    };
    expect(await lint(files, [""], { frames: undefined })).toEqual(["f/hunt.xml:3 frame-syntax"]);
  });

  test("a CoNLL row that lacks a column", async () => {
    const rows = [
      "d 0 0 Owls NNS (TOP(S(NP*) - - (ARG0*)",
      "d 0 1 hunt VBP (VP* hunt hunt.01 (V*)",
      "d 0 2 voles (NP*)))) - - (ARG1*)",
    ];
    expect(await lint({ "a.gold_conll": rows.join("\n") })).toEqual(["a.gold_conll:3 column-count"]);
  });
});

test("each file obeys its nearest project file", async () => {
  const corpus = { "a.mrg": OWLS, "a.prop": hunt("a.mrg", 0, "ARG0") };
  const inner = Object.fromEntries(Object.entries(corpus).map(([name, text]) => [`old/${name}`, text]));
  expect(await lint({ ...corpus, ...inner, "old/rolecall.json": '{"rules":{"duplicate-role":"off"}}' })).toEqual([
    "a.prop:1 duplicate-role",
  ]);
});

test("the model is loaded once, and only for a rule that needs it", async () => {
  const loadLabeller = vi.fn(async () => ({ understands: () => false }));
  const files = { "a.mrg": OWLS, "a.prop": hunt(), "b.mrg": OWLS, "b.prop": hunt("b.mrg") };
  await lint({ "a.mrg": OWLS }, [""], { loadLabeller });
  await lint(files, [""], { loadLabeller, minimum: "error" });
  expect(loadLabeller).toHaveBeenCalledTimes(0);
  await lint(files, [""], { loadLabeller });
  expect(loadLabeller).toHaveBeenCalledTimes(1);
});

test("a run can be cancelled", async () => {
  await expect(lint({ "a.mrg": OWLS }, [""], { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
});
