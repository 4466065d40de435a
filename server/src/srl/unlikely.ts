// The saved roles that the model confidently rejects.
import { argmax } from "../learn/probability";
import type { UnlikelyRole } from "./api";
import type { Pipeline } from "./pipeline";
import { roleProbabilities, type SavedRole } from "./saved";

const UNLIKELY = 0.02;

export function unlikelyRoles({ base, roleSet }: Pipeline, saved: readonly SavedRole[]): UnlikelyRole[] {
  return saved.flatMap((each) => {
    const probabilities = roleProbabilities(base, each);
    const { proposition, argument, role } = each;
    const best = argmax(probabilities);
    if (probabilities[role] >= UNLIKELY || roleSet.isContinuation(best)) return [];
    const better = { role: roleSet.labels[best], probability: probabilities[best] };
    return [{ proposition, argument, probability: probabilities[role], better }];
  });
}
