// Rules that ask the labeller what it thinks of saved roles.
import { withRole } from "../propbank/edit";
import type { Proposition } from "../propbank/proposition";
import { type ArgumentIndex, type BadTransition, type Labeller, NO_ROLE } from "../srl/api";
import type { Tree } from "../treebank/tree";
import { nameOf, nodeOf, quote, withoutArgument } from "./describe";
import type { Fault, Fix } from "./finding";

type RoleChanges = BadTransition["fix"];

function describeChange(propositions: readonly Proposition[], { proposition, argument, role }: RoleChanges[0]): string {
  const old = `${propositions[proposition].args[argument].role} of ${nameOf(propositions[proposition])}`;
  return role === NO_ROLE ? `remove ${old}` : `change ${old} to ${role}`;
}

function modelFixes(propositions: readonly Proposition[], roles: RoleChanges): Fix[] {
  if (roles.length === 0) return [];
  const changed = new Map<number, Proposition>();
  // Removals come last and from the right, so that the positions of the arguments hold.
  const removals = roles.filter(({ role }) => role === NO_ROLE).sort((a, b) => b.argument - a.argument);
  for (const { proposition, argument, role } of [...roles.filter((one) => !removals.includes(one)), ...removals]) {
    const before = changed.get(proposition) ?? propositions[proposition];
    changed.set(proposition, role === NO_ROLE ? withoutArgument(before, argument) : withRole(before, argument, role));
  }
  const changes = Array.from(changed, ([proposition, replacement]) => ({ proposition, replacement }));
  const title = roles.map((change) => describeChange(propositions, change)).join(" and ");
  return [{ title: `${title[0].toUpperCase()}${title.slice(1)} (the model's guess)`, basis: "model", changes }];
}

export function transitionFaults(labeller: Labeller, tree: Tree, propositions: readonly Proposition[]): Fault[] {
  if (propositions.length < 2) return [];
  const roleAt = ({ proposition, argument }: ArgumentIndex): string =>
    `${propositions[proposition].args[argument].role} of ${nameOf(propositions[proposition])}`;
  return labeller.badTransitions(tree, propositions).map(({ node, suspect, other, fix }) => ({
    code: "role-transition",
    message: `${quote(tree, node)} is ${roleAt(suspect)} but ${roleAt(other)}: these roles rarely go together.`,
    place: suspect,
    node,
    related: [{ place: other, message: `Here it is ${roleAt(other)}.` }],
    fixes: modelFixes(propositions, fix),
  }));
}

export function unlikelyFaults(labeller: Labeller, tree: Tree, propositions: readonly Proposition[]): Fault[] {
  return labeller.unlikelyRoles(tree, propositions).map(({ proposition, argument, better }) => {
    const saved = propositions[proposition].args[argument];
    const node = nodeOf(tree, saved);
    const subject = node ? quote(tree, node) : "This";
    const view = better.role === NO_ROLE ? "takes it for no argument" : `prefers ${better.role}`;
    return {
      code: "unlikely-role",
      message: `${subject} is unlikely as ${saved.role} of ${nameOf(propositions[proposition])}: the model ${view}.`,
      place: { proposition, argument },
      node,
      fixes: modelFixes(propositions, [{ proposition, argument, role: better.role }]),
    };
  });
}
