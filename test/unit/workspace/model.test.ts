import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { encodeModel } from "../../../server/src/srl/model-file";
import { InputError } from "../../../server/src/treebank/problem";
import { loadModel, metaFile, saveModel } from "../../../server/src/workspace/model";
import { englishCorpus, toyModel } from "../../support/toy-corpus";

const model = toyModel();
const provenance = { data: [], scores: {} };
const sameModel = (a, b) => Buffer.compare(encodeModel(a), encodeModel(b)) === 0;

describe("a model's folder", () => {
  let folder = "";
  const weights = () =>
    path.join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".bin")),
    );
  const edit = (file, change) => writeFileSync(file, change(readFileSync(file)));

  beforeEach(async () => {
    folder = mkdtempSync(path.join(tmpdir(), "rolecall-model-"));
    await saveModel(folder, model, provenance);
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it("gives back the model that was saved last, and keeps no other", async () => {
    const other = toyModel(englishCorpus("ARGM-DIR"));
    await saveModel(folder, other, provenance);
    expect(sameModel((await loadModel(folder)).model, other)).toBe(true);
    expect(readdirSync(folder)).toHaveLength(2);
  });

  it.each([
    [
      "cut weights",
      () => edit(weights(), (bytes) => bytes.subarray(0, 1000)),
      /weights-\w+\.bin is damaged: its checksum is wrong/,
    ],
    ["missing weights", () => rmSync(weights()), /no whole model in .*: it lacks weights-/],
    [
      "a cut meta.json",
      () => edit(metaFile(folder), (bytes) => bytes.subarray(0, 30)),
      /meta\.json is damaged: it is not JSON/,
    ],
    [
      "an unknown version",
      () => writeFileSync(metaFile(folder), '{"format": 99}'),
      /has format version 99, but this Rolecall reads version 1/,
    ],
  ])("with %s is refused", async (_, damage, message) => {
    damage();
    await expect(loadModel(folder)).rejects.toThrow(message);
  });

  it("with any byte changed is refused, or gives the same model", async () => {
    const files = [metaFile(folder), weights()].map((file) => [file, readFileSync(file)]);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), fc.nat(), fc.nat(255), async ([file, bytes], at, byte) => {
        writeFileSync(file, bytes.with(at % bytes.length, byte));
        const result = await loadModel(folder).catch((error) => error);
        writeFileSync(file, bytes);
        expect(result instanceof InputError || sameModel(result.model, model)).toBe(true);
      }),
      { numRuns: 60 },
    );
  });
});
