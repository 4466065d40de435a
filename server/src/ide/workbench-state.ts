// Describes a position to the client: the sentence's predicates, and the roles and rolesets to choose from.
import { roleMeaning } from "../propbank/frames-meanings";
import { type Argument, targetOf } from "../propbank/proposition";
import { isNumbered } from "../propbank/roles";
import { type ArgumentState, type Choice, ROLE_KEYS, type SentenceState } from "../protocol/workbench";
import { NO_ROLE } from "../srl/api";
import { traceChain } from "../treebank/traces";
import { isEmpty, spanOf, type Tree, type TreeNode, textOf, wordOf } from "../treebank/tree";
import { stemOfRoleset } from "./blind";
import { nodesOf } from "./corrections";
import type { Position } from "./position";
import { statusOf } from "./review";
import { rolesetOf } from "./roles";
import { targetFor } from "./sentence";

/** A rare role is listed only where the model thinks of it. Any can be typed. */
const NOTABLE = 0.005;

/** Its words or, if it has none, its null elements. */
export function textOfNode(tree: Tree, node: TreeNode): string {
  if (!isEmpty(node)) return textOf(tree, spanOf(node));
  return tree.terminals.slice(node.firstTerminal, node.endTerminal).map(wordOf).join(" ");
}

function argumentState(tree: Tree, argument: Argument): ArgumentState {
  const { role, spans, confidence } = argument;
  const nodes = nodesOf(tree, argument);
  const texts = spans.length > 0 ? spans.map((span) => textOf(tree, span)) : nodes.map((own) => textOfNode(tree, own));
  return { role, nodes: nodes.map(({ id }) => id), text: texts.join(" … "), confidence };
}

export function sentenceState({ sentence, node, word }: Position): SentenceState {
  const { tree, segment, pairing } = sentence;
  const range = pairing.trees.rangeOf(node, segment);
  return {
    number: segment.number,
    predicates: sentence.predicates().map(({ proposition }) => ({
      word: proposition.word,
      node: tree.words[proposition.word].id,
      rel: proposition.rel.flatMap(({ start, end }) => tree.words.slice(start, end).map(({ id }) => id)),
      roleset: targetOf(proposition),
      status: statusOf(sentence, proposition.word),
      args: proposition.args.map((argument) => argumentState(tree, argument)),
    })),
    focus: word,
    selected: { node: node.id, label: node.label.text, text: textOfNode(tree, node), range },
    marks: sentence.marks.map(({ word, kind, note }) => ({ word, kind, note })),
  };
}

/** The sort is stable, so that without probabilities the order is the one given. */
function likeliestFirst(choices: readonly Choice[]): Choice[] {
  return choices.toSorted((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
}

export function roleChoices({ sentence, node, word }: Position): Choice[] {
  const shown = word === undefined ? undefined : sentence.predicateAt(word)?.proposition;
  if (!shown) return [];
  const { tree, labeller, resources } = sentence;
  const spelled = (role: string): string => sentence.adapted({ role, spans: [] }).role;
  const roleset = rolesetOf(resources, shown);
  const antecedent = traceChain(tree, node).at(-1) ?? node;
  const ranking = isEmpty(antecedent) ? [] : (labeller?.rankRoles(tree, targetFor(shown), antecedent) ?? []);
  const probabilities = new Map<string, number>();
  for (const { role, probability } of ranking) {
    probabilities.set(spelled(role), (probabilities.get(spelled(role)) ?? 0) + probability);
  }
  const own = roleset?.roles.map(({ role }) => role) ?? [];
  const usual = Object.values(ROLE_KEYS).filter((role) => own.length === 0 || !isNumbered(role));
  const likely = ranking.filter(({ role, probability }) => role !== NO_ROLE && probability >= NOTABLE);
  const names = new Set([...own, ...usual.sort(), ...likely.map(({ role }) => role)].map(spelled));
  return likeliestFirst(
    [...names].map((name) => ({
      name,
      meaning: roleMeaning(name, roleset) ?? "",
      probability: probabilities.get(name),
    })),
  );
}

export function rolesetChoices({ sentence, word }: Position): Choice[] {
  const shown = word === undefined ? undefined : sentence.predicateAt(word)?.proposition;
  if (!shown) return [];
  const { frames, blind } = sentence.resources;
  const considered = sentence.suggestAround({ word: shown.word })?.rolesets ?? [];
  const framed = frames?.rolesetsOf(stemOfRoleset(targetOf(shown))) ?? [];
  const names = new Set([...considered.map(({ roleset }) => roleset), ...framed.map(({ id }) => id)]);
  return likeliestFirst(
    [...names].sort().map((name) => {
      const roleset = frames?.roleset(name);
      const roles = roleset?.roles.map(({ role, description }) => `${role} ${description}`).join(", ");
      const meaning = roleset ? `${roleset.name} (${roles || "no roles"})` : name.endsWith(".LV") ? "light verb" : "";
      return {
        name,
        meaning,
        probability: blind ? undefined : considered.find((own) => own.roleset === name)?.probability,
      };
    }),
  );
}
