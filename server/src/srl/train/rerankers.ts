// Trains the stages after the base model, on its scores for sentences that it had not seen.
import { learnOption, newTable } from "../../learn/maxent";
import { type RankingExample, trainPerceptron } from "../../learn/perceptron";
import { logit, sigmoid } from "../../learn/probability";
import { shuffle } from "../../learn/random";
import { pack, type Weights } from "../../learn/weights";
import { sameSpans } from "../../propbank/spans";
import { JointReranker, type JointWeights, sharedConstituents } from "../joint";
import type { Model } from "../model";
import type { Pipeline } from "../pipeline";
import type { RoleSet } from "../roles";
import { Decision, sequenceOptions } from "../sequence";
import { argumentsOf } from "../suggest";
import { goldClass, type HeldOut, type HeldOutPredicate } from "./examples";

const SEQUENCE = { rate: 0.02, epochs: 2 };
/** Small steps and a wide margin: the base model is mostly right, and the perceptron must only lean on it. */
const PERCEPTRON = { epochs: 3, step: 0.005, margin: 2 };

/** The option with the most right classes, the likeliest of equals. */
function closest(options: readonly { readonly roles: readonly number[] }[], gold: readonly number[]): number {
  const right = options.map(({ roles }) => roles.filter((role, at) => role === gold[at]).length);
  return right.indexOf(Math.max(...right));
}

export function trainSequenceReranker(heldOut: HeldOut, { roleSet, model }: Pipeline, bits: number): Weights {
  const examples: RankingExample[] = [];
  for (const each of heldOut.flat()) {
    const { predicate, candidates } = each;
    const { labellings } = new Decision(predicate, candidates, roleSet, undefined);
    if (labellings.length < 2) continue;
    const gold = closest(
      labellings,
      candidates.map(({ constituent }) => goldClass(each, constituent, roleSet)),
    );
    examples.push({ options: sequenceOptions(predicate, candidates, labellings, roleSet), gold });
  }
  const weights = newTable(bits, SEQUENCE.rate);
  for (let epoch = 0; epoch < SEQUENCE.epochs; epoch++) {
    for (const { options, gold } of shuffle(examples, model.settings.seed + epoch)) learnOption(weights, options, gold);
  }
  return pack(weights);
}

function decisionsOf(sentence: readonly HeldOutPredicate[], roleSet: RoleSet): Decision[] {
  // The sequence reranker has seen these sentences, so its scores for them would be too good.
  return sentence.map(({ predicate, candidates }) => new Decision(predicate, candidates, roleSet, undefined));
}

/** The words that carry the meaning of this adjunct more often than of any other role. */
function typicalWords(heldOut: HeldOut, role: string): Int32Array {
  const balance = new Map<number, number>();
  for (const { labels } of heldOut.flat()) {
    for (const [{ content }, label] of labels)
      balance.set(content.head.lemma, (balance.get(content.head.lemma) ?? -1) + (label === role ? 1 : -1));
  }
  return Int32Array.from(
    [...balance].filter(([, lead]) => lead > 0),
    ([word]) => word,
  );
}

export function trainJointReranker(
  heldOut: HeldOut,
  { roleSet, model, transitions }: Pipeline,
  bits: number,
): JointWeights {
  const words = { timeWords: typicalWords(heldOut, "ARGM-TMP"), locationWords: typicalWords(heldOut, "ARGM-LOC") };
  const { jointTemplates, seed } = model.settings;
  const reranker = new JointReranker({ ...words, weights: newTable(0, 0) }, jointTemplates, transitions);
  const examples: RankingExample[] = [];
  for (const sentence of heldOut) {
    for (const { constituent, claims } of sharedConstituents(decisionsOf(sentence, roleSet), [])) {
      const options = reranker.assignments(constituent, claims);
      const gold = claims
        .flatMap((claim) => sentence.filter(({ predicate }) => predicate === claim.predicate))
        .map((each) => goldClass(each, constituent, roleSet));
      examples.push({ options, gold: closest(options, gold) });
    }
  }
  return {
    ...words,
    weights: pack(trainPerceptron(examples, { bits, ...PERCEPTRON, seed })),
  };
}

export const UNCALIBRATED: Model["calibration"] = { slope: 1, offset: 0 };

/** Platt scaling, by Newton's method, with a prior that keeps a small corpus near no change. */
export function calibrate(heldOut: HeldOut, roleSet: RoleSet): Model["calibration"] {
  const points = heldOut.flatMap((sentence) =>
    decisionsOf(sentence, roleSet).flatMap((decision, at) =>
      argumentsOf(decision, roleSet, UNCALIBRATED).map(({ role, spans, confidence }) => ({
        score: logit(confidence),
        right: sentence[at].proposition.args.some((gold) => gold.role === role && sameSpans(gold.spans, spans)),
      })),
    ),
  );
  const prior = 10;
  let { slope, offset } = UNCALIBRATED;
  for (let step = 0; step < 30; step++) {
    let [bySlope, byOffset, slopeSlope, slopeOffset, offsetOffset] = [
      prior * (slope - 1),
      prior * offset,
      prior,
      0,
      prior,
    ];
    for (const { score, right } of points) {
      const probability = sigmoid(slope * score + offset);
      const curvature = probability * (1 - probability);
      bySlope += (probability - Number(right)) * score;
      byOffset += probability - Number(right);
      slopeSlope += curvature * score * score;
      slopeOffset += curvature * score;
      offsetOffset += curvature;
    }
    // A whole step can overshoot when it starts far from the answer.
    const damped = 0.3 / (slopeSlope * offsetOffset - slopeOffset ** 2);
    slope -= damped * (offsetOffset * bySlope - slopeOffset * byOffset);
    offset -= damped * (slopeSlope * byOffset - slopeOffset * bySlope);
  }
  return { slope, offset };
}
