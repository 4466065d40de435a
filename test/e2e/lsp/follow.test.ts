import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import type { TestClient } from "./client";
import { eventually, serve } from "./support";

const BAKER = "( (S (NP-SBJ (DT The) (NN baker)) (VP (VBD bought) (NP (DT a) (NN boat)) (NP-TMP (NN today))) (. .)))\n";
const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP eat) (NP (NNS mice))) (. .)))\n";
const RAIN = "( (NP (NN Rain)))\n";
// No model would give these roles, so those that show are the saved ones.
const BUY = "a.mrg 0 2 gold buy buy.01 ----- 0:1-ARG4 2:0-rel 3:1-ARG3 5:1-ARGM-MNR\n";
const BUY_LATER = "a.mrg 0 3 gold buy buy.01 ----- 0:1-ARG4 3:0-rel 4:1-ARG3 6:1-ARGM-MNR\n";
const EAT = "a.mrg 1 1 gold eat eat.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1\n";
const COLUMNS = "-\t(A4*\n-\t*)\nbuy.01\t(V*)\n-\t(A3*\n-\t*)\n-\t(AM-MNR*)\n-\t*\n\n-\n-\n-\n-\n\n";
const ROLES = ["ARG4", "ARG3", "ARGM-MNR"];

async function start(files: Record<string, string> = {}): Promise<TestClient> {
  return settled(await serve({ "a.mrg": BAKER + OWLS, "a.prop": BUY + EAT, ...files }));
}

/** The first request waits for the trees to be paired, and the second for their companions to be read. */
async function settled(client: TestClient): Promise<TestClient> {
  for (const _ of [1, 2]) await client.connection.sendRequest("rolecall/treesSaved", { uri: client.uri("a.mrg") });
  return client;
}

function disk({ folder }: TestClient, name: string): string | undefined {
  return existsSync(path.join(folder, name)) ? readFileSync(path.join(folder, name), "utf8") : undefined;
}

/** Saves the trees, and waits until the server has brought their companions along. */
async function save(client: TestClient, name = "a.mrg"): Promise<void> {
  client.save(name);
  await client.connection.sendRequest("rolecall/treesSaved", { uri: client.uri(name) });
}

async function roles(client: TestClient, word = "bought"): Promise<string[]> {
  const documents = await client.focus(client.cursor("a.mrg", word));
  const marks = documents.flatMap((document) => document.marks).filter(({ saved, label }) => saved && /^A/.test(label));
  return marks.map(({ label }) => label.split(" ")[0].replace(/^A(?!RG)/, "ARG"));
}

const stale = (client: TestClient, name = "a.mrg") =>
  client.problems(name).flatMap(({ code, message }) => (code === "stale-annotation" ? [message] : []));

const addWord = (client: TestClient) => client.replace("a.mrg", "(NN baker)", "(JJ old) (NN baker)");

async function fix(client: TestClient, name: string, needle: string, title: string): Promise<void> {
  const action = (await client.actions(name, needle)).find((own) => own.title.startsWith(title));
  expect(action, title).toBeDefined();
  await client.run(action?.command);
}

describe("while the trees are edited", () => {
  test("saved roles stay on their constituents, nothing is written, and nothing is stale", async () => {
    const client = await start();
    client.replace("a.mrg", BAKER, RAIN + BAKER);
    addWord(client);
    expect(await roles(client)).toEqual(ROLES);
    const [{ marks }] = await client.focus(client.cursor("a.mrg", "bought"));
    expect(marks.map(({ chip }) => chip)).toContainEqual(client.cursor("a.mrg", "(NP (DT a)").position);
    expect([disk(client, "a.prop"), stale(client), stale(client, "a.prop")]).toEqual([BUY + EAT, [], []]);
  });

  test("they stay in a very large file too, with edits far apart and after an added sentence", async () => {
    const client = await start({
      "a.mrg": BAKER + RAIN.repeat(4000) + OWLS,
      "a.prop": BUY + EAT.replace(" 1 1 ", " 4001 1 "),
    });
    addWord(client);
    client.replace("a.mrg", "(NNS Owls)", "(JJ Grey) (NNS Owls)");
    expect([await roles(client), await roles(client, "eat")]).toEqual([ROLES, ["ARG0", "ARG1"]]);
    client.replace("a.mrg", RAIN, RAIN + RAIN);
    expect([await roles(client), await roles(client, "eat")]).toEqual([ROLES, ["ARG0", "ARG1"]]);
  });

  test("labelling brings the companion along first, and closing without saving takes it back", async () => {
    const client = await start({ "a.prop": BUY });
    addWord(client);
    await client.label("a.mrg", "eat");
    expect(client.text("a.prop")).toMatch(new RegExp(`^${BUY_LATER}a.mrg 1 1 .* eat.01`));
    await save(client, "a.prop");
    client.close("a.prop");
    client.close("a.mrg");
    await eventually(() => disk(client, "a.prop")).toMatch(new RegExp(`^${BUY}a.mrg 1 1 .* eat.01`));
    await eventually(() => readdirSync(client.folder).sort()).toEqual(["a.mrg", "a.prop"]);
  });

  test("a companion that was saved ahead of its trees is understood after a crash", async () => {
    const crashed = await start({ "a.prop": BUY });
    addWord(crashed);
    await crashed.label("a.mrg", "eat");
    await save(crashed, "a.prop");
    const client = await start(
      Object.fromEntries(readdirSync(crashed.folder).map((name) => [name, disk(crashed, name) ?? ""])),
    );
    expect(await roles(client)).toEqual(ROLES);
    await eventually(() => stale(client)).toEqual([expect.stringContaining("another version of these trees")]);
    await fix(client, "a.mrg", "baker", "Bring the annotation along");
    expect(disk(client, "a.prop")).toContain(BUY);
  });
});

