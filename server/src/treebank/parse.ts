// Parses one segment of a treebank into a tree plus its problems. It never throws.
import { atomEnd, BACKSLASH, CLOSE, isSpace, NO_BREAK_SPACE, OPEN, skipSpace } from "./characters";
import { isPhraseLabel, type Label, parseLabel } from "./label";
import { MAX_DEPTH, MAX_TERMINALS, MAX_TREE_LENGTH } from "./limits";
import type { Problem, TextRange } from "./problem";
import { skipPreamble } from "./segment";
import type { Tree, TreeNode, TreeProblemCode } from "./tree";

type OpenNode = { -readonly [Key in keyof TreeNode]: TreeNode[Key] } & {
  parent: OpenNode | undefined;
  children: TreeNode[];
};

const MAX_PROBLEMS = 20;
const NO_CHILDREN: TreeNode[] = [];
/** Historical corpora write an empty category directly under its phrase, with no -NONE-. */
const BARE_NULL = /^\*(?:[A-Za-z?]+\*)?(?:-\d+)?$/;

export function parseTree(text: string): Tree {
  let parser = new TreeParser(text, true, false);
  // In "(SYM \))" only the balance of the brackets tells an escaped bracket from a word that ends in a backslash.
  if (parser.unbalanced && text.includes("\\)")) {
    const plain = new TreeParser(text, false, false);
    if (!plain.unbalanced) parser = plain;
  }
  if (parser.isSkeletal()) parser = new TreeParser(text, parser.escapes, true);
  const { nodes, terminals, words, problems } = parser;
  return { text, root: nodes[0], nodes, terminals, words, problems };
}

function isNull(label: Label, word: string): boolean {
  if (label.text === "-NONE-") return true;
  if (word === "0") return label.text === "C" || label.text.startsWith("W");
  return word.charCodeAt(0) === 42 && (label.text === "" || isPhraseLabel(label)) && BARE_NULL.test(word);
}

class TreeParser {
  readonly nodes: OpenNode[] = [];
  readonly terminals: TreeNode[] = [];
  readonly words: TreeNode[] = [];
  readonly problems: Problem<TreeProblemCode>[] = [];
  unbalanced = false;
  private current: OpenNode | undefined;
  private depth = 0;
  private strayWords = 0;

  constructor(
    private readonly text: string,
    readonly escapes: boolean,
    /** Whether words without tags are this tree's terminals, rather than faults. */
    private readonly skeletal: boolean,
  ) {
    const start = skipPreamble(text, 0, (range) => this.report(range, "This text is outside any tree."));
    const refusal = text.length - start > MAX_TREE_LENGTH ? `${MAX_TREE_LENGTH} characters` : this.parse(start);
    if (refusal !== undefined) this.refuse(start, refusal);
    else if (skeletal)
      this.report(this.openingOf(this.nodes[0]), "The words of this tree have no tags.", "missing-tags");
    this.problems.sort((a, b) => a.start - b.start);
  }

  isSkeletal(): boolean {
    return this.strayWords > 0 && this.strayWords > this.words.filter((word) => !isPhraseLabel(word.label)).length;
  }

  /** Returns the limit that the tree exceeds, if any. */
  private parse(start: number): string | undefined {
    const { text } = this;
    let at = start;
    if (text.charCodeAt(at) !== OPEN) {
      at = atomEnd(text, at);
      this.push(this.addNode(start, start, text.slice(start, at)));
      if (start < text.length) this.reportBalance({ start, end: at }, 'This tree does not start with "(".');
    }
    for (at = skipSpace(text, at); at < text.length; at = skipSpace(text, at)) {
      const code = text.charCodeAt(at);
      if (code === CLOSE) this.close(at++);
      else at = code === OPEN ? this.open(at) : this.bareWord(at);
      if (this.depth > MAX_DEPTH) return `${MAX_DEPTH} levels of brackets`;
      if (this.terminals.length > MAX_TERMINALS) return `${MAX_TERMINALS} terminals`;
    }
    this.closeAll(start < text.length);
    return undefined;
  }

  private open(start: number): number {
    const { text } = this;
    if (this.current?.word) this.closeTerminal(this.current, this.current.wordStart + this.current.word.length);
    if (!this.current && this.nodes.length > 0) this.reopenRoot();
    const labelStart = skipSpace(text, start + 1);
    const labelEnd = atomEnd(text, labelStart);
    const node = this.addNode(start, labelEnd > labelStart ? labelStart : start + 1, text.slice(labelStart, labelEnd));
    this.push(node);
    const wordStart = skipSpace(text, labelEnd);
    const wordEnd = this.wordEnd(wordStart);
    if (wordEnd === wordStart) return wordStart;
    const next = text.charCodeAt(skipSpace(text, wordEnd));
    if (next !== CLOSE && (this.skeletal || isPhraseLabel(node.label))) return wordStart;
    if (node.label.text === "ID" && this.depth === 2 && next === CLOSE) {
      this.discard(node);
      return skipSpace(text, wordEnd) + 1;
    }
    this.setWord(node, wordStart, wordEnd);
    return wordEnd;
  }

  /** A terminal has no children, so its bracket is missing where another one opens. */
  private closeTerminal(node: OpenNode, end: number): void {
    const { start } = node;
    this.reportBalance({ start, end }, `"${excerpt(this.text.slice(start, end))}" lacks its closing bracket.`);
    this.pop(node, end);
  }

