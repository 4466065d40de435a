// Gold corpora for the benchmarks of the model, and scores against them.
import { type Score, Scorer } from "../../server/src/propbank/score";
import { PairedTest, type Significance } from "../../server/src/propbank/significance";
import type { Suggestion } from "../../server/src/srl/api";
import { type Given, type GoldSentence, relabel } from "../../server/src/srl/evaluate";
import { ModelLabeller } from "../../server/src/srl/labeller";
import type { Model } from "../../server/src/srl/model";
import { readCorpus } from "../../server/src/workspace/corpus";
import { dataPath } from "./support";

export async function readGold(corpus: string): Promise<GoldSentence[]> {
  const sentences: GoldSentence[] = [];
  for await (const sentence of readCorpus([dataPath(corpus)])) {
    if (sentence.problems.length === 0 && sentence.tree.words.length > 0) sentences.push(sentence);
  }
  return sentences;
}

/** Only the propositions of words whose tag starts so. */
export function withTag(sentences: readonly GoldSentence[], tag: string): GoldSentence[] {
  return sentences.map(({ tree, propositions }) => ({
    tree,
    propositions: propositions.filter(({ word }) => tree.words[word].label.category.startsWith(tag)),
  }));
}

/** Suggestions, per sentence. */
export type Output = readonly (readonly Suggestion[])[];

export function labelAll(model: Model, gold: readonly GoldSentence[], given: Given): Output {
  const labeller = new ModelLabeller(model);
  return gold.map((sentence) => relabel(labeller, sentence, given));
}

export function scoreOf(gold: readonly GoldSentence[], output: Output): Score {
  const scorer = new Scorer();
  for (const [at, { propositions }] of gold.entries()) scorer.add(propositions, output[at]);
  return scorer.result();
}

export function compare(gold: readonly GoldSentence[], first: Output, second: Output): Significance {
  const test = new PairedTest();
  const scorer = new Scorer();
  for (const [at, { propositions }] of gold.entries())
    test.add(scorer.add(propositions, first[at]), scorer.add(propositions, second[at]));
  return test.result();
}

export function describeGain({ difference, p }: Significance): string {
  return `${difference >= 0 ? "+" : ""}${difference.toFixed(2)} (p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`})`;
}

export function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(2)}%`;
}
