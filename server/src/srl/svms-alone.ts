// Zhou et al.'s own system (section 5.1): a binary SVM identifies arguments, and one-vs-rest SVMs classify them.
import { argmax } from "../learn/probability";
import { Svm } from "../learn/svm";
import type { ScoredCandidate } from "./base";
import type { ArgumentFeatures } from "./features/argument";
import { type SvmWeights, svmInputOf, svmOptionsOf } from "./kernel-stage";
import type { Predicate } from "./predicate";
import type { Constituent } from "./sentence";
import type { KernelSettings } from "./settings";

/** The identifier's only class. */
export const ARGUMENT = 0;

/** Every class but "none". */
export function roleClasses(classCount: number): number[] {
  return Array.from({ length: classCount - 1 }, (_, at) => at + 1);
}

export class SvmsAlone {
  private readonly identifier: Svm;
  private readonly classifier: Svm;
  private readonly classes: readonly number[];

  constructor(
    private readonly settings: KernelSettings,
    { identifier, classifier }: SvmWeights,
    classCount: number,
    private readonly features: ArgumentFeatures,
  ) {
    this.identifier = new Svm(svmOptionsOf(settings, 1), identifier);
    this.classifier = new Svm(svmOptionsOf(settings, classCount), classifier);
    this.classes = roleClasses(classCount);
  }

  /** The arguments, each with a single option, which decoding leaves as it is. */
  label(predicate: Predicate, candidates: readonly Constituent[]): ScoredCandidate[] {
    const found = candidates.flatMap((constituent) => {
      const input = svmInputOf(predicate, constituent, this.features, this.settings);
      if (this.identifier.score(input, [ARGUMENT])[0] <= 0) return [];
      const margins = this.classifier.score(input, this.classes);
      const best = argmax(margins);
      return [{ constituent, options: [{ role: this.classes[best], probability: 1 }], margin: margins[best] }];
    });
    // Their post-processing: of arguments that overlap, the one with the largest margin stays.
    const kept: ScoredCandidate[] = [];
    for (const argument of found.toSorted((a, b) => b.margin - a.margin)) {
      if (!kept.some(({ constituent }) => constituent.overlaps(argument.constituent))) kept.push(argument);
    }
    return found.filter((argument) => kept.includes(argument));
  }
}