describe("saving the trees", () => {
  test("brings a .prop and a .props along, and undoing gives back the same bytes", async () => {
    const client = await start({ "a.props": COLUMNS });
    addWord(client);
    client.replace("a.mrg", "(NP-TMP (NN today))", "(NN today)");
    await save(client);
    expect(disk(client, "a.prop")).toBe(BUY_LATER.replace("6:1", "6:0") + EAT);
    expect(disk(client, "a.props")).toBe(COLUMNS.replace("(A4*\n", "(A4*\n-\t*\n"));
    client.replace("a.mrg", "(JJ old) ", "");
    client.replace("a.mrg", "(NN today)", "(NP-TMP (NN today))");
    await save(client);
    expect([disk(client, "a.prop"), disk(client, "a.props")]).toEqual([BUY + EAT, COLUMNS]);
    expect(readdirSync(client.folder).sort()).toEqual(["a.mrg", "a.prop", "a.props"]);
  });

  test("changes only their own lines of a shared prop.txt", async () => {
    const other = BUY.replace("a.mrg", "b.mrg");
    const client = await serve({ "a.mrg": BAKER + OWLS, "b.mrg": BAKER, "prop.txt": other + BUY + EAT });
    client.replace("a.mrg", OWLS, "");
    addWord(client);
    await save(client);
    expect(disk(client, "prop.txt")).toBe(other + BUY_LATER);
    expect(disk(client, "prop.txt.aside")).toContain("eat.01");
  });

  test("keeps the unsaved edits of a companion, and an undo there is followed again", async () => {
    const client = await start();
    client.open("a.prop");
    client.replace("a.prop", "2:1-ARG1", "2:1-ARG2");
    addWord(client);
    await save(client);
    const edited = EAT.replace("ARG1", "ARG2");
    expect(client.text("a.prop")).toBe(BUY_LATER + edited);
    client.replace("a.prop", BUY_LATER, BUY);
    expect(await roles(client)).toEqual(ROLES);
    await save(client);
    expect(client.text("a.prop")).toBe(BUY_LATER + edited);
  });

  test("keeps the annotation of the copy of a sentence that was not removed", async () => {
    const client = await start({
      "a.mrg": BAKER + BAKER + OWLS,
      "a.prop": BUY.replace("ARG4", "ARG0") + BUY.replace(" 0 ", " 1 "),
    });
    client.replace("a.mrg", BAKER, "");
    await save(client);
    expect(disk(client, "a.prop")).toBe(BUY);
    expect(disk(client, "a.prop.aside")).toContain("0:1-ARG0");
  });

  test("half typed, keeps the roles in sight and beside the companion, through closing and reopening", async () => {
    const client = await start();
    client.replace("a.mrg", "(NN baker)", "(JJ (NN baker)");
    await save(client);
    expect([disk(client, "a.prop"), disk(client, "a.prop.aside")]).toEqual([EAT, expect.stringContaining(BUY.trim())]);
    client.close("a.mrg");
    client.open("a.mrg");
    await eventually(() => stale(client)).toEqual([expect.stringContaining("half typed")]);
    expect(await roles(client)).toEqual(ROLES);
    client.replace("a.mrg", "(JJ ", "(JJ old) ");
    await save(client);
    expect([disk(client, "a.prop"), disk(client, "a.prop.aside")]).toEqual([BUY_LATER + EAT, undefined]);
    await eventually(() => stale(client)).toEqual([]);
  });

  test("that were opened with unsaved edits follows from those on disk", async () => {
    const client = await serve({ "other.mrg": RAIN, "a.mrg": BAKER + OWLS, "a.prop": BUY + EAT });
    addWord(client);
    client.open("a.mrg");
    await save(await settled(client));
    expect(disk(client, "a.prop")).toBe(BUY_LATER + EAT);
  });
});

