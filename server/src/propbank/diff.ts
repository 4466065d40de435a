// Where two annotations of a sentence differ, how to take one side of a difference, and how well they agree.
import { type Span, type Tree, textOf } from "../treebank/tree";
import { printAddress, printPointer } from "./pointer";
import { type Argument, type Link, type Proposition, targetOf } from "./proposition";
import { isNumbered } from "./roles";
import { type Figures, figuresOf, NO_ARGUMENT, noCounts, pairByWord, tally } from "./score";
import { mergeSpans, sameSpans } from "./spans";

export interface Disagreement {
  /**
   * `predicate`: only one side has the proposition. `rel`: its particles differ. `role`: the same words have two roles.
   * `span`: one role has overlapping words. `argument`: only one side has it. `nodes`: only the pointers differ.
   * `links`: the links differ, those of disputed arguments aside.
   */
  readonly kind: "predicate" | "roleset" | "rel" | "role" | "span" | "argument" | "nodes" | "links";
  /** The predicate's position among the overt words. */
  readonly word: number;
  readonly a: Side;
  readonly b: Side;
}

export interface Side {
  readonly proposition?: Proposition;
  readonly argument?: Argument;
  /** The links that go with this side. */
  readonly links?: readonly Link[];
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
  if (!x.pointer || !y.pointer) return undefined;
  if (x.preposition !== y.preposition) return "role";
  return nodesKey(x) === nodesKey(y) ? undefined : "nodes";
}

function printLink({ label, pointer }: Link): string {
  return `${printPointer(pointer)}-${label}`;
}

function linkKey({ label, pointer }: Link): string {
  return `${label} ${pointer.nodes.map(printAddress).sort()}`;
}

/** A link lives as long as the argument whose chain holds its last node. An `R-` role is only a view of that chain. */
function sideOf(proposition: Proposition, argument: Argument | undefined): Side {
  const nodes = argument?.role.startsWith("R-") ? undefined : argument?.pointer?.nodes.map(printAddress);
  const links = proposition.links?.filter(({ pointer }) =>
    nodes?.includes(printAddress(pointer.nodes[pointer.nodes.length - 1])),
  );
  return { proposition, argument, links };
}

function linkDisagreement(a: Proposition, b: Proposition, others: readonly Disagreement[]): Disagreement[] {
  if (!a.relPointer || !b.relPointer) return [];
  const disputed = new Set(
    others.flatMap((other) => [...(other.a.links ?? []), ...(other.b.links ?? [])]).map(linkKey),
  );
  const [left, right] = [a, b].map((proposition, at) => {
    const theirs = (at === 0 ? b : a).links?.map(linkKey) ?? [];
    const links = proposition.links?.filter((link) => !disputed.has(linkKey(link)) && !theirs.includes(linkKey(link)));
    return { proposition, links };
  });
  return left.links?.length || right.links?.length ? [{ kind: "links", word: a.word, a: left, b: right }] : [];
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
      if (kind) own.push({ kind, word: a.word, a: sideOf(a, pair[0]), b: sideOf(b, pair[1]) });
    }
    return [...own, ...linkDisagreement(a, b, own)];
  });
  return found.sort((x, y) => x.word - y.word);
}

/**
 * `current`, the adjudicated proposition so far, with one side of a disagreement taken. It must have started as one
 * side's. The result is undefined when that side has no such proposition.
 */
export function takeSide(
  current: Proposition | undefined,
  disagreement: Disagreement,
  side: "a" | "b",
): Proposition | undefined {
  const { proposition, argument, links = [] } = disagreement[side];
  if (disagreement.kind === "predicate" || !proposition || !current) return proposition;
  const { lemma, roleset, frameFile, rel, relPointer } = proposition;
  if (disagreement.kind === "roleset") return { ...current, lemma, roleset, frameFile };
  if (disagreement.kind === "rel") return { ...current, rel, relPointer };
  const { a, b } = disagreement;
  // A side without pointers has not been shown the null element whose numbered role it gives to words.
  const givesWay = ({ role, spans }: Argument): boolean =>
    spans.length === 0 && !proposition.relPointer && role === argument?.role && isNumbered(role);
  const args = current.args.filter((one) => one !== a.argument && one !== b.argument && !givesWay(one));
  if (argument) args.push(argument);
  args.sort((x, y) => (x.spans[0]?.start ?? 0) - (y.spans[0]?.start ?? 0));
  const disputed = [...(a.links ?? []), ...(b.links ?? [])];
  const kept = (current.links ?? []).filter((link) => !disputed.includes(link));
  return { ...current, args, links: [...new Map([...kept, ...links].map((link) => [linkKey(link), link])).values()] };
}

function wordsOf(tree: Tree | undefined, spans: readonly Span[]): string {
  if (tree) return spans.length === 0 ? "(a null element)" : `"${spans.map((span) => textOf(tree, span)).join(" … ")}"`;
  return `rows ${spans.map(({ start, end }) => (end - start > 1 ? `${start + 1}-${end}` : `${end}`)).join(", ")}`;
}

/** What one side says, such as `ARG1 "the boat"`. Without a tree, words are given as rows. */
export function describeSide(kind: Disagreement["kind"], side: Side, tree: Tree | undefined): string {
  const { proposition, argument, links = [] } = side;
  if (proposition && (kind === "predicate" || kind === "roleset")) return targetOf(proposition);
  if (proposition && kind === "rel") return wordsOf(tree, proposition.rel);
  if (kind === "links" && links.length > 0) return links.map(printLink).join(" ");
  if (!argument) return "nothing";
  const { role, preposition, spans, pointer } = argument;
  const nodes = pointer && (kind === "nodes" || spans.length === 0) ? ` ${printPointer(pointer)}` : "";
  return `${role}${preposition ? `-${preposition}` : ""} ${wordsOf(tree, spans)}${nodes}`;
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
