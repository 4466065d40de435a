// `rolecall search`, and the same search in a worker thread.
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { PatternError } from "../../../server/src/query/pattern";
import { SearchThread } from "../../../server/src/workspace/search-thread";
import { rolecall } from "../../support/cli";
import { folderWith } from "../../support/folder";

const TREES = `( (S (NP-SBJ (NNS Owls)) (VP (VBP hoot))))
( (S (NP-SBJ (-NONE- *PRO*))
     (VP (VB Give) (NP (NN kelp))
         (PP (TO to) (NP (NNS seals))))))
`;
const PROP = "zoo.mrg 1 1 gold give give.01 ----- 1:0-rel 2:1-ARG1 3:1-ARG2\n";
const PROPS = "-\n-\n\ngive.01 (V*)\n- (A1*)\n- (A2*\n- *)\n\n";
const CONLL = "zoo 0 0 Owls NNS (TOP(S(NP*) - - (ARG0*)\nzoo 0 1 hoot VBP (VP*))) hoot hoot.01 (V*)\n\n";

function search(files: Record<string, string | Uint8Array>, ...args: string[]) {
  return rolecall(["search", ...args], { cwd: folderWith(files)(), input: TREES });
}

test.each([
  ["PP", "zoo.mrg:4:10: Give kelp [[to seals]]\n"],
  ["kelp|Owls", "zoo.mrg:1:19: [[Owls]] hoot\nzoo.mrg:3:28: Give [[kelp]] to seals\n"],
  ["-NONE-", "zoo.mrg:2:14: [[*PRO*]] Give kelp to seals\n"],
  ["ADJP", ""],
])("%s is marked in its sentence", (pattern, stdout) => {
  expect(search({ "zoo.mrg": TREES }, pattern, "zoo.mrg")).toEqual({ stdout, stderr: "", status: 0 });
});

test("subtrees and JSON lines", () => {
  const files = { "zoo.mrg": TREES.replaceAll("\n", "\r\n") };
  const subtree = "(VP (VB Give) (NP (NN kelp)) (PP (TO to) (NP (NNS seals))))";
  expect(search(files, "VP < PP", "zoo.mrg", "--format", "tree").stdout).toBe(`${subtree}\n`);
  expect(JSON.parse(search(files, "VP < /^N(.)/#1%v=object", "zoo.mrg", "--format", "jsonl").stdout)).toEqual({
    ...{ file: "zoo.mrg", line: 3, column: 6, endLine: 4, endColumn: 40, tree: 1, words: { start: 0, end: 4 } },
    ...{ before: "", match: "Give kelp to seals", after: "", subtree },
    ...{ names: { object: "(NP (NN kelp))" }, variables: { v: "P" } },
  });
});

test("counts over folders, packed files and standard input", () => {
  const files = { "a/one.mrg": TREES, "a/b/two.mrg.gz": gzipSync(TREES), "a/notes.txt": TREES };
  expect(search(files, "@NP", "a", "-", "--count").stdout).toBe("12\n");
});

test.each([
  [{ "zoo.mrg": TREES, "zoo.prop": PROP }, "."],
  [{ "zoo.mrg": TREES, "zoo.props": PROPS }, "zoo.mrg"],
  [{ "zoo.mrg": TREES, "zoo.prop": "", "zoo.props": PROPS }, "zoo.props"],
])("roles come from the companion: %#", (files, path) => {
  const { stdout } = search(files, "__ %role(ARG2, give.01)", path, "--format", "tree");
  expect(stdout).toBe("(PP (TO to) (NP (NNS seals)))\n");
});

test("a CoNLL file is searched by its own trees and roles", () => {
  const { stdout } = search({ "zoo.gold_conll": CONLL }, "__ %roleset(hoot)", "zoo.gold_conll");
  expect(stdout).toBe("zoo.gold_conll:2:9: Owls [[hoot]]\n");
});

test("a bad pattern is pointed at", () => {
  expect(search({}, "NP < (DT $ =x)", "-")).toEqual({
    stdout: "",
    stderr: 'rolecall: pattern, column 13: No node before this is named "x".\n  NP < (DT $ =x)\n              ^\n',
    status: 2,
  });
});

test.each([
  [["NP", "zoo.mrg", "--cuont"], 2, "unknown option '--cuont'"],
  [["-C", "NP", "zoo.mrg"], 2, "unknown option '-C'"],
  [["NP", "absent.mrg"], 1, "absent.mrg"],
  [["NP", "empty"], 1, "no tree files"],
  [["NP", "empty/notes.txt"], 1, "has no trees"],
  [["NP %role(A0)", "zoo.mrg"], 1, "no annotation"],
])("%j is refused", (args, status, message) => {
  const result = search({ "zoo.mrg": TREES, "empty/notes.txt": "Feed the seals.\n" }, ...args);
  expect(result).toEqual({ stdout: "", stderr: expect.stringContaining(message), status });
});

test("damage is reported, and the search goes on", () => {
  const files = { "a.mrg": Uint8Array.of(40, 0xff, 41), "b.mrg": `( (S (NP (NN eel))\n\n${TREES}` };
  const { stdout, stderr, status } = search(files, "NP", ".", "--count");
  expect([stdout, status]).toEqual(["3\n", 1]);
  expect(stderr).toMatch(/a\.mrg:1: The encoding.*\n.*b\.mrg:1:3: This tree lacks/);
});

test.each(["text", "tree", "jsonl"])("no control character reaches the terminal as %s", (format) => {
  const { stdout } = search({ "a.mrg": "(NP (NN a\u009b2J\u007f) (NN b\u001b))" }, "NP", "a.mrg", "--format", format);
  expect(stdout).toContain("2J");
  expect(stdout.trimEnd()).not.toMatch(/\p{Cc}/u);
});

describe("in a worker", () => {
  function searchIn(path: string, pattern: string, signal?: AbortSignal) {
    return new SearchThread([{ path, excludes: [] }]).search({ pattern, editors: [] }, signal);
  }

  async function collect(pattern: string, folder: string) {
    const lines: number[] = [];
    for await (const { hits } of searchIn(folder, pattern)) lines.push(...hits.map(({ line }) => line));
    return lines;
  }

  test("all results arrive, in order", async () => {
    const at = folderWith({ "zoo.mrg": TREES.repeat(1500) });
    expect(await collect("PP", at())).toEqual(Array.from({ length: 1500 }, (_, copy) => 4 * copy + 4));
  });

  test("bad patterns and paths throw", async () => {
    await expect(collect("NP <", folderWith()())).rejects.toBeInstanceOf(PatternError);
    await expect(collect("NP", folderWith()("absent"))).rejects.toMatchObject({ name: "InputError" });
  });

  test("it stops inside an endless regular expression", async () => {
    const at = folderWith({ "a.mrg": "(NP (NN aab))", "b.mrg": `(NP (NN ${"a".repeat(200)}))` });
    const controller = new AbortController();
    const matches: string[] = [];
    for await (const { hits } of searchIn(at(), "/^(a+)+b/", controller.signal)) {
      matches.push(...hits.map(({ match }) => match));
      setTimeout(() => controller.abort(), 200);
    }
    expect(matches).toEqual(["aab"]);
  });
});
