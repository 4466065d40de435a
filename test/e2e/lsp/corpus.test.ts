// Search, references, symbols, precedents and the work queue, across a workspace.
import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { CancellationTokenSource, type Location, type SymbolInformation } from "vscode-languageserver";
import type { Cursor } from "../../../server/src/protocol";
import {
  type CorpusQuery,
  type Hit,
  LemmasRequest,
  PatternRequest,
  PrepareSearchRequest,
  QueueRequest,
} from "../../../server/src/protocol/corpus";
import { type Action, ActionRequest, StateRequest } from "../../../server/src/protocol/workbench";
import type { TestClient } from "./client";
import { find } from "./corpus-support";
import { CLASHING, COORDINATED, eventually, serve, TRACED, TREES } from "./support";

const PROP = `a.mrg 0 2 gold buy buy.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1
a.mrg 1 1 gold eat eat.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1
`;
const CONLL = "zoo 0 0 Seals NNS (TOP(S(NP*) - - (ARG0*)\nzoo 0 1 eat VBP (VP*))) eat eat.01 (V*)\n\n";
const FILES = { "a.mrg": TREES, "a.prop": PROP, "market/b.mrg": COORDINATED, "market/b.props": CLASHING };
const BUY: CorpusQuery = { kind: "roleset", roleset: "buy.01" };

function placeOf({ uri, range: { start } }: Location): string {
  return `${path.posix.basename(uri)}:${start.line}:${start.character}`;
}

function shown(hit: Hit): string {
  return `${placeOf(hit)} ${hit.before}[${hit.match}]${hit.after}`;
}

async function search(client: TestClient, pattern: string) {
  return (await find(client, { kind: "pattern", pattern })).hits.map(shown);
}

async function places(client: TestClient, query: CorpusQuery) {
  return (await find(client, query)).hits.map(placeOf);
}

describe("search", () => {
  test("marks each match in its sentence, in tree and CoNLL files", async () => {
    const client = await serve({ ...FILES, "zoo.gold_conll": CONLL });
    await client.connection.sendRequest(PrepareSearchRequest, { isWriting: true });
    expect(await search(client, "NP %role(ARG0)")).toEqual([
      "a.mrg:0:8 [The baker] bought a boat .",
      "a.mrg:4:8 [Owls] eat mice .",
      "b.mrg:0:32 Yesterday [she] bought pears and sold plums",
      "zoo.gold_conll:0:8 [Seals] eat",
    ]);
  });

  test("places a pattern's fault", async () => {
    const { connection } = await serve(FILES);
    const check = (pattern: string) => connection.sendRequest(PatternRequest, { pattern });
    expect(await check("NP < DT")).toBeNull();
    expect(await check("NP < ) DT")).toEqual({
      isError: true,
      message: expect.stringMatching(/^Column 6, at "\) DT": /),
    });
    expect(await check("NP <")).toMatchObject({ message: expect.stringMatching(/^Column 5, at the end: /) });
    expect(await check("NP !!< DT")).toMatchObject({ isError: false });
  });

  test("stops inside an endless regular expression, and the server answers meanwhile", async () => {
    const client = await serve({ "a.mrg": "(NP (NN aab))", "b.mrg": `(NP (NN ${"a".repeat(200)}))` });
    const source = new CancellationTokenSource();
    const stopLater = () => client.hover("a.mrg", "NN").then(() => source.cancel());
    const { hits } = await find(client, { kind: "pattern", pattern: "/^(a+)+b/" }, stopLater, source.token);
    expect(hits.map(shown)).toEqual(["a.mrg:0:8 [aab]"]);
    expect(await search(client, "NN")).toHaveLength(2);
  });

  test("says when it shows only the first hits, and when there is nothing to search", async () => {
    const client = await serve({ "a.mrg": "(NP (NN a))", "b.mrg": "(NP (NN a) (NN b))\n".repeat(10_000) });
    const { hits, notice } = await find(client, { kind: "pattern", pattern: "NN" });
    expect([hits.length, notice]).toEqual([20_000, "There are more, which are not shown."]);
    expect((await find(client, { kind: "pattern", pattern: "NP %role(A0)" })).notice).toMatch(/no annotation/);
  });

  test("covers an untitled editor, but not a file's version from source control", async () => {
    const client = await serve({ "a.mrg": TREES });
    for (const uri of ["untitled:Untitled-1", "git:/a.mrg"]) {
      const textDocument = { uri, languageId: "treebank", version: 1, text: "(NP (NN kelp))" };
      await client.connection.sendNotification("textDocument/didOpen", { textDocument });
    }
    expect(await search(client, "kelp")).toEqual(["untitled:Untitled-1:0:8 [kelp]"]);
  });
});

