// The semantic role labeller: runs a model's stages on a tree.
import { linearScore, optionScores } from "../learn/maxent";
import { softmax } from "../learn/probability";
import type { Roleset } from "../propbank/frames";
import type { Proposition } from "../propbank/proposition";
import { isNumbered, lemmaOf } from "../propbank/roles";
import { mergeSpans } from "../propbank/spans";
import { spanOf, type Tree, type TreeNode } from "../treebank/tree";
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
import { isInLanguage } from "./languages/index";
import type { RolesetEntry } from "./lexicon";
import type { Model } from "./model";
import { pafOf } from "./paf";
import { Pipeline } from "./pipeline";
import { Predicate } from "./predicate";
import { PredicateReader } from "./predicates";
import { highestWithSameWords } from "./pruning";
import { badTransitions, unlikelyRoles } from "./review";
import { NONE } from "./roles";
import { type SavedRole, savedRoles } from "./saved";
import { type Constituent, Sentence } from "./sentence";
import { Site } from "./site";
import { argumentsOf } from "./suggest";
import { entryOf } from "./train/lexicon";

export class ModelLabeller implements Labeller {
  private readonly pipeline: Pipeline;
  private readonly reader: PredicateReader;
  /** Callers ask several things about one tree in a row. */
  private latest: Sentence | undefined;

  constructor(private readonly model: Model) {
    this.pipeline = new Pipeline(model);
    this.reader = new PredicateReader(this.pipeline.lexicon);
  }

  understands(tree: Tree): boolean {
    return (
      !tree.problems.some(({ code }) => code === "missing-tags") &&
      isInLanguage(tree, this.pipeline.vocabulary.language)
    );
  }

  findPredicates(tree: Tree, scheme?: Scheme): Target[] {
    const { predicateKinds } = this.pipeline.vocabulary.language;
    const kinds = this.model.predicateKinds.filter((kind) => scheme?.predicates?.includes(kind) ?? true);
    const targets: Target[] = [];
    for (const [word, terminal] of tree.words.entries()) {
      const kind = predicateKinds.get(terminal.label.category);
      if (kind === undefined || !kinds.includes(kind)) continue;
      const site = new Site(this.sentenceOf(tree), word);
      if (!this.reader.mayBePredicate(site)) continue;
      const { values, length } = this.reader.finderFeatures(site);
      if (linearScore(this.model.finder, values, length) <= 0) continue;
      if (
        !scheme?.frames ||
        scheme.frames.rolesetsOf(site.word.lemmas[0]).length > 0 ||
        this.reader.rolesetOptions(site).some(({ roleset }) => scheme.frames?.roleset(roleset))
      )
        targets.push({ word });
    }
    return targets;
  }

  label(tree: Tree, targets: readonly Target[], { scheme, saved = [], fixed = [] }: LabelOptions = {}): Suggestion[] {
    if (targets.length === 0) return [];
    const { pipeline } = this;
    const others = saved.filter(({ word }) => !targets.some((target) => target.word === word));
    const neighbours = [...targets, ...others].map(({ word }) => word);
    const chosen = targets.map((target) => this.choose(tree, target, neighbours, scheme));
    const decisions = chosen.map(({ predicate }) => pipeline.decide(predicate, this.fixedClasses(predicate, fixed)));
    pipeline.joint.rerank(decisions, this.savedRoles(tree, others, neighbours));
    return chosen.map(({ predicate, rolesets }, at) => ({
      word: targets[at].word,
      lemma: targets[at].lemma ?? lemmaOf(predicate.entry.id),
      roleset: predicate.entry.id,
      rel: mergeSpans([predicate.site.terminal, ...predicate.particles].map(({ node }) => spanOf(node))),
      args: argumentsOf(decisions[at], pipeline.roleSet, this.model.calibration),
      rolesets,
    }));
  }

  rankRoles(tree: Tree, target: Target, node: TreeNode): RoleChoice[] {
    const { base, roleSet } = this.pipeline;
    const { predicate } = this.choose(tree, target, [
      target.word,
      ...this.findPredicates(tree).map(({ word }) => word),
    ]);
    const candidate = highestWithSameWords(predicate.site.sentence.constituentOf(node));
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

  private choose(
    tree: Tree,
    target: Target,
    neighbours: readonly number[],
    scheme?: Scheme,
  ): { predicate: Predicate; rolesets: Suggestion["rolesets"] } {
    const site = new Site(this.sentenceOf(tree), target.word);
    const options = target.roleset
      ? [{ roleset: target.roleset, features: [], prior: 0 }]
      : this.reader.rolesetOptions(site, target.lemma, scheme?.frames);
    const probabilities = softmax(optionScores(this.model.rolesets, options));
    const rolesets = options
      .map(({ roleset }, at) => ({ roleset, probability: probabilities[at] }))
      .sort((a, b) => b.probability - a.probability);
    const known = this.pipeline.lexicon.roleset(rolesets[0].roleset);
    // The frames in use may number a roleset's roles otherwise than those that the model learnt.
    const framed = scheme?.frames?.roleset(known.id);
    const entry = framed && !hasRoles(known, framed) ? entryOf(framed) : known;
    return { predicate: new Predicate(site, entry, neighbours), rolesets };
  }

  private savedRoles(
    tree: Tree,
    propositions: readonly Proposition[],
    neighbours = propositions.map(({ word }) => word),
  ): SavedRole[] {
    const predicateOf = (saved: Proposition): Predicate | undefined =>
      saved.word < tree.words.length ? this.choose(tree, saved, neighbours).predicate : undefined;
    return savedRoles(propositions, predicateOf, this.pipeline.roleSet);
  }

  /** A role that the model has no class for is left to the caller, and only keeps its node from getting another. */
  private fixedClasses({ site }: Predicate, fixed: readonly FixedRole[]): Map<Constituent, number> | undefined {
    const own = fixed.filter(({ word, node }) => word === site.position && node.endWord > node.firstWord);
    if (own.length === 0) return undefined;
    return new Map(
      own.map(({ node, role }) => [
        highestWithSameWords(site.sentence.constituentOf(node)),
        this.pipeline.roleSet.classOf(role) ?? NONE,
      ]),
    );
  }
}

function hasRoles({ roles }: RolesetEntry, framed: Roleset): boolean {
  const numbered = new Set(framed.roles.map(({ role }) => role).filter(isNumbered));
  return (
    new Set(roles?.map(({ role }) => role)).size === numbered.size &&
    (roles ?? []).every(({ role }) => numbered.has(role))
  );
}
