// The scheme that suggestions for a tree file follow: what the project file sets, and what the annotation shows.
import path from "node:path";
import { type CorpusScheme, detectScheme } from "../propbank/scheme";
import { InputError } from "../treebank/problem";
import type { Companions } from "./companions";
import { type CorpusSentence, readAnnotated } from "./corpus";
import { STANDARD_INPUT } from "./read";

/** Propositions. A file with fewer is judged together with the others in its folder. */
const SAMPLE_SIZE = 200;
/** Bounds on the search in a corpus that is hardly annotated yet. */
const MAX_SENTENCES = 2_000;
const MAX_FILES = 200;

function sizeOf(sample: readonly CorpusSentence[]): number {
  return sample.reduce((size, { propositions }) => size + propositions.length, 0);
}

export class Schemes {
  private readonly byFolder = new Map<string, CorpusSentence[]>();

  constructor(private readonly finder: Companions) {}

  async of(treeFile: string): Promise<CorpusScheme> {
    const { scheme } = await this.finder.projects.of(treeFile);
    const own = await this.sample([treeFile]);
    const isEnough = sizeOf(own) >= SAMPLE_SIZE || treeFile === STANDARD_INPUT;
    const others = isEnough ? [] : await this.folderSample(path.dirname(treeFile));
    const isOther = ({ file }: CorpusSentence): boolean => path.resolve(file) !== path.resolve(treeFile);
    const found = detectScheme([...own, ...others.filter(isOther)]);
    // A file's own annotation, however little, says more about its labels than its neighbours do.
    const { labels, prepositions, bareLemmas } = own.length > 0 ? detectScheme(own) : found;
    return {
      predicates: scheme.predicates ?? found.predicates,
      labels: scheme.labels ?? labels,
      prepositions: prepositions && scheme.labels !== "unified",
      bareLemmas,
    };
  }

  private async folderSample(folder: string): Promise<CorpusSentence[]> {
    const sample = this.byFolder.get(folder) ?? (await this.sample(await this.finder.treeFilesIn(folder, MAX_FILES)));
    // Files come folder by folder, and a sample holds trees, so only the latest is kept.
    this.byFolder.clear();
    this.byFolder.set(folder, sample);
    return sample;
  }

  private async sample(treeFiles: readonly string[]): Promise<CorpusSentence[]> {
    const sample: CorpusSentence[] = [];
    let size = 0;
    let seen = 0;
    for (const file of treeFiles) {
      try {
        const [companion] = await this.finder.of(file);
        for await (const sentence of companion ? readAnnotated(file, companion, { finder: this.finder }) : []) {
          if (sentence.propositions.length > 0 && sentence.problems.length === 0) sample.push(sentence);
          size += sentence.propositions.length;
          if (size >= SAMPLE_SIZE || ++seen >= MAX_SENTENCES) return sample;
        }
      } catch (error) {
        // Annotation that cannot be read shows no habits. Lint is what reports it.
        if (!(error instanceof InputError)) throw error;
      }
    }
    return sample;
  }
}
