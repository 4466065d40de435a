// Where two annotations of a sentence differ, how to take one side of a difference, and how well they agree.
import type { Span } from "../treebank/tree";
import { printAddress } from "./pointer";
import { type Argument, type Proposition, targetOf } from "./proposition";
import { type Figures, figuresOf, NO_ARGUMENT, noCounts, pairByWord, tally } from "./score";
import { mergeSpans, sameSpans } from "./spans";

export interface Disagreement {
  /**
   * `predicate`: only one side has the proposition. `rel`: its particles differ. `role`: the same words have two roles.
   * `span`: one role has overlapping words. `argument`: only one side has it. `nodes`: only the pointers differ.
   */
  readonly kind: "predicate" | "roleset" | "rel" | "role" | "span" | "argument" | "nodes";
  /** The predicate's position among the overt words. */
  readonly word: number;
  readonly a: Side;
  readonly b: Side;
}

export interface Side {
  readonly proposition?: Proposition;
  readonly argument?: Argument;
}

type Pair = [Argument | undefined, Argument | undefined];

function nodesKey({ pointer }: Argument): string | undefined {
  return pointer?.nodes.map(printAddress).sort().join();
}

function sameWords(a: Argument, b: Argument): boolean {
  return sameSpans(mergeSpans(a.spans), mergeSpans(b.spans)) && (a.spans.length > 0 || nodesKey(a) === nodesKey(b));
}

function overlap(a: readonly Span[], b: readonly Span[]): boolean {
  return a.some((x) => b.some((y) => x.start < y.end && y.start < x.end));
}

/** Columns cannot hold an argument that is only a null element, so such are compared only between pointers. */
function comparable(proposition: Proposition, other: Proposition | undefined): Argument[] {
  const hasNulls = other === undefined || other.relPointer !== undefined;
  return proposition.args.filter(({ spans }) => spans.length > 0 || hasNulls);
}

function pairArguments(a: Proposition, b: Proposition): Pair[] {
  let left = comparable(a, b);
  const right = comparable(b, a);
  const pairs: Pair[] = [];
  const tests = [
    (x: Argument, y: Argument): boolean => sameWords(x, y) && x.role === y.role,
    sameWords,
    (x: Argument, y: Argument): boolean => x.role === y.role && overlap(x.spans, y.spans),
  ];
  for (const matches of tests) {
    left = left.filter((x) => {
      const at = right.findIndex((y) => matches(x, y));
      if (at >= 0) pairs.push([x, right.splice(at, 1)[0]]);
      return at < 0;
    });
  }
  pairs.push(...left.map((x): Pair => [x, undefined]), ...right.map((y): Pair => [undefined, y]));
  const startOf = ([x, y]: Pair): number => (x ?? y)?.spans[0]?.start ?? a.word;
  return pairs.sort((x, y) => startOf(x) - startOf(y));
}

function kindOf([x, y]: Pair): Disagreement["kind"] | undefined {
  if (!x || !y) return "argument";
  if (!sameWords(x, y)) return "span";
  if (x.role !== y.role) return "role";
  return x.pointer && y.pointer && nodesKey(x) !== nodesKey(y) ? "nodes" : undefined;
}

/** In the order of the sentence. A bare lemma agrees with any roleset. */
export function disagreements(first: readonly Proposition[], second: readonly Proposition[]): Disagreement[] {
  const found = pairByWord(first, second).flatMap(([a, b]): Disagreement[] => {
    const whole = { word: (a ?? b)?.word ?? 0, a: { proposition: a }, b: { proposition: b } };
    if (!a || !b) return [{ kind: "predicate", ...whole }];
    const own: Disagreement[] = [];
    if (!a.roleset === !b.roleset && targetOf(a) !== targetOf(b)) own.push({ kind: "roleset", ...whole });
    if (!sameSpans(mergeSpans(a.rel), mergeSpans(b.rel))) own.push({ kind: "rel", ...whole });
    for (const pair of pairArguments(a, b)) {
      const kind = kindOf(pair);
      if (kind)
        own.push({
          kind,
          word: a.word,
          a: { proposition: a, argument: pair[0] },
          b: { proposition: b, argument: pair[1] },
        });
    }
    return own;
  });
  return found.sort((x, y) => x.word - y.word);
}

