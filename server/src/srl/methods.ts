// The papers' systems, and the choices that `rolecall train` offers, as settings.
import type { KernelOptions } from "../learn/kernel/tree";
import { DEFAULT_SETTINGS, JOINT_TEMPLATES, type KernelSettings, type Settings, type Structure } from "./settings";

/** The paper gives λ and w, but not the penalties of approximate matching, which were chosen on ewt/dev. */
const CONTEXT = { context: [0.7, 0.2, 0.1] } as const;
const APPROXIMATE = { approximate: { gap: 0.05, substitution: 0.3, maxGaps: 1 } } as const;

export const KERNELS = {
  standard: { decay: 0.4 },
  context: { decay: 0.4, ...CONTEXT },
  approximate: { decay: 0.4, ...APPROXIMATE },
  both: { decay: 0.4, ...CONTEXT, ...APPROXIMATE },
} satisfies Record<string, KernelOptions>;

const MAXENT_ONLY: Settings = {
  ...DEFAULT_SETTINGS,

  svm: undefined,
  sequenceReranker: false,
  jointTemplates: [],
};

function svmsAlone(structure: Structure, kernel: KernelOptions, linearShare = 0): Settings {
  return { ...MAXENT_ONLY, pruning: "zhou", svm: { structure, kernel, linearShare, cost: 2.4, sure: 1, alone: true } };
}

export const METHODS = {
  rolecall: DEFAULT_SETTINGS,
  moschitti2004: svmsAlone({ kind: "plain", subcat: false }, KERNELS.standard),
  che2006: svmsAlone({ kind: "separated", subcat: false }, KERNELS.standard),
  zhang2007: svmsAlone({ kind: "separated", subcat: false }, KERNELS.approximate),
  zhou2011: svmsAlone({ kind: "differentiated", subcat: true }, KERNELS.both, 0.6),
  yang2014: { ...MAXENT_ONLY, jointTemplates: JOINT_TEMPLATES.filter((template) => template !== "GOV") },
} satisfies Record<string, Settings>;

/** A method, and what to change in it. */
export interface Choices extends Partial<Omit<Settings, "svm" | "jointTemplates" | "sequenceReranker">> {
  readonly method?: keyof typeof METHODS;
  readonly svm?: boolean;
  readonly structure?: Structure["kind"];
  readonly subcat?: boolean;
  readonly kernel?: keyof typeof KERNELS;
  readonly gamma?: number;
  readonly cost?: number;
  readonly sequence?: boolean;
  readonly joint?: Settings["jointTemplates"] | false;
}

function svmSettingsOf(svm: KernelSettings, { structure, subcat, kernel, gamma, cost }: Choices): KernelSettings {
  return {
    ...svm,
    structure: { ...svm.structure, kind: structure ?? svm.structure.kind, subcat: subcat ?? svm.structure.subcat },
    kernel: kernel ? KERNELS[kernel] : svm.kernel,
    linearShare: gamma ?? svm.linearShare,
    cost: cost ?? svm.cost,
  };
}

export function settingsOf(choices: Choices): Settings {
  const method: Settings = METHODS[choices.method ?? "rolecall"];
  return {
    seed: choices.seed ?? method.seed,
    pruning: choices.pruning ?? method.pruning,
    neighbourFeatures: choices.neighbourFeatures ?? method.neighbourFeatures,
    maskedEpochs: choices.maskedEpochs ?? method.maskedEpochs,
    epochs: choices.epochs ?? method.epochs,
    folds: choices.folds ?? method.folds,
    svm: method.svm && choices.svm !== false ? svmSettingsOf(method.svm, choices) : undefined,
    sequenceReranker: method.sequenceReranker && choices.sequence !== false,
    jointTemplates: choices.joint === false ? [] : (choices.joint ?? method.jointTemplates),
  };
}
