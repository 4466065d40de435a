// A tree as the labeller sees it: its overt constituents with their heads, and the traces that lead to them.

import { ABSENT } from "../learn/features";
import { hashText, mix } from "../learn/hash";
import { MASKED_WORD } from "../propbank/conll";
import { headPosition } from "../treebank/heads";
import { nullElementOf, traceChain } from "../treebank/traces";
import { isEmpty, type Tree, type TreeNode, wordOf } from "../treebank/tree";
import type { Language, PhraseKind } from "./languages/language";
import type { Vocabulary, Word } from "./words";

/** An empty node that stands for an overt constituent. */
export interface Trace {
  readonly node: TreeNode;
  readonly kind: number;
}

const NO_TRACES: readonly Trace[] = [];

export class Constituent {
  readonly category: string;
  readonly kind: PhraseKind;
  /** The hash of the category. */
  readonly type: number;
  readonly depth: number;
  /** The half-open range of its words. */
  readonly start: number;
  readonly end: number;
  readonly children: Constituent[] = [];
  readonly headChild: Constituent | undefined;
  /** The terminal that heads it. */
  readonly headTerminal: Constituent;
  readonly head: Word;
  /** The terminal that carries its meaning: a preposition's object, or the verb below the auxiliaries. */
  readonly content: Constituent;
  /** The hash of its children's categories. */
  readonly rule: number;
  readonly coordinated: boolean;
  traces = NO_TRACES;

  constructor(
    readonly node: TreeNode,
    readonly parent: Constituent | undefined,
    /** Among the parent's overt children. */
    readonly position: number,
    sentence: Sentence,
  ) {
    this.category = parent || node.word !== undefined || sentence.isClause(node) ? node.label.category : "TOP";
    this.kind = sentence.language.phraseKinds.get(this.category) ?? "other";
    this.type = hashText(this.category);
    this.depth = parent ? parent.depth + 1 : 0;
    this.start = node.firstWord;
    this.end = node.endWord;
    sentence.byNode[node.id] = this;
    const { children } = this;
    for (const child of node.children) {
      if (!isEmpty(child)) children.push(new Constituent(child, this, children.length, sentence));
    }
    this.rule = children.reduce((rule, child) => mix(rule, child.type), this.type);
    this.coordinated = children.some((child) => child.position > 0 && child.kind === "conjunction");
    this.headChild = children[children.length > 1 ? headAmong(sentence.language, this.category, children) : 0];
    this.headTerminal = this.headChild?.headTerminal ?? this;
    this.head = sentence.words[this.headTerminal.start];
    this.content = this.contentChild()?.content ?? this;
  }

  get isTerminal(): boolean {
    return this.headChild === undefined;
  }

  contains(other: Constituent): boolean {
    return this.start <= other.start && other.end <= this.end && this.depth <= other.depth;
  }

  overlaps(other: Constituent): boolean {
    return this.start < other.end && other.start < this.end;
  }

  /** The nearest sister on one side that is not punctuation. */
  sister(step: 1 | -1): Constituent | undefined {
    const sisters = this.parent?.children ?? [];
    let position = this.position + step;
    while (position >= 0 && sisters[position]?.kind === "punctuation") position += step;
    return position < 0 ? undefined : sisters[position];
  }

  private contentChild(): Constituent | undefined {
    const { headChild, children, kind } = this;
    if (kind === "verbal") return children.find((child) => child.kind === "verbal") ?? headChild;
    if (kind === "subordinate") return children.find((child) => child.kind === "clause") ?? headChild;
    if (kind !== "prepositional" || !headChild?.isTerminal) return headChild;
    const isPhrase = (child: Constituent): boolean => !child.isTerminal;
    return children.slice(headChild.position).find(isPhrase) ?? children.findLast(isPhrase) ?? headChild;
  }
}

/** Punctuation is a head only where there is nothing else. */
function headAmong(language: Language, category: string, children: readonly Constituent[]): number {
  const words = children.filter((child) => child.kind !== "punctuation");
  if (words.length === 0) return 0;
  return words[
    headPosition(
      language.headRules,
      category,
      words.map((child) => child.category),
    )
  ].position;
}

export class Sentence {
  readonly language: Language;
  readonly words: readonly Word[];
  /** By node id; empty nodes have none. */
  readonly byNode: (Constituent | undefined)[];
  readonly terminals: readonly Constituent[];
  /** Whether the tree has function tags or null elements, whose absence from a node then means something. */
  readonly rich: boolean;
  readonly masked: boolean;

  /** `maskedLemmas` gives lemmas to masked verbs, by position. The tree must have a word. */
  constructor(
    readonly tree: Tree,
    vocabulary: Vocabulary,
    maskedLemmas?: ReadonlyMap<number, string>,
  ) {
    this.language = vocabulary.language;
    this.masked = tree.words[0].word === MASKED_WORD;
    this.words = tree.words.map((terminal, at) =>
      vocabulary.word(wordOf(terminal), terminal.label.category, maskedLemmas?.get(at)),
    );
    this.byNode = new Array(tree.nodes.length).fill(undefined);
    new Constituent(tree.root, undefined, 0, this);
    this.terminals = tree.words.map((terminal) => this.constituentOf(terminal));
    this.rich =
      tree.terminals.length > tree.words.length || tree.nodes.some((node) => node.label.functionTags.length > 0);
    if (tree.terminals.length > tree.words.length) this.linkTraces();
  }

  /** Whether a root is a phrase itself, rather than the wrapper that treebanks name in many ways. */
  isClause(root: TreeNode): boolean {
    return this.language.phraseKinds.has(root.label.category);
  }

  constituentOf(node: TreeNode): Constituent {
    const constituent = this.byNode[node.id];
    if (constituent?.node !== node) throw new RangeError("The node has no words, or is not of this tree.");
    return constituent;
  }

  /** The word at a position; beyond the sentence, one that marks its edge. */
  wordAt(position: number): Word {
    return position >= 0 && position < this.words.length ? this.words[position] : EDGE;
  }

  private linkTraces(): void {
    for (const node of this.tree.nodes) {
      if (!isEmpty(node) || !node.parent || isEmpty(node.parent)) continue;
      const chain = traceChain(this.tree, node);
      const last = chain[chain.length - 1];
      const trace = { node, kind: hashText(nullElementOf(this.tree, node)?.kind ?? "") };
      this.addTrace(last, trace);
      // A relative pronoun, overt or null, in turn stands for the noun phrase that its clause modifies.
      if (this.language.phraseKinds.get(last.label.category) !== "wh" || !last.parent) continue;
      const clause = this.byNode[last.parent.id];
      const modified = clause?.parent?.kind === "nominal" ? clause.parent.headChild : undefined;
      if (modified && modified !== clause) this.addTrace(modified.node, { ...trace, kind: mix(trace.kind, 1) });
    }
  }

  private addTrace(node: TreeNode, trace: Trace): void {
    const constituent = this.byNode[node.id];
    if (constituent) constituent.traces = [...constituent.traces, trace];
  }
}

const EDGE: Word = {
  text: "",
  lemmas: [],
  tag: 1,
  form: 1,
  lemma: 1,
  suffix: ABSENT,
  shape: ABSENT,
  broadClass: ABSENT,
  middleClass: ABSENT,
  narrowClass: ABSENT,
};