/**
 * `current`, the adjudicated proposition so far, with one side of a disagreement taken. It may have started as either
 * side's. The result is undefined when that side has no such proposition.
 */
export function takeSide(
  current: Proposition | undefined,
  disagreement: Disagreement,
  side: "a" | "b",
): Proposition | undefined {
  const { proposition, argument } = disagreement[side];
  if (disagreement.kind === "predicate" || !proposition || !current) return proposition;
  const { lemma, roleset, frameFile, rel, relPointer } = proposition;
  if (disagreement.kind === "roleset") return { ...current, lemma, roleset, frameFile };
  if (disagreement.kind === "rel") return { ...current, rel, relPointer };
  const disputed = [disagreement.a.argument, disagreement.b.argument].filter((one) => one !== undefined);
  const args = current.args.filter(
    (one) => !disputed.some((other) => one.role === other.role && sameWords(one, other)),
  );
  if (argument) args.push(argument);
  args.sort((x, y) => (x.spans[0]?.start ?? 0) - (y.spans[0]?.start ?? 0));
  // A link lives as long as the argument whose chain holds it.
  const anchors = new Set(args.flatMap(({ pointer }) => pointer?.nodes.map(printAddress) ?? []));
  const candidates = [...(current.links ?? []), ...(proposition.links ?? [])].filter(({ pointer }) =>
    anchors.has(printAddress(pointer.nodes[pointer.nodes.length - 1])),
  );
  return { ...current, args, links: [...new Map(candidates.map((link) => [JSON.stringify(link), link])).values()] };
}

export interface AgreementFigures {
  /** Over the predicates that both sides have: `missed` are A's alone, and `excess` B's. */
  readonly arguments: Figures;
  readonly predicates: Figures;
  readonly rolesets: { readonly same: number; readonly total: number };
  /** Cohen's kappa over the spans that either side marked, the other's silence being one more category. */
  readonly kappa: number | undefined;
  /** Cohen's kappa over the spans that both sides marked. */
  readonly roleKappa: number | undefined;
}

/** Cohen (1960). Undefined when chance alone would agree always. */
class Kappa {
  private total = 0;
  private same = 0;
  private readonly a = new Map<string, number>();
  private readonly b = new Map<string, number>();

  add(a: string, b: string): void {
    this.total++;
    if (a === b) this.same++;
    this.a.set(a, (this.a.get(a) ?? 0) + 1);
    this.b.set(b, (this.b.get(b) ?? 0) + 1);
  }

  value(): number | undefined {
    const chance = [...this.a].reduce((sum, [label, count]) => sum + count * (this.b.get(label) ?? 0), 0);
    return chance === this.total ** 2 ? undefined : (this.same * this.total - chance) / (this.total ** 2 - chance);
  }
}

/** Takes sentences one at a time, so that nothing but counts is kept. */
export class Agreement {
  private readonly arguments = noCounts();
  private readonly predicates = noCounts();
  private readonly rolesets = { same: 0, total: 0 };
  private readonly kappa = new Kappa();
  private readonly roleKappa = new Kappa();

  add(first: readonly Proposition[], second: readonly Proposition[]): void {
    for (const [a, b] of pairByWord(first, second)) {
      this.predicates[!a ? "excess" : b ? "correct" : "missed"]++;
      if (!a || !b) continue;
      if (a.roleset && b.roleset) this.rolesets.total++;
      if (a.roleset && a.roleset === b.roleset) this.rolesets.same++;
      for (const [x, y] of pairArguments(a, b)) {
        if (x && y && sameWords(x, y)) {
          this.count(x.role, y.role);
          this.roleKappa.add(x.role, y.role);
        } else {
          if (x) this.count(x.role, NO_ARGUMENT);
          if (y) this.count(NO_ARGUMENT, y.role);
        }
      }
    }
  }

  private count(a: string, b: string): void {
    this.kappa.add(a, b);
    tally(a, b, 1, this.arguments, this.arguments);
  }

  result(): AgreementFigures {
    return {
      arguments: figuresOf(this.arguments),
      predicates: figuresOf(this.predicates),
      rolesets: { ...this.rolesets },
      kappa: this.kappa.value(),
      roleKappa: this.roleKappa.value(),
    };
  }
}
