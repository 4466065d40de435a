// A support vector machine with the composite kernel γ·K_linear + (1 - γ)·K_tree (Zhou et al. 2011, section 5).
import { mix } from "./hash";
import { TreeScorer } from "./kernel/scorer";
import { floatsOf } from "./kernel/tables";
import type { KernelOptions, KernelTree } from "./kernel/tree";

/** Plain data: save it beside the arrays. */
export interface SvmOptions {
  readonly classCount: number;
  readonly kernel: KernelOptions;
  /** γ, from 0 (trees alone) to 1 (features alone). */
  readonly linearShare: number;
  /** How K_tree interpolates an input's trees. One tree if absent. */
  readonly treeWeights?: readonly number[];
  /** A constant added to the kernel, which gives each class a bias. 0 if absent. */
  readonly bias?: number;
  /** The features' weights for all classes are hashed into 2^featureBits floats. 20 if absent. */
  readonly featureBits?: number;
}

export interface SvmInput {
  /** The hashes of the distinct binary features that are on. */
  readonly features: Int32Array;
  readonly trees: readonly KernelTree[];
}

interface TreePart {
  /** The position in `SvmInput.trees`. */
  readonly tree: number;
  readonly share: number;
  readonly scorer: TreeScorer;
}

export class Svm {
  private readonly parts: TreePart[];
  /** The linear part and the bias are kept in the primal. */
  private featureWeights: Float32Array;
  private biases: Float32Array;
  private readonly treeScores: Float64Array;

  /** With no support vectors, or with those in `saved`: what `save` gave under the same options. */
  constructor(
    readonly options: SvmOptions,
    saved?: readonly Int32Array[],
  ) {
    const { classCount, kernel, linearShare, treeWeights = [1], featureBits = 20 } = options;
    this.parts = treeWeights
      .map((weight, tree) => ({ tree, share: (1 - linearShare) * weight, scorer: new TreeScorer(kernel, classCount) }))
      .filter(({ share }) => share > 0);
    this.treeScores = new Float64Array(classCount);
    let taken = 0;
    const next = (): Int32Array => {
      if (!saved?.[taken]) throw new RangeError("The saved SVM has too few arrays for its options.");
      return saved[taken++];
    };
    this.featureWeights = saved ? floatsOf(next()) : new Float32Array(linearShare > 0 ? 2 ** featureBits : 0);
    this.biases = saved ? floatsOf(next()) : new Float32Array(classCount);
    if (!saved) return;
    for (const { scorer } of this.parts) scorer.load(next);
    if (taken < saved.length) throw new RangeError("The saved SVM has too many arrays for its options.");
  }

  /** The input's score for each of the distinct `classes`, without any starting score. */
  score({ features, trees }: SvmInput, classes: ArrayLike<number>): Float64Array {
    const { featureWeights, treeScores } = this;
    const scores = new Float64Array(classes.length);
    const share = this.options.linearShare * scaleOf(features);
    const mask = featureWeights.length - 1;
    for (let feature = 0; share > 0 && feature < features.length; feature++) {
      const slot = mix(0, features[feature]);
      for (let at = 0; at < classes.length; at++) scores[at] += share * featureWeights[(slot + classes[at]) & mask];
    }
    for (let at = 0; at < classes.length; at++) scores[at] += (this.options.bias ?? 0) * this.biases[classes[at]];
    for (const { tree, share, scorer } of this.parts) {
      scorer.score(trees[tree], classes, treeScores.fill(0));
      for (let at = 0; at < classes.length; at++) scores[at] += share * treeScores[at];
    }
    return scores;
  }

  /** Adds `weights[i]` to the input's dual weight in `classes[i]`. A loaded machine cannot grow. */
  add({ features, trees }: SvmInput, classes: ArrayLike<number>, weights: ArrayLike<number>): void {
    const { featureWeights } = this;
    for (const { tree, scorer } of this.parts) scorer.add(trees[tree], classes, weights);
    const scale = scaleOf(features);
    const mask = featureWeights.length - 1;
    for (let at = 0; at < classes.length; at++) {
      if (weights[at] === 0) continue;
      this.biases[classes[at]] += weights[at];
      for (let feature = 0; mask > 0 && feature < features.length; feature++) {
        featureWeights[(mix(0, features[feature]) + classes[at]) & mask] += scale * weights[at];
      }
    }
  }

  /** The kernel between any input and itself, since each part is normalised. */
  diagonal(): number {
    return this.parts.reduce((sum, { share }) => sum + share, this.options.linearShare + (this.options.bias ?? 0));
  }

  /** Fractions are saved as their bits. */
  save(): Int32Array[] {
    const primal = [this.featureWeights, this.biases].map((floats) => new Int32Array(floats.slice().buffer));
    return [...primal, ...this.parts.flatMap(({ scorer }) => scorer.save())];
  }
}

function scaleOf(features: Int32Array): number {
  return features.length > 0 ? 1 / Math.sqrt(features.length) : 0;
}
