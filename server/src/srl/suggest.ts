// Turns a decision about a predicate's candidates into the arguments of a suggestion.
import { logit, sigmoid } from "../learn/probability";
import { baseRole } from "../propbank/roles";
import { mergeSpans } from "../propbank/spans";
import { spanOf } from "../treebank/tree";
import type { SuggestedArgument } from "./api";
import type { Model } from "./model";
import { NONE, type RoleSet } from "./roles";
import type { Decision } from "./sequence";

const RUNNERS_UP = 3;
const LEAST_CONFIDENCE = 0.45;

export function argumentsOf(
  decision: Decision,
  roleSet: RoleSet,
  { slope, offset }: Model["calibration"],
): SuggestedArgument[] {
  const args: SuggestedArgument[] = [];
  for (const [at, role] of decision.roles.entries()) {
    if (role === NONE) continue;
    const { constituent, options } = decision.candidates[at];
    const marginals = decision.marginals(at);
    const probability = marginals.find((option) => option.role === role)?.probability ?? 0;
    // The list of labellings leaves out the least likely roles, which alone must not make a role certain.
    const leftOut = 1 - options.reduce((sum, option) => sum + option.probability, 0);
    const confidence =
      options.length === 1 ? 1 : sigmoid(slope * logit(Math.min(probability, 0.999 - leftOut)) + offset);
    const label = roleSet.labels[role];
    const whole = roleSet.isContinuation(role) ? args.findLastIndex((arg) => `C-${arg.role}` === label) : -1;
    if (whole >= 0) {
      const { nodes, spans, confidence: sofar } = args[whole];
      args[whole] = {
        ...args[whole],
        nodes: [...nodes, constituent.node],
        spans: mergeSpans([...spans, spanOf(constituent.node)]),
        confidence: Math.min(sofar, confidence),
      };
      continue;
    }
    const others = marginals.filter((option) => option.role !== role).slice(0, RUNNERS_UP);
    const share = (1 - confidence) / Math.max(1 - probability, 1 - confidence);
    const runnersUp = others.map((option) => ({
      role: roleSet.labels[option.role],
      probability: option.probability * share,
    }));
    args.push({
      role: label.replace(/^C-/, ""),
      spans: [spanOf(constituent.node)],
      nodes: [constituent.node],
      confidence,
      runnersUp,
    });
  }
  return args;
}

/**
 * Leaves out the arguments that would more often cost a correction than save one. F1 is highest when those less
 * likely than half of it are dropped, and it is near 90%.
 */
export function worthSuggesting(args: readonly SuggestedArgument[]): SuggestedArgument[] {
  const kept = args.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
  return kept.filter(({ role, confidence }) => confidence === 1 || kept.some((base) => base.role === baseRole(role)));
}
