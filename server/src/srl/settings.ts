// How a model is trained, and so which stages it has.
import type { KernelOptions } from "../learn/kernel/tree";

/** Yang and Zong's seven, and GOV: the roles with how one predicate governs the other. */
export const JOINT_TEMPLATES = ["RT", "RPS", "RPSWR", "RPTS", "RHWS", "RHWPS", "TLC", "GOV"] as const;
export type JointTemplate = (typeof JOINT_TEMPLATES)[number];

export const PRUNINGS = ["sisters", "zhou", "none"] as const;
export type Pruning = (typeof PRUNINGS)[number];

export const STRUCTURES = ["plain", "separated", "differentiated"] as const;

export interface Structure {
  readonly kind: (typeof STRUCTURES)[number];
  readonly subcat: boolean;
  /** How many levels of the argument are kept. All if absent. */
  readonly argumentDepth?: number;
}

export interface KernelSettings {
  readonly structure: Structure;
  readonly kernel: KernelOptions;
  /** γ, the share of the features' kernel. */
  readonly linearShare: number;
  /** C. */
  readonly cost: number;
  /** A candidate whose best class is less likely than this goes to the SVM. */
  readonly sure: number;
  /** Zhou et al.'s own system: SVMs identify and classify every candidate, with no base model and no decoding. */
  readonly alone?: boolean;
}

export interface Settings {
  readonly seed: number;
  readonly pruning: Pruning;
  /** Yang and Zong's predicate-related features. */
  readonly neighbourFeatures: boolean;
  /** Passes over the sentences whose words are masked, and then over the others. */
  readonly maskedEpochs: number;
  readonly epochs: number;
  /** The folds of the cross-validation that later stages learn from. */
  readonly folds: number;
  /** Absent for no SVM. */
  readonly svm?: KernelSettings;
  readonly sequenceReranker: boolean;
  /** None for no joint reranker. */
  readonly jointTemplates: readonly JointTemplate[];
}

const DEFAULT_SVM: KernelSettings = {
  structure: { kind: "differentiated", subcat: true, argumentDepth: 2 },
  kernel: {
    decay: 0.4,
    context: [0.7, 0.2, 0.1],
    approximate: { gap: 0.3, substitution: 0.6, maxGaps: 0 },
    similarWords: 0.5,
  },
  linearShare: 0.15,
  cost: 0.3,
  sure: 0.85,
};

export const DEFAULT_SETTINGS: Settings = {
  seed: 1,
  pruning: "sisters",
  neighbourFeatures: true,
  maskedEpochs: 2,
  epochs: 3,
  folds: 5,
  svm: DEFAULT_SVM,
  sequenceReranker: true,
  jointTemplates: JOINT_TEMPLATES,
};
