// What a place in a document asks of the workspace: the uses of a label, or the arguments like one.
import { type Argument, type Proposition, targetOf } from "../propbank/proposition";
import type { LabelQuery } from "../protocol/corpus";
import { InputError } from "../treebank/problem";
import { isDamaged, isEmpty, nodeAt, type TreeNode } from "../treebank/tree";
import { holds, nodesOf } from "./corrections";
import type { Focused } from "./focus";
import { type Spot, touches, wordAt } from "./spot";

/** In annotation, the argument whose label, cell or pointer is at the spot. */
function writtenAt({ saved, offset }: Spot): Argument | undefined {
  const at = saved?.source.args.findIndex((source) =>
    [source, ...source.pieces].some((range) => touches(range, offset)),
  );
  return at === undefined ? undefined : saved?.proposition.args[at];
}

/** A roleset on a predicate, and a role of a roleset on a written label. */
export function labelAt(spot: Spot): LabelQuery | undefined {
  const { saved, sentence, offset } = spot;
  const queryOf = (proposition: Proposition, argument?: Argument): LabelQuery =>
    argument
      ? { kind: "role", role: argument.role, roleset: targetOf(proposition) }
      : { kind: "roleset", roleset: targetOf(proposition) };
  if (saved) {
    const { proposition, source, document } = saved;
    if (touches(source.predicate, offset)) return queryOf(proposition);
    const argument = writtenAt(spot);
    // A pointer's numbers name a node, whose own references are those in its tree.
    const isOnLabel = document.format !== "prop" || source.args.some(({ label }) => touches(label, offset));
    return argument && isOnLabel ? queryOf(proposition, argument) : undefined;
  }
  const word = wordAt(spot);
  const own = word === undefined ? undefined : sentence?.predicateAt(word);
  return own && queryOf(own.proposition);
}

/**
 * The node at the spot as an argument. On a word, that is the argument that holds the word. With no focus, the
 * predicate is the nearest that has the argument. Throws an InputError that says what to do instead.
 */
export function argumentAt(spot: Spot | undefined, focus: Focused | undefined): Focused & { readonly node: TreeNode } {
  const sentence = spot?.sentence;
  if (!spot || !sentence) throw new InputError("Put the cursor on an argument first.");
  const { tree } = sentence;
  if (isDamaged(tree)) throw new InputError("Repair this tree's brackets first.");
  const written = writtenAt(spot);
  const here =
    spot.document === sentence.pairing.trees ? nodeAt(tree, spot.offset) : written && nodesOf(tree, written)[0];
  if (!here) throw new InputError("Put the cursor on an argument first.");
  const isOutside = (node: TreeNode, word: number): boolean =>
    !isEmpty(node) && (word < node.firstWord || node.endWord <= word);
  const distance = ({ word }: Proposition): number => Math.abs(word - here.firstWord);
  const propositions = sentence
    .predicates()
    .map(({ proposition }) => proposition)
    .filter(({ word }) => word === (spot.saved?.proposition.word ?? focus?.word ?? word))
    .sort((a, b) => distance(a) - distance(b));
  const climbs = here.word !== undefined || isEmpty(here) || !focus;
  for (let node: TreeNode | undefined = here; node; node = climbs ? node.parent : undefined) {
    for (const { word, args } of propositions) {
      const within = node;
      const argument = args.find((own) => holds(tree, own, within));
      const [overt] = argument ? nodesOf(tree, argument) : [];
      if (overt && isOutside(overt, word)) return { sentence, word, node: overt };
    }
  }
  if (focus && isOutside(here, focus.word)) return { ...focus, node: here };
  throw new InputError("Put the cursor on a predicate, and then on a phrase outside it that has words.");
}
