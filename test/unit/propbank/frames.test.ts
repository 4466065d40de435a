import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import fc from "fast-check";
import iconv from "iconv-lite";
import { create } from "tar";
import { describe, expect, it, onTestFinished } from "vitest";
import { contentChecksum, framePack, RELEASE } from "../../../scripts/pack-frames";
import { indexFrames } from "../../../server/src/propbank/frames";
import { roleMeaning } from "../../../server/src/propbank/frames-meanings";
import { PackedFrames, packFrames } from "../../../server/src/propbank/frames-pack";
import { readFrameFile } from "../../../server/src/propbank/frames-xml";
import { readArchive } from "../../../server/src/workspace/frame-files";
import { loadUserFrames } from "../../../server/src/workspace/frames";
import { dataPath, describeWithData } from "../../support/data";
import { folderWith } from "../../support/folder";

const V31 = `<!DOCTYPE frameset SYSTEM "frameset.dtd">
<frameset><predicate lemma="zib">
  <!-- <roleset id="zib.99"/> -->
  <roleset id="zib_up.01" name="fold &amp; tie">
    <aliases><alias pos="v">zib_up</alias><alias pos="n">zibbing</alias><alias pos="l">make_zib</alias></aliases>
    <roles><role n="0" f="pag" descr="folder"><vnrole vncls="9.1" vntheta="Agent"/></role><role n="m" f="loc" descr="bench"/></roles>
    <example><text>Ada zibs
      up</text><arg n="0">Ada</arg><rel>zibs up</rel></example>
  </roleset>
</predicate></frameset>`;
const V34 = `<?xml version="1.0" encoding="utf-8"?>
<frameset><predicate lemma="zib"><roleset id="zib_up.01" name="fold &amp; tie">
  <aliases><alias pos="v">zib_up</alias><alias pos="n">zibbing</alias><alias pos="l">make_zib</alias><argalias arg="0" pos="n">zibber</argalias></aliases>
  <roles><role n="0" f="PAG" descr="folder"><rolelinks><rolelink class="put-9.1" resource="VerbNet">agent</rolelink>
    <rolelink class="Tying" resource="FrameNet">tier</rolelink></rolelinks></role><role n="M" f="LOC" descr="bench"/></roles>
  <example><text>Ada zibs up</text><propbank><arg type="ARG0" start="0" end="0">Ada</arg><rel relloc="1 2">zibs up</rel></propbank></example>
</roleset></predicate></frameset>`;
const CHINESE = `<?xml version="1.0" encoding="gb2312"?>
<verb><id> 跳 </id><frameset id="f1" cdef="跳跃" edef="jump"><role argnum="0" argrole="jumper"/></frameset></verb>`;
const ZIB = {
  id: "zib_up.01",
  name: "fold & tie",
  file: "zib",
  aliases: [
    { lemma: "zib_up", partOfSpeech: "v" },
    { lemma: "zibbing", partOfSpeech: "n" },
    { lemma: "make_zib", partOfSpeech: "l" },
  ],
  roles: [
    { role: "ARG0", description: "folder", functionLabel: "PAG", thematicRoles: ["agent"] },
    { role: "ARGM-LOC", description: "bench", functionLabel: "LOC", thematicRoles: [] },
  ],
  verbNetClasses: ["9.1"],
  examples: [
    {
      text: "Ada zibs up",
      args: [
        { role: "ARG0", text: "Ada" },
        { role: "rel", text: "zibs up" },
      ],
    },
  ],
};

const rolesetsOf = (xml: string) => readFrameFile(xml, "zib").rolesets.map(({ roleset }) => roleset);

describe("a frame file", () => {
  it.each([V31, V34, V31.replaceAll("\n", "\r\n")])("reads alike in 3.1 and 3.4", (xml) => {
    expect([rolesetsOf(xml), readFrameFile(xml, "zib").problems]).toEqual([[ZIB], []]);
  });

  it("has verbs only in PropBank I", () => {
    expect(rolesetsOf('<frameset><roleset id="zib.01" name="a > b" vncls="9.1 9.2"/></frameset>')).toMatchObject([
      { name: "a > b", aliases: [{ lemma: "zib", partOfSpeech: "v" }], verbNetClasses: ["9.1", "9.2"] },
    ]);
  });

  it("loses only the roles of a roleset that is ill-formed", () => {
    const xml = V31.replace("</predicate>", '\n<roleset id="zib.02"><roles></role></roleset></predicate>');
    expect(rolesetsOf(xml)).toEqual([ZIB, expect.objectContaining({ id: "zib.02", unreadable: true })]);
    expect(readFrameFile(xml, "zib").problems).toMatchObject([{ start: xml.lastIndexOf("</role>") }]);
  });

  it("expands no entity of its own", () => {
    const levels = Array.from({ length: 30 }, (_, n) => `<!ENTITY e${n + 1} "&e${n};&e${n};">`).join("");
    const xml = `<!DOCTYPE a [<!ENTITY e0 "ha">${levels}]><frameset><roleset id="zib.01" name="&e30;"/></frameset>`;
    expect(rolesetsOf(xml)).toMatchObject([{ name: "&e30;" }]);
  });

  it("gives places inside the text, however it is damaged", () => {
    const junk = fc.constantFrom(
      "",
      "<",
      ">",
      '"',
      "&",
      "<!--",
      "<![CDATA[",
      "<!DOCTYPE",
      "<a>".repeat(500),
      "<roleset ",
    );
    fc.assert(
      fc.property(fc.constantFrom(V31, V34, CHINESE), fc.nat(600), fc.nat(30), junk, (xml, at, cut, inserted) => {
        const text = xml.slice(0, at) + inserted + xml.slice(at + cut);
        const { rolesets, problems } = readFrameFile(text, "zib");
        return [...rolesets, ...problems].every(({ start, end }) => 0 <= start && start <= end && end <= text.length);
      }),
      { numRuns: 1000 },
    );
  });
});