describe.each<[string, CorpusQuery]>([
  ["search", { kind: "pattern", pattern: "__ %roleset(buy.01)" }],
  ["the index", BUY],
])("%s", (_, query) => {
  test("follows changes on disk", async () => {
    const client = await serve({ "open.mrg": TRACED, ...FILES });
    expect(await places(client, query)).toEqual(["a.mrg:1:6", "b.mrg:1:10"]);
    client.write("a.mrg", `\n${TREES}`);
    client.write("c.mrg", TREES);
    rmSync(path.join(client.folder, "market"), { recursive: true });
    expect(await places(client, query)).toEqual(["a.mrg:2:6"]);
    client.write("c.prop", PROP.replaceAll("a.mrg", "c.mrg"));
    client.write("a.prop", PROP.replace("buy.01", "buy.02"));
    expect(await places(client, query)).toEqual(["c.mrg:1:6"]);
  });

  test("follows a pointer file that serves many", async () => {
    const client = await serve({ "open.mrg": TRACED, "a.mrg": TREES, "c.mrg": TREES, "prop.txt": PROP });
    expect(await places(client, query)).toEqual(["a.mrg:1:6"]);
    client.write("prop.txt", PROP.replace("a.mrg", "c.mrg"));
    expect(await places(client, query)).toEqual(["c.mrg:1:6"]);
  });

  test("counts unsaved text, with the roles where the editor shows them, until it is dropped", async () => {
    const client = await serve(FILES);
    await client.hover("a.mrg", "bought");
    client.replace("a.mrg", "(TOP", "(TOP (NP (NN Title)))\n(TOP");
    client.replace("a.mrg", "(NN baker)", "(JJ old) (NN baker)");
    client.open("market/b.props");
    client.replace("market/b.props", "buy.01", "buy.02");
    expect((await find(client, query)).hits.map(shown)).toEqual(["a.mrg:2:6 The old baker [bought] a boat ."]);
    client.close("a.mrg");
    client.close("market/b.props");
    expect(await places(client, query)).toEqual(["a.mrg:1:6", "b.mrg:1:10"]);
  });

  test("leaves out what the settings exclude", async () => {
    const copy = (name: string) => ({ [`${name}.mrg`]: COORDINATED, [`${name}.props`]: CLASHING });
    const client = await serve({ ...FILES, ...copy("x/old-1/c"), ...copy("kept/d"), ...copy("e"), "e.skip": "" });
    const settings: Record<string, object> = {
      "files.exclude": { market: true, kept: true, "**/*.mrg": { when: "$(basename).skip" } },
      "search.exclude": { "**/old-*": true, kept: false },
    };
    client.connection.onRequest("workspace/configuration", ({ items }: { items: { section: string }[] }) =>
      items.map(({ section }) => settings[section] ?? null),
    );
    expect(await places(client, query)).toEqual(["a.mrg:1:6", "d.mrg:1:10"]);
    settings["files.exclude"] = {};
    expect(await places(client, query)).toEqual(["a.mrg:1:6", "e.mrg:1:10", "d.mrg:1:10", "b.mrg:1:10"]);
  });

  test("goes on past files that cannot be read, and reads the project's encoding", async () => {
    const client = await serve({ ...FILES, "0.mrg": "\0", "bad/rolecall.json": "{", "bad/c.mrg": TREES });
    client.write("market/rolecall.json", '{"encoding": "latin1"}');
    writeFileSync(path.join(client.folder, "market/b.mrg"), COORDINATED.replace("she", "Zoë"), "latin1");
    const { hits, problems } = await find(client, query);
    expect(hits.map(({ before }) => before)).toEqual(["The baker ", "Yesterday Zoë "]);
    expect(problems.toSorted()).toEqual([expect.stringContaining("0.mrg"), expect.stringContaining("rolecall.json")]);
  });
});

describe("labels", () => {
  test("references lead from a roleset or a role to its uses", async () => {
    const client = await serve(FILES);
    client.open("a.prop");
    client.open("market/b.props");
    const references = async (name: string, needle: string) =>
      (await client.at<Location[]>("textDocument/references", client.cursor(name, needle))).map(placeOf);
    expect(await references("a.prop", "buy$0.01")).toEqual(["a.mrg:1:6", "b.mrg:1:10"]);
    expect(await references("a.mrg", "bou$0ght")).toEqual(["a.mrg:1:6", "b.mrg:1:10"]);
    expect(await references("a.prop", "AR$0G1")).toEqual(["a.mrg:1:19", "b.mrg:1:23"]);
    expect(await references("market/b.props", "(A$00*")).toEqual(["a.mrg:0:8", "b.mrg:0:32"]);
  });

  test("a pair of roles has its examples", async () => {
    const client = await serve(FILES);
    const examples = async (...roles: [string, string]) => (await find(client, { kind: "transition", roles })).hits;
    expect(await examples("ARGM-TMP", "ARGM-LOC")).toMatchObject([
      { match: "Yesterday", note: "ARGM-TMP of buy.01, ARGM-LOC of sell.01" },
    ]);
    expect(await examples("ARGM-LOC", "ARGM-TMP")).toEqual([]);
  });

  test("workspace symbols are rolesets", async () => {
    const { connection } = await serve(FILES);
    const symbols = async (query: string) =>
      (await connection.sendRequest<SymbolInformation[]>("workspace/symbol", { query })).map(
        ({ name, containerName, location }) => `${name} ${containerName} ${placeOf(location)}`,
      );
    expect(await symbols("BUY")).toEqual(["buy.01 2 instances a.mrg:1:6"]);
    expect(await symbols("e")).toEqual(["eat.01 1 instance a.mrg:4:28", "sell.01 1 instance b.mrg:1:54"]);
  });
});

