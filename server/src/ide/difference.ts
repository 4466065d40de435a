// Says how a proposition would change, for the question that comes before a saved one is replaced.
import { type Disagreement, disagreements } from "../propbank/diff";
import { printAddress } from "../propbank/pointer";
import { type Proposition, targetOf } from "../propbank/proposition";
import { type Span, type Tree, textOf } from "../treebank/tree";

const MAX_QUOTE = 60;

/** A line for each thing that goes ("−") or comes ("+"). None when the two agree. */
export function describeDifference(tree: Tree, saved: Proposition, next: Proposition): string[] {
  const quote = (spans: readonly Span[]): string => {
    const text = spans.map((span) => textOf(tree, span)).join(" … ");
    return text.length > MAX_QUOTE ? `“${text.slice(0, MAX_QUOTE)}…”` : text ? `“${text}”` : "(a null element)";
  };
  const describe = ({ kind, ...sides }: Disagreement, side: "a" | "b"): string[] => {
    const { proposition, argument } = sides[side];
    const sign = side === "a" ? "−" : "+";
    if (argument) return [`${sign} ${argument.role} ${quote(argument.spans)}`];
    if (!proposition || (kind !== "roleset" && kind !== "rel")) return [];
    return [`${sign} ${kind === "rel" ? `V ${quote(proposition.rel)}` : targetOf(proposition)}`];
  };
  return disagreements([saved], [next]).flatMap((one) => [...describe(one, "a"), ...describe(one, "b")]);
}

/** The suggestion with whatever it cannot know taken from the saved proposition, wherever the two agree. */
export function keepingDetails(saved: Proposition, next: Proposition): Proposition {
  const differing = disagreements([saved], [next]);
  const isKept = (argument: object): boolean => differing.every(({ a }) => a.argument !== argument);
  const kept = saved.args.filter(isKept);
  const added = next.args.filter((argument) => differing.some(({ b }) => b.argument === argument));
  const hasSameRel = differing.every(({ kind }) => kind !== "rel");
  const anchors = new Set(kept.flatMap(({ pointer }) => pointer?.nodes.map(printAddress) ?? []));
  const links = saved.links?.filter(({ pointer }) => pointer.nodes.some((node) => anchors.has(printAddress(node))));
  return {
    ...saved,
    ...(targetOf(saved) !== targetOf(next) && { lemma: next.lemma, roleset: next.roleset, frameFile: undefined }),
    ...(!hasSameRel && { rel: next.rel, relPointer: undefined }),
    args: [...kept, ...added],
    links,
    annotator: next.annotator,
  };
}