  private close(at: number): void {
    const node = this.current;
    if (node === undefined) {
      this.reportBalance({ start: at, end: at + 1 }, "This bracket closes nothing.");
    } else if (node.word !== undefined || node.children.length > 0) {
      this.pop(node, at + 1);
    } else if (node.parent === undefined) {
      this.pop(node, at + 1);
      if (this.problems.length === 0) this.report(node, "This tree is empty, as a failed parse is.", "failed-parse");
    } else {
      const isFailedParse = node.label.text === "" && this.nodes.length === 2 && /^\s*\)/.test(this.text.slice(at + 1));
      const message = `"(${excerpt(node.label.text)} )" has no word and no children.`;
      if (!isFailedParse) this.report({ start: node.start, end: at + 1 }, message);
      this.discard(node);
    }
  }

  private bareWord(start: number): number {
    const end = this.wordEnd(start);
    if (this.skeletal && this.current && this.current.word === undefined) {
      const node = this.addNode(start, start, "");
      this.push(node);
      this.setWord(node, start, end);
      this.pop(node, end);
    } else {
      this.strayWords++;
      const fault = this.current ? "has no tag of its own" : "is outside the tree's brackets";
      this.report({ start, end }, `"${excerpt(this.text.slice(start, end))}" ${fault}.`);
    }
    return end;
  }

  /** A word runs over escaped brackets, and over a no-break space inside it, as in a fraction. */
  private wordEnd(start: number): number {
    const { text } = this;
    let end = atomEnd(text, start);
    while (end > start && end < text.length) {
      const code = text.charCodeAt(end);
      const next = text.charCodeAt(end + 1);
      const escaped =
        text.charCodeAt(end - 1) === BACKSLASH && (code === OPEN || (code === CLOSE && this.escapes && !isSpace(next)));
      if (!escaped && !(code === NO_BREAK_SPACE && !this.skeletal && atomEnd(text, end + 1) > end + 1)) break;
      end = atomEnd(text, end + 1);
    }
    return end;
  }

  private addNode(start: number, labelStart: number, label: string): OpenNode {
    const node: OpenNode = {
      id: this.nodes.length,
      label: parseLabel(label),
      parent: this.current,
      children: NO_CHILDREN,
      word: undefined,
      start,
      end: start,
      labelStart,
      wordStart: -1,
      firstTerminal: this.terminals.length,
      endTerminal: this.terminals.length,
      firstWord: this.words.length,
      endWord: this.words.length,
    };
    this.nodes.push(node);
    return node;
  }

  private push(node: OpenNode): void {
    const { parent } = node;
    if (parent?.children === NO_CHILDREN) parent.children = [node];
    else parent?.children.push(node);
    this.current = node;
    this.depth++;
  }

  private pop(node: OpenNode, end: number): void {
    node.end = end;
    node.endTerminal = this.terminals.length;
    node.endWord = this.words.length;
    this.current = node.parent;
    this.depth--;
  }

  /** Removes the latest node, which has nothing below it. */
  private discard(node: OpenNode): void {
    this.pop(node, node.start);
    this.nodes.pop();
    node.parent?.children.pop();
  }

  private setWord(node: OpenNode, start: number, end: number): void {
    node.word = this.text.slice(start, end);
    node.wordStart = start;
    this.terminals.push(node);
    if (!isNull(node.label, node.word)) this.words.push(node);
  }

  private reopenRoot(): void {
    const [root] = this.nodes;
    this.reportBalance({ start: root.end - 1, end: root.end }, "This bracket closes the tree before its end.");
    root.word = undefined;
    root.wordStart = -1;
    if (this.terminals[0] === root) this.terminals.length = this.words.length = 0;
    this.current = root;
    this.depth = 1;
  }

  private closeAll(report: boolean): void {
    if (!this.current) return;
    const lacks = this.depth === 1 ? "a closing bracket" : `${this.depth} closing brackets`;
    if (report) this.reportBalance(this.openingOf(this.current), `This tree lacks ${lacks}.`);
    const end = this.text.trimEnd().length;
    for (let node: OpenNode | undefined = this.current; node; node = this.current) {
      if (node.parent && node.firstTerminal === this.terminals.length) this.discard(node);
      else this.pop(node, Math.max(end, node.start));
    }
  }

  private refuse(start: number, limit: string): void {
    this.nodes.length = this.terminals.length = this.words.length = this.problems.length = this.strayWords = 0;
    this.current = undefined;
    this.pop(this.addNode(start, start, ""), this.text.trimEnd().length);
    this.report({ start, end: start + 1 }, `This tree is not read: it has more than ${limit}.`, "too-large");
  }

  private openingOf(node: TreeNode): TextRange {
    return { start: node.start, end: node.labelStart + node.label.text.length };
  }

  /** One misplaced bracket unsettles all that follow it, so only the first is reported. */
  private reportBalance(range: TextRange, message: string): void {
    if (!this.unbalanced) this.report(range, message);
    this.unbalanced = true;
  }

  private report({ start, end }: TextRange, message: string, code: TreeProblemCode = "tree-syntax"): void {
    if (this.problems.length < MAX_PROBLEMS) this.problems.push({ code, message, start, end });
  }
}

function excerpt(text: string): string {
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