describe("frames", () => {
  it("are found by alias, with or without the particle", () => {
    const frames = indexFrames("ours", [ZIB]);
    const counts = ["zib", "Zib_up", "zibbing", "make_zib", "make"].map((lemma) => frames.rolesetsOf(lemma).length);
    expect(counts).toEqual([1, 1, 1, 1, 0]);
  });

  it("answer the same when packed", () => {
    const id = fc.string({ unit: fc.constantFrom("a", "b", "_", " ", "\t", "\n", '"', "跳", "𝒜"), maxLength: 3 });
    fc.assert(
      fc.property(fc.array(id), fc.array(id), (ids, others) => {
        const frames = indexFrames(
          "ours",
          ids.map((id) => ({ ...ZIB, id, aliases: [] })),
        );
        const packed = new PackedFrames(packFrames(frames));
        expect([packed.name, new Set(packed.all())]).toEqual(["ours", new Set(frames.all())]);
        for (const key of [...ids, ...others]) {
          expect([packed.roleset(key), packed.rolesetsOf(key)]).toEqual([frames.roleset(key), frames.rolesetsOf(key)]);
        }
      }),
    );
  });

  it("say what a role means, or else its general meaning", () => {
    const meanings = ["ARG0", "R-ARG0", "ARG0-by", "ARGM-NEG", "ARGM-XYZ"].map((role) => roleMeaning(role, ZIB));
    expect(meanings).toEqual(["folder", "refers to: folder", "folder", "negation", undefined]);
  });

  it("load from a folder, with places and each file's own encoding", async () => {
    const at = folderWith({ "a/zib.xml": V31, "tiao.xml": iconv.encode(CHINESE, "gb2312"), "bad.xml": "<a>\n</b>" });
    const frames = await loadUserFrames(at());
    expect(frames.roleset("跳.01")).toMatchObject({
      name: "跳跃; jump",
      roles: [{ role: "ARG0", description: "jumper" }],
    });
    expect(frames.locate("zib_up.01")).toEqual({ file: at("a/zib.xml"), line: 4, column: 3 });
    expect(frames.problems).toMatchObject([{ code: "frame-syntax", file: at("bad.xml"), line: 2 }]);
  });

  it("load from one file or an archive, and not from nothing", async () => {
    const at = folderWith({ "frames/zib.xml": V31, "none/a.txt": "", "bad.tar": "x".repeat(2000) });
    await create({ file: at("f.tar.gz"), cwd: at(), gzip: true }, ["frames"]);
    expect((await loadUserFrames(at("f.tar.gz"))).roleset(ZIB.id)).toEqual(ZIB);
    expect((await loadUserFrames(at("frames/zib.xml"))).roleset(ZIB.id)).toEqual(ZIB);
    await expect(loadUserFrames(at("none"))).rejects.toThrow(/There are no frames in/);
    await expect(loadUserFrames(at("gone"))).rejects.toThrow(/no such file/);
    await expect(loadUserFrames(at("bad.tar"))).rejects.toThrow(/Cannot read the archive/);
  });
});

describe("the build's frames", () => {
  async function mockRelease() {
    const at = folderWith({ "release/frames/zib.xml": V31 });
    const file = at("frames-3.1.tar.gz");
    await create({ file, cwd: at(), gzip: true }, ["release"]);
    const requests: unknown[] = [];
    const server = createServer(({ url }, response) => {
      requests.push(url);
      response.writeHead(url === "/release" ? 200 : 404).end(readFileSync(file));
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const url = `http://127.0.0.1:${server.address().port}/release`;
    const checksum = contentChecksum(await readArchive(file));
    return { at, requests, source: { data: undefined, url, checksum, cache: at("cache") } };
  }

  it("come from the data folder without a download", async () => {
    const { at, requests, source } = await mockRelease();
    const pack = await framePack({ ...source, data: at() });
    expect([new PackedFrames(pack).roleset(ZIB.id), requests]).toEqual([ZIB, []]);
  });

  it("are downloaded once", async () => {
    const { requests, source } = await mockRelease();
    const pack = await framePack(source);
    expect([new PackedFrames(pack).roleset(ZIB.id), await framePack(source), requests.length]).toEqual([ZIB, pack, 1]);
  });

  it("are refused when the content differs or the server fails", async () => {
    const { at, source } = await mockRelease();
    await expect(framePack({ ...source, checksum: "other" })).rejects.toThrow(/fails its checksum/);
    await expect(framePack({ ...source, url: `${source.url}/gone` })).rejects.toThrow(/status 404/);
    expect(readdirSync(at("cache"))).toEqual([]);
  });
});

describeWithData("the released frames", () => {
  it("have the pinned checksum in 3.1", async () => {
    expect(contentChecksum(await readArchive(dataPath("frames-3.1.tar.gz")))).toBe(RELEASE.checksum);
  });

  it.each([
    ["3.1", 10_687],
    ["3.4", 11_205],
  ])("are all read in %s", async (version, count) => {
    const frames = await loadUserFrames(dataPath(`frames-${version}.tar.gz`));
    expect([[...frames.all()].filter(({ unreadable }) => !unreadable).length, frames.problems]).toEqual([count, []]);
    expect(frames.roleset("like.02")?.file).toBe("liken");
  });
});
