// The rule about labels that are no role at all, as a typing slip makes them.
import { withRole } from "../propbank/edit";
import { roleMeaning } from "../propbank/frames-meanings";
import { longRole } from "../propbank/roles";
import { quote } from "../propbank/source";
import { isNotLatin, nameOf, nodeOf, replacing } from "./describe";
import type { Fault, Fix, Sentence } from "./finding";

/** Numbers are for the frames to judge. PropBank I marks adjuncts by preposition, and NomBank has support verbs. */
const ALSO_LABELS = /^(?:[RC]-)*(?:ARG\d(?:-|$)|ARGM-[a-z]|Sup(?:port)?$)/;

function isLabel(role: string): boolean {
  return ALSO_LABELS.test(role) || roleMeaning(role) !== undefined;
}

/** The roles that differ from the label in case, by a letter O for a zero, or by two swapped characters. */
function nearRoles(label: string): string[] {
  const upper = label.toUpperCase();
  const swaps = Array.from(upper.slice(1), (next, at) => upper.slice(0, at) + next + upper[at] + upper.slice(at + 2));
  const candidates = [upper, upper.replace(/O$/, "0"), ...swaps].map(longRole);
  return [...new Set(candidates.filter((role) => role.includes("ARG") && isLabel(role)))];
}

export function checkLabels({ tree, propositions }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  proposition.args.forEach((saved, argument) => {
    // The PropBanks of other languages have labels of their own.
    if (isLabel(saved.role) || isNotLatin(proposition.lemma)) return;
    const fixes = nearRoles(saved.role.slice(0, 20)).map(
      (role): Fix => ({
        title: `Change it to ${role}`,
        basis: "choice",
        changes: replacing(at, withRole(proposition, argument, role)),
      }),
    );
    faults.push({
      code: "unknown-label",
      message: `${quote(saved.role)} of ${nameOf(proposition)} is not one of PropBank's roles.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, saved),
      fixes,
    });
  });
}
