// Trains a model from files into a folder, for the command line and the editor alike.

import { readFile } from "node:fs/promises";
import path from "node:path";
import { UNREVIEWED } from "../propbank/proposition";
import { Scorer } from "../propbank/score";
import { relabel } from "../srl/evaluate";
import { ModelLabeller } from "../srl/labeller";
import type { Model } from "../srl/model";
import type { Settings } from "../srl/settings";
import { adaptModel } from "../srl/train/adapt";
import { type Annotated, annotatedOf, PARTLY_ANNOTATED } from "../srl/train/examples";
import { trainModel } from "../srl/train/trainer";
import { WORDNET_PARTS, type WordNetFiles, wordClassesOf } from "../srl/train/wordnet";
import { InputError } from "../treebank/problem";
import { type CorpusSentence, readCorpus } from "./corpus";
import { fileError } from "./errors";
import { loadFrames } from "./frames";
import { loadModel, type ModelMeta, metaFile, type Provenance, saveModel } from "./model";
import { checkWritable } from "./write";

export interface TrainingJob {
  /** Files or folders. Each is taken to annotate the same kinds of predicate throughout. */
  readonly corpora: readonly string[];
  readonly output: string;
  readonly settings: Settings;
  /** A model's folder: that model is adapted to the corpora, and keeps its own settings. */
  readonly from?: string;
  readonly dev?: readonly string[];
  readonly frames?: string;
  /** A folder of WordNet's database files. Without one, the word classes are the bundled model's. */
  readonly wordnet?: string;
  readonly encoding?: string;
  readonly licence?: string;
  readonly force?: boolean;
  /** For a corpus that is still being annotated: leaves out `auto` lines, and sentences with no other. */
  readonly reviewedOnly?: boolean;
}

export interface TrainingListener {
  /** What is being done, and how much of that is done, from 0 to 1. */
  onProgress(task: string, share: number): void;
  /** Told of each sentence or file that is left out. */
  onProblem(message: string): void;
}

/** The sentences that can be learnt from or scored. */
async function* soundSentences(
  corpus: string,
  { encoding }: TrainingJob,
  { onProblem }: TrainingListener,
): AsyncGenerator<CorpusSentence> {
  for await (const sentence of readCorpus([corpus], { encoding, onProblem })) {
    if (sentence.problems.length > 0) onProblem(`${sentence.problems[0]} The sentence is left out.`);
    else if (sentence.tree.words.length > 0) yield sentence;
  }
}

async function readWordNet(folder: string): Promise<WordNetFiles> {
  const read = (name: string): Promise<string> =>
    readFile(path.join(folder, name), "utf8").catch((error: unknown) =>
      Promise.reject(fileError(error, "read", path.join(folder, name))),
    );
  const parts = Object.keys(WORDNET_PARTS).map(async (part) => [
    part,
    { index: await read(`index.${part}`), data: await read(`data.${part}`) },
  ]);
  return Object.fromEntries(await Promise.all(parts));
}

async function scoreOn(corpus: string, model: Model, job: TrainingJob, listener: TrainingListener): Promise<number> {
  const labeller = new ModelLabeller(model);
  const scorer = new Scorer();
  for await (const sentence of soundSentences(corpus, job, listener))
    scorer.add(sentence.propositions, relabel(labeller, sentence, "lemma"));
  return Number(scorer.result().overall.f1.toFixed(2));
}

/** A path without the folders of the machine that it is on. */
function nameOf(corpus: string): string {
  return path.resolve(corpus).split(path.sep).slice(-2).join("/");
}

/** Throws InputError. */
export async function runTraining(job: TrainingJob, listener: TrainingListener): Promise<ModelMeta> {
  await checkWritable(metaFile(job.output), job.force);
  // A path that is mistyped must not be found out only after an hour of training.
  for (const corpus of job.dev ?? [])
    for await (const _ of soundSentences(corpus, job, { ...listener, onProblem: () => {} })) break;
  const from = job.from === undefined ? undefined : await loadModel(job.from);
  const frames = await loadFrames(job.frames, job.encoding);
  const data: Annotated[] = [];
  const sources: Provenance["data"][number][] = [];
  for (const [source, corpus] of job.corpora.entries()) {
    listener.onProgress("Reading", source / job.corpora.length);
    const counts = { name: nameOf(corpus), sentences: 0, propositions: 0 };
    for await (const sentence of soundSentences(corpus, job, listener)) {
      const propositions = sentence.propositions.filter(
        ({ annotator }) => !job.reviewedOnly || annotator !== UNREVIEWED,
      );
      if (job.reviewedOnly && propositions.length === 0) continue;
      const isWhole = propositions.length === sentence.propositions.length;
      data.push(annotatedOf({ tree: sentence.tree, propositions }, isWhole ? source : PARTLY_ANNOTATED));
      counts.sentences++;
      counts.propositions += propositions.length;
    }
    sources.push(counts);
  }
  if (!data.some(({ propositions }) => propositions.some(({ args }) => args.length > 0))) {
    throw new InputError(
      `There is nothing to learn from: no proposition with an argument is in ${job.corpora.join(", ")}.`,
    );
  }
  const input = { data, frames, settings: job.settings, onProgress: listener.onProgress };
  const model = from
    ? adaptModel(from.model, input)
    : trainModel({
        ...input,
        wordClasses: job.wordnet
          ? wordClassesOf(await readWordNet(job.wordnet))
          : (await loadModel()).model.wordClasses,
      });
  const scores: Record<string, number> = {};
  for (const corpus of job.dev ?? []) scores[nameOf(corpus)] = await scoreOn(corpus, model, job, listener);
  const licence = job.licence ?? from?.meta.licence;
  return saveModel(job.output, model, {
    data: sources,
    frames: frames?.name,
    adaptedFrom: from?.meta.sha256,
    licence,
    scores,
  });
}
