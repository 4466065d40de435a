// What the two papers' experiments share: verb predicates of EWT, as theirs were verbs, and a course to train on.
import type { GoldSentence } from "../../server/src/srl/evaluate";
import type { Settings } from "../../server/src/srl/settings";
import type { TrainingInput } from "../../server/src/srl/train/course";
import { annotatedOf } from "../../server/src/srl/train/examples";
import { loadFrames } from "../../server/src/workspace/frames";
import { loadModel } from "../../server/src/workspace/model";
import { readGold, withTag } from "./gold";

export interface Experiment {
  readonly dev: readonly GoldSentence[];
  inputFor(settings: Settings): TrainingInput;
}

/** Trains on every `stride`th sentence. */
export async function experiment(stride: number): Promise<Experiment> {
  const train = withTag(await readGold("ewt/train.gold_conll.gz"), "VB").filter((_, at) => at % stride === 0);
  const dev = withTag(await readGold("ewt/dev.props"), "VB");
  const common = {
    data: train.map((each) => annotatedOf(each, 0)),
    frames: await loadFrames(),
    wordClasses: (await loadModel()).model.wordClasses,
  };
  const size = (sentences: readonly GoldSentence[]): number =>
    sentences.flatMap(({ propositions }) => propositions).length;
  console.log(`Trained on ${size(train)} verbs of ewt/train, scored on the ${size(dev)} of ewt/dev.\n`);
  return { dev, inputFor: (settings) => ({ ...common, settings }) };
}
