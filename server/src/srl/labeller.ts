// The semantic role labeller: runs a model's stages on a tree.
import type { Proposition } from "../propbank/proposition";
import { lemmaOf } from "../propbank/roles";
import { mergeSpans } from "../propbank/spans";
import { dominates, isEmpty, spanOf, type Tree, type TreeNode } from "../treebank/tree";
import type {
  BadTransition,
  FixedRole,
  Labeller,
  LabelOptions,
  PafNode,
  RoleChoice,
  Scheme,
  Suggestion,
  Target,
  UnlikelyRole,
} from "./api";
import { badTransitions } from "./bad-transitions";
import { isInLanguage } from "./languages/index";
import type { Model } from "./model";
import { pafOf } from "./paf";
import { Pipeline } from "./pipeline";
import type { Predicate } from "./predicate";
import { PredicateStage } from "./predicate-stage";
import { highestWithSameWords } from "./pruning";
import { NONE } from "./roles";
import { type SavedRole, savedRoles } from "./saved";
import { type Constituent, Sentence } from "./sentence";
import { Site } from "./site";
import { argumentsOf, worthSuggesting } from "./suggest";
import { unlikelyRoles } from "./unlikely";

export class ModelLabeller implements Labeller {
  private readonly pipeline: Pipeline;
  private readonly predicates: PredicateStage;
  /** Callers ask several things about one tree in a row. */
  private latest: Sentence | undefined;

  constructor(private readonly model: Model) {
    this.pipeline = new Pipeline(model);
    this.predicates = new PredicateStage(model, this.pipeline.lexicon);
  }

  understands(tree: Tree): boolean {
    return (
      !tree.problems.some(({ code }) => code === "missing-tags") &&
      isInLanguage(tree, this.pipeline.vocabulary.language)
    );
  }

  findPredicates(tree: Tree, scheme?: Scheme): Target[] {
    return tree.words.length === 0 ? [] : this.predicates.find(this.sentenceOf(tree), scheme);
  }

  label(tree: Tree, targets: readonly Target[], { scheme, saved = [], fixed = [] }: LabelOptions = {}): Suggestion[] {
    if (targets.length === 0) return [];
    const { pipeline } = this;
    const others = saved.filter(
      ({ word }) => word < tree.words.length && !targets.some((target) => target.word === word),
    );
    const chosen = this.predicates.choose(this.sentenceOf(tree), [...targets, ...others], scheme?.frames);
    const predicates = chosen.map(({ predicate }) => predicate);
    const decisions = chosen
      .slice(0, targets.length)
      .map(({ predicate, rivals }) => pipeline.decide(predicate, rivals, this.fixedClasses(predicate, fixed)));
    pipeline.joint.rerank(decisions, savedRoles(others, predicates.slice(targets.length), pipeline.roleSet));
    return targets.map(({ word, lemma }, at) => {
      const { entry, site, particles } = predicates[at];
      const args = worthSuggesting(argumentsOf(decisions[at], pipeline.roleSet, this.model.calibration));
      // The "to" of "give rise to" belongs to an argument, whatever the roleset's name says.
      const free = particles.filter(({ node }) => !args.some(({ nodes }) => nodes.some((own) => dominates(own, node))));
      return {
        word,
        lemma: lemma ?? lemmaOf(entry.id),
        roleset: entry.id,
        rel: mergeSpans([site.terminal, ...free].map(({ node }) => spanOf(node))),
        args,
        rolesets: chosen[at].rolesets,
      };
    });
  }

  rankRoles(tree: Tree, target: Target, node: TreeNode): RoleChoice[] {
    const { base, roleSet } = this.pipeline;
    const sentence = this.sentenceOf(tree);
    const others = this.findPredicates(tree).filter(({ word }) => word !== target.word);
    const [{ predicate }] = this.predicates.choose(sentence, [target, ...others]);
    const candidate = highestWithSameWords(sentence.constituentOf(node));
    const probabilities = candidate.contains(predicate.site.terminal)
      ? [1]
      : (base.probabilities(predicate, candidate, 0) ?? []);
    const choices = roleSet.labels.map((role, at) => ({ role, probability: probabilities[at] ?? 0 }));
    return choices.filter((_, role) => !roleSet.isContinuation(role)).sort((a, b) => b.probability - a.probability);
  }

  badTransitions(tree: Tree, propositions: readonly Proposition[]): BadTransition[] {
    return propositions.length < 2 ? [] : badTransitions(this.pipeline, this.savedRoles(tree, propositions));
  }

  unlikelyRoles(tree: Tree, propositions: readonly Proposition[]): UnlikelyRole[] {
    return unlikelyRoles(this.pipeline, this.savedRoles(tree, propositions));
  }

  paf(tree: Tree, word: number, node: TreeNode): PafNode {
    const sentence = this.sentenceOf(tree);
    return pafOf(new Site(sentence, word), sentence.constituentOf(node));
  }

  private sentenceOf(tree: Tree): Sentence {
    if (this.latest?.tree !== tree) this.latest = new Sentence(tree, this.pipeline.vocabulary);
    return this.latest;
  }

  /** None if the annotation does not fit the tree. */
  private savedRoles(tree: Tree, propositions: readonly Proposition[]): SavedRole[] {
    if (propositions.length === 0 || propositions.some(({ word }) => word >= tree.words.length)) return [];
    const predicates = this.predicates.choose(this.sentenceOf(tree), propositions).map(({ predicate }) => predicate);
    return savedRoles(propositions, predicates, this.pipeline.roleSet);
  }

  /** A role that the model has no class for is left to the caller, and only keeps its node from getting another. */
  private fixedClasses({ site }: Predicate, fixed: readonly FixedRole[]): Map<Constituent, number> | undefined {
    const own = fixed.filter(({ word, node }) => word === site.position && !isEmpty(node));
    if (own.length === 0) return undefined;
    return new Map(
      own.map(({ node, role }) => [
        highestWithSameWords(site.sentence.constituentOf(node)),
        this.pipeline.roleSet.classOf(role) ?? NONE,
      ]),
    );
  }
}
