import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../server/src/treebank/problem";
import { installedPath } from "../../../server/src/workspace/installation";
import { readText } from "../../../server/src/workspace/read";
import { streamTrees } from "../../../server/src/workspace/segments";
import { writeText } from "../../../server/src/workspace/write";
import { folderWith } from "../../support/folder";

const TEXT = "(IP (NN 山羊)\r\n  (VV 跳))\r\n";

describe("reading and writing back", () => {
  it.each([
    ["utf-8", false, undefined],
    ["utf-8", true, undefined],
    ["utf-16le", true, undefined],
    ["utf-16be", true, undefined],
    ["utf-16le", false, "utf-16le"],
    ["gb2312", false, "gb2312"],
    ["utf-8", false, "gb2312"],
    ["utf-16le", true, "gb2312"],
  ])("keeps the bytes of %s (mark: %s, named: %s)", async (name, addBOM, named) => {
    const bytes = iconv.encode(TEXT, name, { addBOM });
    const at = folderWith({ a: bytes });
    const { text, encoding } = await readText(at("a"), { encoding: named });
    expect(text).toBe(TEXT);
    await writeText(at("b"), text, { encoding });
    expect(readFileSync(at("b"))).toEqual(bytes);
  });

  it("keeps any text, wherever the pieces cut it", async () => {
    const at = folderWith();
    const unit = fc.constantFrom("a", "\n", "é", "羊", "𝒜", "\r\n");
    const name = fc.constantFrom("utf-8", "utf-16le", "utf-16be");
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, minLength: 1 }), name, async (part, name) => {
        const text = part.repeat(70_000 / part.length);
        await writeText(at("a"), text, { force: true, encoding: { name, bom: true } });
        expect((await readText(at("a"))).text === text).toBe(true);
      }),
      { numRuns: 20 },
    );
  });

  it("unpacks and packs gzip", async () => {
    const at = folderWith({ "a.mrg.gz": gzipSync(TEXT), empty: "" });
    expect((await readText(at("a.mrg.gz"))).text).toBe(TEXT);
    expect((await readText(at("empty"))).text).toBe("");
    await writeText(at("b.gz"), TEXT);
    expect(gunzipSync(readFileSync(at("b.gz"))).toString()).toBe(TEXT);
  });

  it("numbers and places streamed trees", async () => {
    const at = folderWith({ a: "( (S (NN owl)\n   (VBD flew)))\n".repeat(5000) });
    let last: unknown;
    for await (const batch of streamTrees(at("a"))) last = batch.at(-1) ?? last;
    expect(last).toMatchObject({ number: 4999, place: { line: 9999, column: 1 } });
  });
});

describe("refusing to read", () => {
  it.each([
    [
      "bytes of another encoding",
      Buffer.concat([Buffer.from("a\n".repeat(50_000)), iconv.encode(TEXT, "gb2312")]),
      /a:50001: The encoding of this file is not utf-8.*--encoding/,
    ],
    ["a cut character", Buffer.from("a\n羊").subarray(0, 4), /a:2: The encoding/],
    ["a binary file", Buffer.of(0x7f, 0x45, 0x4c, 0x46, 2, 1, 0, 0, 0xff), /binary file/],
    ["UTF-16 without a mark", Buffer.from("(S (NN a))", "utf16le"), /utf-16le/],
    ["the line ends of old Macs", Buffer.from("-\r-\r"), /bare carriage return/],
    ["cut gzip data", gzipSync(TEXT).subarray(0, 20), /ends too early/],
    [
      "a gzip bomb",
      Buffer.concat(Array(2000).fill(gzipSync(`${" ".repeat(999)}\n`.repeat(1000)))),
      /200 times its size/,
    ],
    ["one huge line", Buffer.alloc(33 << 20, "a"), /line 1 is over 32 MB long/],
  ])("names the cause for %s", async (_, bytes, message) => {
    const read = readText(folderWith({ a: bytes })("a"));
    await expect(read).rejects.toThrow(InputError);
    await expect(read).rejects.toThrow(message);
  });

  it("names a missing file, a folder and an unknown encoding", async () => {
    const at = folderWith({ a: "a" });
    await expect(readText(at("b"))).rejects.toThrow(/b: there is no such file/);
    await expect(readText(at())).rejects.toThrow(/it is a folder/);
    await expect(readText(at("a"), { encoding: "runes" })).rejects.toThrow(/"runes" is not a known encoding/);
  });
});

describe("writing", () => {
  it("replaces nothing unless forced, not even a file that appears meanwhile", async () => {
    const at = folderWith({ a: "old" });
    await expect(writeText(at("a"), "new")).rejects.toThrow(/exists. Use --force/);
    function* racing() {
      writeFileSync(at("b"), "theirs");
      yield "ours";
    }
    await expect(writeText(at("b"), racing())).rejects.toThrow(/exists/);
    expect(readdirSync(at()).map((name) => readFileSync(at(name), "utf8"))).toEqual(["old", "theirs"]);
  });

  it("leaves the old file whole when the text fails or cannot be encoded", async () => {
    const at = folderWith({ "a.gz": "old" });
    function* failing() {
      yield "half";
      throw new InputError("bad tree");
    }
    await expect(writeText(at("a.gz"), failing(), { force: true })).rejects.toThrow("bad tree");
    const encoding = { name: "latin1", bom: false };
    await expect(writeText(at("a.gz"), TEXT, { force: true, encoding })).rejects.toThrow('latin1, has no "山"');
    expect(readdirSync(at()).map((name) => readFileSync(at(name), "utf8"))).toEqual(["old"]);
  });

  it.skipIf(process.platform === "win32")("keeps a file's mode, and a link a link", async () => {
    const at = folderWith({ a: "old" });
    chmodSync(at("a"), 0o660);
    symlinkSync("a", at("link"));
    await writeText(at("link"), "new", { force: true });
    expect([readFileSync(at("a"), "utf8"), statSync(at("a")).mode & 0o777]).toEqual(["new", 0o660]);
    expect(lstatSync(at("link")).isSymbolicLink()).toBe(true);
  });

  it("does not replace a read-only file", async () => {
    const at = folderWith({ a: "old" });
    chmodSync(at("a"), 0o444);
    await expect(writeText(at("a"), "new", { force: true })).rejects.toThrow(/read-only/);
  });

  it.skipIf(!existsSync("/dev/full"))("reports a full disk", async () => {
    await expect(writeText("/dev/full", "new")).rejects.toThrow(/the disk is full/);
  });

  it.skipIf(process.platform === "win32")("leaves only the old file after Ctrl-C", async () => {
    const at = folderWith({ a: "old" });
    const script = `import { writeText } from "./server/src/workspace/write.ts";
      async function* slow() { yield "half"; console.log("writing"); await new Promise((end) => setTimeout(end, 50_000)); }
      await writeText(process.argv[1], slow(), { force: true });`;
    const args = ["--import", "tsx", "--input-type=module", "-e", script, at("a")];
    const child = spawn(process.execPath, args, { cwd: installedPath() });
    await once(child.stdout, "data");
    expect(readdirSync(at())).toHaveLength(2);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(readdirSync(at()).map((name) => readFileSync(at(name), "utf8"))).toEqual(["old"]);
  });
});
