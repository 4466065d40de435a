// Reads and writes a model's folder: meta.json, and the weights file that it names.
import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import type { Labeller } from "../srl/api";
import type { Model } from "../srl/model";
import { checksumOf, decodeModel, encodeModel, MODEL_FORMAT } from "../srl/model-file";
import type { Settings } from "../srl/settings";
import { InputError } from "../treebank/problem";
import { errorCode, fileError } from "./errors";
import { installedPath } from "./installation";
import { writeBytes, writeText } from "./write";

export const BUNDLED_MODEL = installedPath("models", "english");

/** Where a model came from. */
export interface Provenance {
  readonly data: readonly { readonly name: string; readonly sentences: number; readonly propositions: number }[];
  readonly frames?: string;
  /** The checksum of the model that this one was adapted from. */
  readonly adaptedFrom?: string;
  readonly licence?: string;
  /** F1 on each development corpus, with bare lemmas as targets. */
  readonly scores: Readonly<Record<string, number>>;
}

export interface ModelMeta extends Provenance {
  readonly format: number;
  /** Of the weights file, whose name holds its start. */
  readonly sha256: string;
  readonly language: string;
  readonly supportVectors: number;
  readonly settings: Settings;
}

export function metaFile(directory: string): string {
  return path.join(directory, "meta.json");
}

/** New weights get a new name, so that meta.json names whole weights at every moment. */
function weightsFile(directory: string, sha256: string): string {
  return path.join(directory, `weights-${sha256.slice(0, 12)}.bin`);
}

async function readPart(file: string, directory: string): Promise<Buffer> {
  try {
    return await readFile(file);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw fileError(error, "read", file);
    throw new InputError(`There is no whole model in ${directory}: it lacks ${path.basename(file)}.`);
  }
}

function damaged(file: string, sign: string): InputError {
  return new InputError(`The model file ${file} is damaged: ${sign}. Restore it, or train the model again.`);
}

export async function readMeta(directory: string): Promise<ModelMeta> {
  const file = metaFile(directory);
  const text = new TextDecoder().decode(await readPart(file, directory));
  let meta: Partial<ModelMeta> | null;
  try {
    meta = JSON.parse(text);
  } catch {
    throw damaged(file, "it is not JSON");
  }
  if (meta?.format === undefined) throw damaged(file, "it has no format version");
  if (meta.format !== MODEL_FORMAT) {
    throw new InputError(
      `The model in ${directory} has format version ${meta.format}, but this Rolecall reads version ${MODEL_FORMAT}. A newer Rolecall may read it.`,
    );
  }
  if (!/^[\da-f]{64}$/.test(String(meta.sha256))) throw damaged(file, "it has no checksum");
  return meta as ModelMeta;
}

/** Throws InputError. */
export async function loadModel(directory = BUNDLED_MODEL): Promise<{ model: Model; meta: ModelMeta }> {
  const meta = await readMeta(directory);
  const file = weightsFile(directory, meta.sha256);
  const bytes = await readPart(file, directory);
  if ((await checksumOf(bytes)) !== meta.sha256) throw damaged(file, "its checksum is wrong");
  return { model: decodeModel(bytes), meta };
}

/** Throws InputError. */
export async function loadLabeller(directory?: string): Promise<Labeller> {
  const [{ model }, { ModelLabeller }] = await Promise.all([loadModel(directory), import("../srl/labeller")]);
  return new ModelLabeller(model);
}

/** Replaces any model in the folder. If this is interrupted, the earlier model or the new one is there, whole. */
export async function saveModel(directory: string, model: Model, provenance: Provenance): Promise<ModelMeta> {
  const earlier = await readMeta(directory).catch(() => undefined);
  const bytes = encodeModel(model);
  const sha256 = await checksumOf(bytes);
  const { language, settings } = model;
  const meta = {
    format: MODEL_FORMAT,
    sha256,
    language,
    ...provenance,
    supportVectors: model.svm?.supportVectors ?? 0,
    settings,
  };
  await writeBytes(weightsFile(directory, sha256), bytes, { force: true });
  await writeText(metaFile(directory), `${JSON.stringify(meta, undefined, 2)}\n`, { force: true });
  if (earlier && earlier.sha256 !== sha256) await rm(weightsFile(directory, earlier.sha256), { force: true });
  return meta;
}
