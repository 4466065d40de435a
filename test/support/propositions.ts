// Random annotated sentences for property-based tests, and a short spelling of propositions for expectations.
import fc from "fast-check";
import { type Proposition, parseTarget, targetOf } from "../../server/src/propbank/proposition";
import { parseTree } from "../../server/src/treebank/parse";
import type { Span, Tree } from "../../server/src/treebank/tree";
import { treeText } from "./trees";

const ROLES = ["ARG0", "ARG1", "ARG2", "ARGM-TMP", "R-ARG0"];

/** Such as `see.01@1 V:1-2 ARG0:0-1 ARG1:2-3,5-6`, with the arguments in the order of their words. */
export function show(proposition: Proposition): string {
  const spans = (list: readonly Span[]): string => list.map(({ start, end }) => `${start}-${end}`).join();
  const args = proposition.args
    .toSorted((a, b) => (a.spans[0]?.start ?? -1) - (b.spans[0]?.start ?? -1))
    .map((argument) => `${argument.role}:${spans(argument.spans)}`);
  return [`${targetOf(proposition)}@${proposition.word}`, `V:${spans(proposition.rel)}`, ...args].join(" ");
}

/** The reverse of `show`. `V` may be left out. */
export function proposition(text: string): Proposition {
  const [head, ...rest] = text.split(" ");
  const [target, position] = head.split("@");
  const word = Number(position);
  const all = rest.map((item) => {
    const [role, spans] = item.split(":");
    const pairs = spans.split(",").map((span) => span.split("-").map(Number));
    return { role, spans: pairs.map(([start, end]) => ({ start, end })) };
  });
  const rel = all.find(({ role }) => role === "V")?.spans ?? [{ start: word, end: word + 1 }];
  return { word, ...parseTarget(target), rel, args: all.filter(({ role }) => role !== "V") };
}

/** Each other word gets a role or none, so that arguments never overlap and may come in pieces. */
export function propositionAt(word: number, length: number): fc.Arbitrary<Proposition> {
  const roles = fc.array(fc.constantFrom("", "", ...ROLES), { minLength: length, maxLength: length });
  return fc.tuple(fc.constantFrom("see.01", "see.02", "look_up.05"), roles).map(([target, labels]) => {
    labels[word] = "";
    const args = ROLES.map((role) => {
      const spans: { start: number; end: number }[] = [];
      for (const [at, label] of labels.entries()) {
        if (label !== role) continue;
        if (labels[at - 1] === role) spans[spans.length - 1].end++;
        else spans.push({ start: at, end: at + 1 });
      }
      return { role, spans };
    });
    return {
      word,
      ...parseTarget(target),
      rel: [{ start: word, end: word + 1 }],
      args: args.filter(({ spans }) => spans.length > 0),
    };
  });
}

export function propositionsOf({ words }: Tree): fc.Arbitrary<Proposition[]> {
  return fc
    .subarray([...words.keys()], { maxLength: Math.min(3, words.length) })
    .chain((targets) => fc.tuple(...targets.map((word) => propositionAt(word, words.length))));
}

/** A tree with two independent annotations. */
export const annotatedTree = treeText()
  .map(parseTree)
  .chain((tree) => fc.record({ tree: fc.constant(tree), first: propositionsOf(tree), second: propositionsOf(tree) }));
