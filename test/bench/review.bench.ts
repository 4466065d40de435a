// How many planted faults the model's two lint rules find in ewt/dev, and how much of the gold they flag.
import { hashText } from "../../server/src/learn/hash";
import type { Proposition } from "../../server/src/propbank/proposition";
import { sameSpans } from "../../server/src/propbank/spans";
import type { ArgumentIndex } from "../../server/src/srl/api";
import type { GoldSentence } from "../../server/src/srl/evaluate";
import type { Tree } from "../../server/src/treebank/tree";
import { loadLabeller } from "../../server/src/workspace/model";
import { percent, readGold } from "./gold";
import { printTable } from "./support";

const ADJUNCTS = ["ARGM-TMP", "ARGM-LOC", "ARGM-MNR", "ARGM-CAU"];
const COMMON = ["ARG0", "ARG1", "ARG2", "ARGM-TMP", "ARGM-ADV", "ARGM-LOC", "ARGM-MNR"];

type Check = (tree: Tree, propositions: readonly Proposition[]) => readonly ArgumentIndex[];

function withRole(
  propositions: readonly Proposition[],
  { proposition, argument }: ArgumentIndex,
  role: string,
): Proposition[] {
  const { args } = propositions[proposition];
  return propositions.with(proposition, {
    ...propositions[proposition],
    args: args.with(argument, { ...args[argument], role }),
  });
}

/** Gives each argument in turn another role, drawn at random. With `sharedOnly`, only those of several predicates. */
function measure(
  gold: readonly GoldSentence[],
  check: Check,
  roles: readonly string[],
  sharedOnly: boolean,
): (string | number)[] {
  let [total, flagged, caught] = [0, 0, 0];
  for (const { tree, propositions } of gold) {
    const places = propositions.flatMap(({ args }, proposition) =>
      args.map((arg, argument) => ({ proposition, argument, ...arg })),
    );
    const inGold = check(tree, propositions);
    for (const place of places) {
      const isHere = ({ proposition, argument }: ArgumentIndex): boolean =>
        proposition === place.proposition && argument === place.argument;
      if (
        sharedOnly &&
        !places.some((other) => other.proposition !== place.proposition && sameSpans(other.spans, place.spans))
      )
        continue;
      const others = roles.filter((role) => role !== place.role);
      const planted = others[(hashText(`${total++}.`) >>> 8) % others.length];
      flagged += Number(inGold.some(isHere));
      caught += Number(check(tree, withRole(propositions, place, planted)).some(isHere));
    }
  }
  return [total, percent(caught, total), percent(flagged, total)];
}

export async function run(): Promise<void> {
  const labeller = await loadLabeller();
  const gold = await readGold("ewt/dev.props");
  const transitions: Check = (tree, saved) =>
    labeller.badTransitions(tree, saved).flatMap(({ suspect, other }) => [suspect, other]);
  printTable(
    ["rule", "arguments", "planted changes caught", "gold arguments flagged"],
    [
      ["role-transition", ...measure(gold, transitions, ADJUNCTS, true)],
      ["unlikely-role", ...measure(gold, (tree, saved) => labeller.unlikelyRoles(tree, saved), COMMON, false)],
    ],
  );
}
