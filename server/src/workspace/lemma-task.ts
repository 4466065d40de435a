// Finds a lemma's instances in the workspace's files, judging each as the editor would if the file were open.
import { existsSync } from "node:fs";
import path from "node:path";
import { AnnotationDocument } from "../ide/annotation";
import { stemOfRoleset } from "../ide/blind";
import { Companion } from "../ide/companion";
import { type Instance, LemmaFinder, mayBeFormOf } from "../ide/lemma-instances";
import { MARKS_EXTENSION, MarksDocument } from "../ide/marks";
import { Pairing } from "../ide/pairing";
import { TreeDocument } from "../ide/trees";
import { InputError } from "../treebank/problem";
import type { Catalogue, OnProgress } from "./catalogue";
import type { Concordance } from "./concordance";
import { stemOf } from "./files";
import { loadFrames } from "./frames";
import { loadLabeller } from "./model";
import { Field, type Occurrences } from "./occurrences";
import { readText } from "./read";
import { Schemes } from "./scheme";
import { uriOf } from "./scope";
import type { SearchSource } from "./search-sources";

export interface TaskRequest {
  readonly lemma: string;
  /** Where to find a model and frames other than the bundled ones. */
  readonly model: string | undefined;
  readonly frames: string | undefined;
  readonly blind: boolean;
}

export interface LemmaTask {
  /** The words that may be instances, in lower case. */
  readonly forms: readonly string[];
  /** By the URI of each tree file that has one of those words, in order. */
  readonly files: ReadonlyMap<string, readonly Instance[]>;
  /** How many of those files could not be read. */
  readonly unread: number;
}

export async function findTask(
  { lemma, model, frames: framesSource, blind }: TaskRequest,
  { finder }: Catalogue,
  concordance: Concordance,
  onProgress: OnProgress,
): Promise<LemmaTask> {
  const { forms, sources } = candidatesOf(lemma, concordance);
  const [labeller, frames] = await Promise.all([loadLabeller(model), loadFrames(framesSource)]);
  const lemmaFinder = new LemmaFinder(lemma, forms);
  const schemes = new Schemes(finder);
  const textOf = async (file: string): Promise<string> =>
    (await readText(file, { encoding: await finder.encodingOf(file) })).text;
  /** Kept, since one pointer file may serve the next tree file too. */
  let annotation: AnnotationDocument | undefined;

  async function pairingOf({ file, companion }: SearchSource): Promise<Pairing> {
    const pairing = new Pairing(new TreeDocument(uriOf(file), await textOf(file)));
    pairing.resources = { labeller, frames, blind, scheme: await schemes.of(file), severities: {} };
    const marks = path.join(path.dirname(file), stemOf(file) + MARKS_EXTENSION);
    if (existsSync(marks)) pairing.marks = new MarksDocument(uriOf(marks), await textOf(marks));
    if (!companion) return pairing;
    const uri = uriOf(companion.file);
    if (annotation?.uri !== uri)
      annotation = new AnnotationDocument(uri, companion.format, await textOf(companion.file));
    pairing.companions = [new Companion(annotation, companion.paths)];
    return pairing;
  }

  const files = new Map<string, Instance[]>();
  for (const [at, source] of sources.entries()) {
    onProgress("Finding instances", at, sources.length);
    try {
      const job = lemmaFinder.instancesIn(await pairingOf(source));
      let step = job.next();
      while (!step.done) step = job.next();
      files.set(uriOf(source.file), step.value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return { forms, files, unread: sources.length - files.size };
}

/** The lemma's inflections and whatever has been labelled with it, and the files that have them. CoNLL is not edited. */
function candidatesOf(lemma: string, { files, names }: Concordance): { forms: string[]; sources: SearchSource[] } {
  const treeFiles = files.filter(({ source }) => !source.isConll);
  const isOwn = names.all.map((name) => stemOfRoleset(name) === lemma);
  const isForm = new Map<string, boolean>();
  for (const file of treeFiles) {
    for (let row = 0; row < file.size; row++) {
      const isPredicate = names.all[file.get(row, Field.role)] === "";
      if (isPredicate && isOwn[file.get(row, Field.roleset)]) isForm.set(file.wordsOf(row).toLowerCase(), true);
    }
  }
  const hasForm = ({ sentences }: Occurrences): boolean => {
    let found = false;
    for (const word of sentences.join(" ").toLowerCase().split(" ")) {
      if (!isForm.has(word)) isForm.set(word, mayBeFormOf(lemma, word));
      found ||= isForm.get(word) === true;
    }
    return found;
  };
  const sources = treeFiles.filter(hasForm).map(({ source }) => source);
  return { forms: [...isForm.keys()].filter((word) => isForm.get(word)), sources };
}