describe("on disk", () => {
  test("trees that another program changed are followed, and flagged until they are saved", async () => {
    const client = await start();
    addWord(client);
    client.write("a.mrg", client.text("a.mrg") ?? "");
    await eventually(() => stale(client)).toEqual([expect.stringContaining("Save them to bring it along")]);
    await save(client);
    expect(disk(client, "a.prop")).toBe(BUY_LATER + EAT);
  });

  test("trees and a companion that changed together are left as they are", async () => {
    const client = await start();
    client.replace("a.mrg", "(NP (DT a)", "(NP (-NONE- *)) (NP (DT a)");
    const checkedOut = BUY.replace("3:1-ARG3 5:1-ARGM-MNR", "3:1-ARG3") + EAT;
    client.write("a.mrg", client.text("a.mrg") ?? "");
    client.write("a.prop", checkedOut);
    await save(client);
    expect(disk(client, "a.prop")).toBe(checkedOut);
  });
});

describe("set-aside annotation", () => {
  test("is flagged on its tree, and is discarded only when the user agrees", async () => {
    const client = await start({ "a.props": COLUMNS });
    client.replace("a.mrg", " (NP-TMP (NN today))", "");
    await save(client);
    await eventually(() => stale(client)).toEqual([expect.stringContaining('ARGM-MNR "today" of buy.01')]);
    await fix(client, "a.mrg", "baker", "Discard");
    expect(disk(client, "a.prop.aside")).toContain("today");
    client.answer = "Discard";
    await fix(client, "a.mrg", "baker", "Discard");
    expect(readdirSync(client.folder).sort()).toEqual(["a.mrg", "a.prop", "a.props"]);
    await eventually(() => stale(client)).toEqual([]);
  });

  test("can be put back on a retyped predicate, and stays on disk until the companion is saved", async () => {
    const client = await start();
    client.replace("a.mrg", "bought", "bougth");
    await save(client);
    await fix(client, "a.mrg", "baker", "Put buy.01 back");
    expect([client.text("a.prop"), disk(client, "a.prop.aside")]).toEqual([
      BUY + EAT,
      expect.stringContaining("buy.01"),
    ]);
    await save(client, "a.prop");
    expect(disk(client, "a.prop.aside")).toBeUndefined();
  });
});

test("stale annotation is reported once, shows no roles, refuses labels, and is repaired after a preview", async () => {
  const client = await start({ "a.mrg": RAIN + BAKER + OWLS });
  client.open("a.prop");
  await eventually(() => client.problems("a.prop").map(({ message }) => message)).toEqual([
    expect.stringContaining("belongs to trees 1 to 2"),
  ]);
  expect(await roles(client)).toEqual([]);
  await client.label("a.mrg", "eat");
  expect(client.messages).toEqual([expect.stringContaining("a.prop is out of step")]);
  await fix(client, "a.prop", "0 2", "Repair");
  expect([client.questions[0].detail, client.text("a.prop")]).toEqual([
    expect.stringContaining("→ 1 2 gold buy"),
    BUY + EAT,
  ]);
  client.answer = "Repair";
  await fix(client, "a.mrg", "Rain", "Repair");
  expect(client.text("a.prop")).toBe(BUY.replace(" 0 ", " 1 ") + EAT.replace(" 1 ", " 2 "));
  await eventually(() => [stale(client), stale(client, "a.prop")]).toEqual([[], []]);
  expect(await roles(client)).toEqual(ROLES);
});

test("lines that fit no tree can be set aside, so that labelling can go on", async () => {
  const lost = "a.mrg 7 1 gold go go.01 ----- 1:0-rel\n";
  const client = await start({ "a.prop": BUY + lost });
  await eventually(() => stale(client)).toEqual([expect.stringContaining("only 2 trees")]);
  await fix(client, "a.mrg", "Owls", "Set aside");
  expect([client.text("a.prop"), disk(client, "a.prop.aside")]).toEqual([BUY, expect.stringContaining(lost.trim())]);
  await client.label("a.mrg", "eat");
  expect(client.text("a.prop")).toContain("eat.01");
  await eventually(() => stale(client)).toEqual([expect.stringContaining("go.01 did not fit tree 7")]);
});

test("deleting the file of set-aside annotation settles it", async () => {
  const client = await start();
  client.replace("a.mrg", OWLS, "");
  await save(client);
  await eventually(() => stale(client)).toEqual([expect.stringContaining("is gone")]);
  rmSync(path.join(client.folder, "a.prop.aside"));
  await eventually(() => stale(client)).toEqual([]);
  await save(client);
  expect(disk(client, "a.prop.aside")).toBeUndefined();
});
