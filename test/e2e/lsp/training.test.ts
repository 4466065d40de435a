import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver";
import { printAnnotation } from "../../../server/src/propbank/write";
import { chineseCorpus, englishCorpus } from "../../support/toy-corpus";
import type { TestClient } from "./client";
import { eventually, serve, TREES } from "./support";

function filesOf(name: string, corpus, annotator = "gold") {
  const file = `${name}.mrg`;
  const lines = corpus.map(({ tree, propositions }, number) =>
    printAnnotation("prop", { file, number, tree, propositions: propositions.map((own) => ({ ...own, annotator })) }),
  );
  return { [file]: corpus.map(({ tree }) => tree.text).join(""), [`${name}.prop`]: lines.join("") };
}

const ENGLISH = filesOf("en", englishCorpus());
const NOTICE = /No suggestions.*language/;

function plan(client: TestClient) {
  return client.connection.sendRequest("rolecall/planTraining", { folders: [client.folder] });
}

function train(client: TestClient, order = {}, { token } = new CancellationTokenSource()) {
  const params = { folders: [client.folder], adapt: false, output: "model", ...order };
  return client.connection.sendRequest("rolecall/train", params, token);
}

function meta(client: TestClient) {
  return JSON.parse(readFileSync(path.join(client.folder, "model/meta.json"), "utf8"));
}

async function notice(client: TestClient, name: string) {
  return (await client.connection.sendRequest("rolecall/status", { uri: client.uri(name) })).notice;
}

test("it adapts the model in use to reviewed lines, and not to the model's own", async () => {
  const client = await serve({ ...ENGLISH, ...filesOf("guessed", englishCorpus("ARGM-TMP"), "auto") });
  const tasks = new Set();
  client.connection.onNotification("rolecall/trainingProgress", ({ task }) => tasks.add(task));
  expect(await plan(client)).toEqual({ propositions: 150, isLarge: false, isAdaptable: true });
  expect(await train(client, { adapt: true })).toEqual({ propositions: 150, leftOut: 0, isInUse: false });
  expect(meta(client).adaptedFrom).toMatch(/^[\da-f]{64}$/);
  expect(tasks.size).toBeGreaterThan(1);
  expect(client.questions).toEqual([]);
});

test("it replaces a model only when told to, and cancelling keeps the earlier one", async () => {
  const client = await serve({ ...ENGLISH, "model/meta.json": '"earlier"' });
  expect(await train(client)).toBeNull();
  expect(client.questions).toMatchObject([{ message: "Replace the model in model?" }]);
  client.answer = "Replace";
  const source = new CancellationTokenSource();
  const listener = client.connection.onNotification("rolecall/trainingProgress", () => source.cancel());
  expect(await train(client, {}, source)).toBeNull();
  expect(meta(client)).toBe("earlier");
  listener.dispose();
  const [first, second] = await Promise.all([train(client), train(client)]);
  expect([first.propositions, second, client.messages]).toEqual([150, null, ["A model is being trained already."]]);
  expect(meta(client).language).toBe("english");
});

test.each([
  ["in Restricted Mode", { trusted: false }, "model", /Restricted Mode/],
  ["outside the workspace", {}, "../model", /inside the workspace/],
  ["into the workspace's own folder", {}, ".", /of its own/],
])("it refuses to train %s", async (_, options, output, message) => {
  const client = await serve(ENGLISH, options);
  expect(await train(client, { output })).toBeNull();
  expect(client.messages).toEqual([expect.stringMatching(message)]);
  expect(existsSync(path.join(client.folder, output, "meta.json"))).toBe(false);
});

test("a workspace of unreviewed lines has nothing to teach", async () => {
  const client = await serve(filesOf("guessed", englishCorpus(), "auto"));
  expect(await plan(client)).toBeNull();
  expect(client.messages).toEqual([expect.stringMatching(/nothing to learn.*auto/)]);
});

test("Chinese trees get a notice from the English model, and English ones from a Chinese model", async () => {
  const settings = { model: { path: "" } };
  const chinese = chineseCorpus();
  const client = await serve(filesOf("zh", chinese), { settings });
  expect(await plan(client)).toMatchObject({ isAdaptable: false });
  expect(await train(client)).toMatchObject({ isInUse: false });
  client.write("new.mrg", chinese[3].tree.text);
  client.write("en.mrg", TREES);
  client.open("new.mrg");
  client.open("en.mrg");
  expect(await client.chips("new.mrg", "咬")).toEqual([]);
  expect([await notice(client, "new.mrg"), await client.hover("new.mrg", "咬")]).toEqual(
    Array(2).fill(expect.stringMatching(NOTICE)),
  );
  expect(await notice(client, "en.mrg")).toBeUndefined();

  settings.model.path = "model";
  await client.connection.sendNotification("workspace/didChangeConfiguration", { settings: null });
  await eventually(() => client.chips("new.mrg", "咬")).toEqual(["咬.01", "ARG0", "ARG1"]);
  expect(await notice(client, "new.mrg")).toBeUndefined();
  expect(await client.chips("en.mrg", "bought")).toEqual([]);
  expect([await notice(client, "en.mrg"), await client.hover("en.mrg", "bought")]).toEqual(
    Array(2).fill(expect.stringMatching(NOTICE)),
  );
  await client.label("en.mrg", "bought");
  expect([client.messages, client.text("en.props")]).toEqual([[expect.stringMatching(/language/)], undefined]);
});

test("a model written over the one in use takes effect at once", async () => {
  const client = await serve({ ...ENGLISH, "rolecall.json": '{ "model": "model" }' });
  await eventually(() => notice(client, "en.mrg")).toMatch(/no whole model/);
  expect(await train(client, { output: "other" })).toMatchObject({
    projectFile: path.join(client.folder, "rolecall.json"),
  });
  expect(await train(client)).toEqual({ propositions: 150, leftOut: 0, isInUse: true });
  await eventually(() => notice(client, "en.mrg")).toBeUndefined();
});
