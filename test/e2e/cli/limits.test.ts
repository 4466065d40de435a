import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { rolecall } from "../../support/cli";
import { folderWith } from "../../support/folder";

const TREE = "( (S (NP-SBJ (PRP We)) (VP (VBD sold) (NP (NN tea)))))\n";
const BLOCK = "-\t(A0*)\nsell.01\t(V*)\n-\t(A1*)\n\n";

/** Runs commands in a heap that none of the refused inputs would fit in once parsed. */
function capped(files: Parameters<typeof folderWith>[0]) {
  const at = folderWith({ "z.mrg": TREE, "z.props": BLOCK, ...files });
  const run = (line: string) => rolecall(line.split(" "), { cwd: at(), node: ["--max-old-space-size=160"] });
  return Object.assign(run, { at });
}

function expectRefusal({ stdout, stderr, status }: ReturnType<typeof rolecall>, cause: RegExp): void {
  expect(stdout + stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stderr.length < 1000]).toEqual([1, true]);
}

describe("past a limit", { timeout: 300_000 }, () => {
  it.each([
    ["100,000 open brackets", `${"(".repeat(100_000)}VBD`, /a.mrg:2:1: .*more than 500 levels/],
    ["50,000 words", `( (S ${"(VBD sold) ".repeat(50_000)}))`, /a.mrg:2:1: .*more than 2000 terminals/],
  ])("a tree of %s is refused alone", (_, tree, cause) => {
    const run = capped({ "a.mrg": `${TREE}${tree}\n${TREE}`, "a.props": `${BLOCK}-\n\n${BLOCK}` });
    const [labelled, found] = [run("label a.mrg"), run("search VBD a.mrg --count")];
    expect([labelled.stdout, found.stdout]).toEqual([`${BLOCK}-\n\n${BLOCK}`, "2\n"]);
    const others = ["lint a.mrg --no-model", "convert a.props --to prop", "score a.props a.props --trees a.mrg"];
    for (const result of [labelled, found, ...others.map(run)]) expectRefusal(result, cause);
  });

  it.each([
    ["one line of 100 MB", () => Buffer.alloc(100 << 20, "tea "), /line 1 is over 32 MB/],
    ["binary data", () => Buffer.from(Array.from({ length: 100_000 }, (_, at) => (at * 37) % 256)), /binary file/],
    [
      "gzip data of 4 GB",
      () => Buffer.concat(Array(4000).fill(gzipSync(`${" ".repeat(999)}\n`.repeat(1000)))),
      /more than 200 times its size/,
    ],
  ])("a file of %s is refused alone", (_, bytes, cause) => {
    const run = capped({});
    for (const name of ["a.mrg", "b.props"]) writeFileSync(run.at(name), bytes());
    const [labelled, found] = [run("label a.mrg z.mrg"), run("search VBD a.mrg z.mrg --count")];
    expect([labelled.stdout, found.stdout]).toEqual([BLOCK, "1\n"]);
    const others = ["lint a.mrg z.mrg --no-model", "convert b.props --to props", "score b.props z.props"];
    for (const result of [labelled, found, ...others.map(run)]) expectRefusal(result, cause);
  });

  it.each([
    ["b.props", "-\n".repeat(50_000), /more than 2000 rows/],
    ["b.props", `go${" *".repeat(1_000_000)}\n`, /more than 2000 role columns/],
    ["b.props", `go (V*)\n${"- (A0(A1*))\n".repeat(1500)}`, /more than 2000 arguments/],
    ["b.props", `go ${"(A".repeat(4_000_000)}*\n`, /is not a cell/],
    ["b.prop", `z.mrg 0 1 gold sell.01 -----${" 0:1-ARG0".repeat(50_000)}\n`, /more than 20000 characters/],
  ])("annotation is refused (%#)", (name, text, cause) => {
    const run = capped({ [name]: text });
    expectRefusal(run(`lint ${name} --no-model`), cause);
    expectRefusal(run(`convert ${name} --to ${name.slice(2)}`), cause);
  });

  it("nested entities in a frame file are not expanded", () => {
    const entities = Array.from({ length: 30 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`);
    const roleset = '<roleset id="sell.01" name="&e30;"><roles><role n="0" descr="&e30;"/></roles></roleset>';
    const run = capped({
      "f/sell.xml": `<!DOCTYPE frameset [<!ENTITY e0 "ha">${entities.join("")}]><frameset>${roleset}</frameset>`,
    });
    expect(run("label z.mrg --frames f --to text").stdout).toContain("sell.01 (&e30;)");
    expect(run("lint z.mrg --frames f --no-model").stdout).toContain("[unknown-role]");
    expect(run("convert z.props --to prop --frames f").stdout).toContain("sell sell.01");
  });
});

describe("within the limits", { timeout: 300_000 }, () => {
  it("a sentence of 2,000 predicates is read", () => {
    const row = (word: number) => `go${" *".repeat(word)} (V*)${" *".repeat(1999 - word)}\n`;
    const at = folderWith({ "a.props": Array.from({ length: 2000 }, (_, word) => row(word)).join("") });
    expect(rolecall(["convert", at("a.props"), "--to", "props", "-o", at("b.props")]).status).toBe(0);
  });

  it("a tree of 500 levels is labelled and searched", () => {
    const run = capped({ "a.mrg": TREE.replace("(NP (NN tea))", `${"(NP ".repeat(496)}(NN tea)${")".repeat(496)}`) });
    expect(run("label a.mrg")).toMatchObject({ stdout: BLOCK, status: 0 });
    expect(run("search NP<<NN a.mrg --count").stdout).toBe("496\n");
  });

  it("comments that are never closed do not hide the trees after them", () => {
    expect(capped({ "a.mrg": "/* note\n".repeat(200_000) + TREE })("search VBD a.mrg --count").stdout).toBe("1\n");
  });
});
