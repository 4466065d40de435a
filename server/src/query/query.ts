// A compiled pattern, and its matches in one tree.
import type { Proposition } from "../propbank/proposition";
import type { Tree, TreeNode } from "../treebank/tree";
import { textFilter } from "./literals";
import { Matcher } from "./match";
import { parsePattern } from "./parse";
import type { PatternWarning } from "./pattern";
import { NO_ROLES, placeRoles } from "./roles";
import { scanTree } from "./scan";

/** One of the tree's nodes or, since words are nodes to a pattern, a terminal's word. */
export interface MatchedNode {
  readonly node: TreeNode;
  readonly isWord: boolean;
}

/** A matching node, with the names and variables of the first way in which it matches. */
export interface Match extends MatchedNode {
  readonly names: ReadonlyMap<string, MatchedNode>;
  readonly variables: ReadonlyMap<string, string>;
}

export class Query {
  /** Whether the matches depend on the propositions. */
  readonly usesRoles: boolean;
  readonly warnings: readonly PatternWarning[];
  private readonly mayMatch: (text: string) => boolean;
  private readonly matcher: Matcher;

  /** Throws a `PatternError` when the pattern is bad. */
  constructor(text: string) {
    const pattern = parsePattern(text);
    this.usesRoles = pattern.usesRoles;
    this.warnings = pattern.warnings;
    this.mayMatch = textFilter(pattern);
    this.matcher = new Matcher(pattern);
  }

  /** The number of matching nodes, where a tree's text tells it without being parsed. */
  quickCount(text: string): number | undefined {
    if (!this.mayMatch(text)) return 0;
    if (this.usesRoles || !scanTree(text, this.matcher.nodes)) return undefined;
    let count = 0;
    this.matcher.run(NO_ROLES, () => count++);
    return count;
  }

  count(tree: Tree, propositions: readonly Proposition[] = []): number {
    let count = 0;
    this.run(tree, propositions, () => count++);
    return count;
  }

  /** In preorder, each node once. */
  matches(tree: Tree, propositions: readonly Proposition[] = []): Match[] {
    const { nodes } = this.matcher;
    const matched = (node: number): MatchedNode => ({ node: nodes.sources[node], isWord: nodes.isWord(node) });
    const matches: Match[] = [];
    this.run(tree, propositions, (node) => {
      const names = new Map<string, MatchedNode>();
      const variables = new Map<string, string>();
      for (const [name, value] of this.matcher.bindings()) {
        if (typeof value === "string") variables.set(name, value);
        else names.set(name, matched(value));
      }
      matches.push({ ...matched(node), names, variables });
    });
    return matches;
  }

  private run(tree: Tree, propositions: readonly Proposition[], onMatch: (node: number) => void): void {
    const { nodes } = this.matcher;
    nodes.load(tree);
    this.matcher.run(this.usesRoles ? placeRoles(tree, nodes, propositions) : NO_ROLES, onMatch);
  }
}
