// A model's stages, set up to run.
import { BaseModel, likelyOptions, type ScoredCandidate } from "./base";
import { ArgumentFeatures } from "./features/argument";
import { JointReranker } from "./joint";
import { isHard, KernelStage } from "./kernel-stage";
import { languageNamed } from "./languages/index";
import { Lexicon } from "./lexicon";
import type { Model } from "./model";
import type { Predicate, Rival } from "./predicate";
import { candidatesOf } from "./pruning";
import { RoleSet } from "./roles";
import type { Constituent } from "./sentence";
import { Decision } from "./sequence";
import { SvmsAlone } from "./svms-alone";
import { Transitions } from "./transitions";
import { Vocabulary } from "./words";

export class Pipeline {
  readonly vocabulary: Vocabulary;
  readonly lexicon: Lexicon;
  readonly roleSet: RoleSet;
  readonly features: ArgumentFeatures;
  readonly base: BaseModel;
  readonly transitions: Transitions;
  readonly joint: JointReranker;
  private readonly kernel: KernelStage | undefined;
  private readonly svmsAlone: SvmsAlone | undefined;

  constructor(readonly model: Model) {
    const { settings, roles, svm, joint } = model;
    this.vocabulary = new Vocabulary(languageNamed(model.language), model.wordClasses);
    this.lexicon = new Lexicon(model.lexicon);
    this.roleSet = new RoleSet(roles);
    this.features = new ArgumentFeatures(settings.neighbourFeatures);
    this.base = new BaseModel(model.base, this.roleSet, this.features);
    if (svm && settings.svm?.alone) this.svmsAlone = new SvmsAlone(settings.svm, svm, roles.length, this.features);
    else this.kernel = svm && settings.svm && new KernelStage(settings.svm, svm, roles.length);
    this.transitions = new Transitions(model.transitions, roles.length);
    this.joint = new JointReranker(joint, settings.jointTemplates, this.transitions);
  }

  /** Stages 2 to 4: the candidates that may be arguments, with their likely classes. */
  score(predicate: Predicate, rivals: readonly Rival[] = []): ScoredCandidate[] {
    const candidates = candidatesOf(predicate, this.model.settings.pruning);
    if (this.svmsAlone) return this.svmsAlone.label(predicate, candidates);
    const scored: ScoredCandidate[] = [];
    for (const constituent of candidates) {
      if (
        predicate.particles.some(
          (particle) => constituent.contains(particle) && constituent.end - constituent.start === 1,
        )
      )
        continue;
      const probabilities = this.base.probabilities(predicate, constituent);
      if (!probabilities) continue;
      const candidate = { constituent, options: likelyOptions(this.base.hedge(probabilities, constituent, rivals)) };
      if (candidate.options.length === 1) continue;
      scored.push(
        this.kernel && isHard(candidate, this.kernel.settings)
          ? this.kernel.rescore(predicate, candidate, this.features)
          : candidate,
      );
    }
    return scored;
  }

  /** Stages 2 to 5, around the classes that `fixed` gives. */
  decide(predicate: Predicate, rivals: readonly Rival[], fixed?: ReadonlyMap<Constituent, number>): Decision {
    let candidates = this.score(predicate, rivals);
    if (fixed) {
      const given = Array.from(fixed, ([constituent, role]) => ({ constituent, options: [{ role, probability: 1 }] }));
      candidates = [...candidates.filter(({ constituent }) => !fixed.has(constituent)), ...given].sort(
        (a, b) => a.constituent.node.id - b.constituent.node.id,
      );
    }
    return new Decision(predicate, candidates, this.roleSet, this.model.sequence);
  }
}
