// Lints one tree with its propositions. The three passes differ in cost, so that an editor can schedule them apart.
import type { Labeller } from "../srl/api";
import { isDamaged } from "../treebank/tree";
import type { Fault, Finding, Sentence } from "./finding";
import { checkLabels } from "./labels";
import { transitionFaults, unlikelyFaults } from "./model";
import { checkContinuations, checkLightVerb, checkReferences, checkRepeatedRoles } from "./roles";
import { checkRoleset } from "./rolesets";
import { type RuleCode, type Severities, severityOf } from "./rules";
import { checkLinks, checkOverlaps, checkRepeatedPredicate } from "./structure";
import { checkTraces } from "./traces";

const PROPOSITION_CHECKS = [
  checkRepeatedPredicate,
  checkRoleset,
  checkLabels,
  checkRepeatedRoles,
  checkContinuations,
  checkReferences,
  checkLightVerb,
  checkOverlaps,
  checkLinks,
];

function rated(faults: readonly Fault[], severities: Severities): Finding[] {
  return faults.flatMap((fault) => {
    const severity = severityOf(fault.code, severities);
    return severity === "off" ? [] : [{ ...fault, severity }];
  });
}

/**
 * The rules that need no model: cheap enough for every keystroke. The readers' own problems, such as `tree.problems`,
 * are not among the findings. A damaged tree has none, since its shape is a guess.
 */
export function lintSentence(sentence: Sentence, severities: Severities = {}): Finding[] {
  const { tree, propositions } = sentence;
  if (tree && isDamaged(tree)) return [];
  const faults: Fault[] = [];
  if (tree) checkTraces(tree, faults);
  for (let at = 0; at < propositions.length; at++) for (const check of PROPOSITION_CHECKS) check(sentence, at, faults);
  return rated(faults, severities);
}

/** `role-transition`, which runs the model only on constituents that several predicates share. */
export function lintTransitions(sentence: Sentence, labeller: Labeller, severities: Severities = {}): Finding[] {
  return askModel("role-transition", transitionFaults, sentence, labeller, severities);
}

/** `unlikely-role`, which runs the model on every argument: for the background. */
export function lintUnlikelyRoles(sentence: Sentence, labeller: Labeller, severities: Severities = {}): Finding[] {
  return askModel("unlikely-role", unlikelyFaults, sentence, labeller, severities);
}

function askModel(
  code: RuleCode,
  rule: typeof transitionFaults,
  { tree, propositions }: Sentence,
  labeller: Labeller,
  severities: Severities,
): Finding[] {
  if (!tree || propositions.length === 0 || severityOf(code, severities) === "off" || isDamaged(tree)) return [];
  return labeller.understands(tree) ? rated(rule(labeller, tree, propositions), severities) : [];
}
