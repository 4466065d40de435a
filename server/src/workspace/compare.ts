// Reads two annotations of the same sentences side by side: two files of any formats, or a file and the model's roles.
import { type Proposition, UNREVIEWED } from "../propbank/proposition";
import { asSaved, type CorpusScheme, detectScheme } from "../propbank/scheme";
import { plural } from "../propbank/source";
import type { ComparedFiles } from "../protocol/health";
import { InputError } from "../treebank/problem";
import type { Tree } from "../treebank/tree";
import { type AlignedSentence, readAligned } from "./aligned";
import { type AnnotationInput, findTrees, openAnnotations } from "./annotation-input";
import type { Companions } from "./companions";
import type { Project } from "./project";
import { displayName } from "./read";
import { suggest } from "./suggest";

export interface Comparison {
  readonly finder: Companions;
  /** One only, where it is compared with the model. */
  readonly inputs: readonly AnnotationInput[];
  readonly treeFiles: readonly string[];
}

export interface ComparedSentence extends AlignedSentence {
  readonly a: readonly Proposition[];
  /** Absent where the model cannot read the tree. */
  readonly b: readonly Proposition[] | undefined;
}

export interface CompareOptions {
  readonly onNotice: (message: string) => void;
  /** The path of the model or the frames to use. Undefined stands for what is bundled. */
  readonly sourceOf: (project: Project, name: "model" | "frames") => string | undefined;
}

export async function openComparison({ a, b, trees }: ComparedFiles, finder: Companions): Promise<Comparison> {
  const inputs = await openAnnotations(b === undefined ? [a] : [a, b], finder);
  return { finder, inputs, treeFiles: trees === undefined ? await findTrees(inputs, finder) : [trees] };
}

/** Whether there are trees to draw and to label: in tree files, or in CoNLL's columns, which pointers cannot name. */
export function hasTrees({ inputs, treeFiles }: Comparison): boolean {
  const formats = inputs.map(({ format }) => format);
  return treeFiles.length > 0 || (formats.includes("conll") && !formats.includes("prop"));
}

export function treeOfSentence({ tree, annotations }: AlignedSentence): Tree | undefined {
  const holders = annotations.filter(({ ownTree }) => ownTree);
  return tree ?? (holders.find(({ block }) => block) ?? holders.at(0))?.ownTree?.();
}

/** The model is asked about the file's own predicates, so that a file which is not finished can be compared too. */
export async function* compare(
  comparison: Comparison,
  options: CompareOptions,
): AsyncGenerator<Iterable<ComparedSentence>> {
  const { finder, inputs, treeFiles } = comparison;
  const batches = readAligned(inputs, { finder, treeFiles, onNotice: options.onNotice });
  if (inputs.length === 1) return yield* againstModel(comparison, batches, options);
  function* paired(batch: Iterable<AlignedSentence>): Generator<ComparedSentence> {
    for (const sentence of batch) {
      yield { ...sentence, a: sentence.annotations[0].propositions, b: sentence.annotations[1].propositions };
    }
  }
  for await (const batch of batches) yield paired(batch);
}

async function* againstModel(
  comparison: Comparison,
  batches: AsyncIterable<Iterable<AlignedSentence>>,
  { onNotice, sourceOf }: CompareOptions,
): AsyncGenerator<Iterable<ComparedSentence>> {
  const { finder, inputs, treeFiles } = comparison;
  const [{ file }] = inputs;
  if (!hasTrees(comparison)) {
    throw new InputError(`The model needs the trees of ${displayName(file)}. Name them with --trees.`);
  }
  const project = await finder.projects.of(treeFiles.at(0) ?? file);
  const [{ loadLabeller }, { loadFrames }] = await Promise.all([import("./model"), import("./frames")]);
  const labeller = await loadLabeller(sourceOf(project, "model"));
  const source = sourceOf(project, "frames");
  const frames = source === undefined ? undefined : await loadFrames(source, await finder.encodingOf(file));
  const counts = { labelled: 0, unreadable: 0 };
  let habits: CorpusScheme | undefined;

  function* labelled(batch: Iterable<AlignedSentence>): Generator<ComparedSentence> {
    const sentences = Array.from(batch, (sentence) => ({
      ...sentence,
      tree: treeOfSentence(sentence) as Tree,
      propositions: sentence.annotations[0].propositions,
    }));
    if (sentences.some(({ propositions }) => propositions.length > 0)) habits ??= detectScheme(sentences);
    // Which kinds of word are predicates is already settled by the file.
    const scheme = { ...habits, predicates: undefined, labels: project.scheme.labels ?? habits?.labels ?? "unified" };
    for (const { propositions: a, ...sentence } of sentences) {
      const isReadable = a.length === 0 || labeller.understands(sentence.tree);
      if (a.length > 0) counts[isReadable ? "labelled" : "unreadable"]++;
      const targets = a.map(({ word, lemma }) => ({ word, lemma }));
      const suggestions = isReadable ? suggest(labeller, sentence.tree, { targets, scheme, frames }) : undefined;
      yield { ...sentence, a, b: suggestions?.map((suggestion) => asSaved(plain(suggestion), scheme)) };
    }
  }

  for await (const batch of batches) yield labelled(batch);
  if (counts.unreadable === 0) return;
  const fault = `The model cannot read ${plural(counts.unreadable, "annotated tree")}, for lack of tags or of its language`;
  if (counts.labelled === 0) throw new InputError(`${fault}.`);
  onNotice(`${fault}. These are not compared.`);
}

/** Without the nodes and the runners-up, which would keep every tree alive. */
function plain({ word, lemma, roleset, rel, args }: Proposition): Proposition {
  const roles = args.map(({ role, spans, preposition }) => ({ role, spans, preposition }));
  return { word, lemma, roleset, rel, args: roles, annotator: UNREVIEWED };
}