describe("similar arguments", () => {
  const similar = (client: TestClient, name: string, needle: string) =>
    find(client, { kind: "similar", cursor: client.cursor(name, needle) });

  test("are the nearest annotated ones, and never the argument itself", async () => {
    const client = await serve(FILES);
    const { title, hits } = await similar(client, "a.mrg", "boat");
    expect(title).toBe('Like "a boat" for "bought"');
    expect(hits[0]).toMatchObject({ match: "pears", note: expect.stringMatching(/^ARG1 of buy\.01, \d+% alike$/) });
    expect(hits.map(({ match }) => match)).not.toContain("a boat");
    client.open("a.prop");
    expect((await similar(client, "a.prop", "3:1")).hits).toEqual(hits);
  });

  test("serve an unlabelled tree, follow changes, and leave out the model's own labels", async () => {
    const client = await serve({ "new.mrg": TREES, ...FILES });
    const nearest = async () => (await similar(client, "new.mrg", "(NP (DT a)")).hits[0];
    expect(await nearest()).toMatchObject({ uri: client.uri("a.mrg"), note: "ARG1 of buy.01, 100% alike" });
    client.write("a.prop", PROP.replace("ARG1", "ARG2"));
    expect(await nearest()).toMatchObject({ note: "ARG2 of buy.01, 100% alike" });
    client.write("a.prop", PROP.replace("gold", "auto"));
    expect(await nearest()).toMatchObject({ match: "pears" });
  });

  test("need a phrase outside the predicate", async () => {
    const client = await serve(FILES);
    expect(await similar(client, "a.mrg", "(VP")).toMatchObject({
      hits: [],
      notice: expect.stringMatching(/^Put the cursor/),
    });
  });
});

describe("the work queue", () => {
  test("accept-and-next walks one lemma across files", async () => {
    const client = await serve({ ...FILES, "c.mrg": TREES, "d.mrg": TRACED, "e.mrg": COORDINATED });
    const { connection } = client;
    const act = async (cursor: Cursor | undefined, action: Action) => {
      if (!cursor) throw new Error("There was nowhere to go.");
      client.open(path.posix.basename(cursor.uri));
      return (await connection.sendRequest(ActionRequest, { cursor, action })) ?? {};
    };
    const progress = async () =>
      (await connection.sendRequest(StateRequest, client.cursor("a.mrg", "baker")))?.progress;

    const start = await connection.sendRequest(QueueRequest, { lemma: "buy" });
    expect(start?.cursor).toEqual(client.cursor("c.mrg", "(VBD bought"));
    expect(await progress()).toEqual({ title: "buy", done: 2, total: 4, marked: 0 });
    expect((await act(start?.cursor, { kind: "go", to: "previous" })).cursor).toEqual(
      client.cursor("a.mrg", "(VBD bought"),
    );
    const second = await act(start?.cursor, { kind: "accept" });
    expect(second.cursor).toEqual(client.cursor("e.mrg", "(VBD bought"));
    expect((await act(second.cursor, { kind: "accept" })).message).toContain('Every instance of "buy" is done.');
    expect(await progress()).toMatchObject({ done: 4, total: 4 });
    client.replace("c.props", client.text("c.props") ?? "", "");
    // The server counts only while no request comes.
    await eventually(progress).toMatchObject({ done: 3, total: 4 });

    await connection.sendRequest(QueueRequest, {});
    expect((await act(second.cursor, { kind: "go", to: "next" })).cursor).toEqual(client.cursor("e.mrg", "(VBD sold"));
  });

  test("comes back to a file that was closed without its labels", async () => {
    const client = await serve({ "a.mrg": TREES, "c.mrg": COORDINATED });
    const accept = (name: string) =>
      client.connection.sendRequest(ActionRequest, {
        cursor: client.cursor(name, "(VBD bought"),
        action: { kind: "accept" },
      });
    await client.connection.sendRequest(QueueRequest, { lemma: "buy" });
    await accept("a.mrg");
    client.open("c.mrg");
    client.close("a.mrg");
    client.close("a.props");
    expect((await accept("c.mrg"))?.cursor).toEqual(client.cursor("a.mrg", "(VBD bought"));
  });

  test("offers the focus's lemma first, and starts no queue for an absent one", async () => {
    const client = await serve(FILES);
    const cursor = client.cursor("a.mrg", "eat");
    await client.focus(cursor);
    expect(await client.connection.sendRequest(LemmasRequest, { cursor })).toEqual([
      { lemma: "eat", count: 1 },
      { lemma: "buy", count: 2 },
      { lemma: "sell", count: 1 },
    ]);
    expect(await client.connection.sendRequest(QueueRequest, { lemma: "fly" })).toEqual({
      message: 'The workspace has no instance of "fly".',
    });
  });
});
