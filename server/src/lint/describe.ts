// Names predicates and arguments in messages, and builds the changes that fixes make.
import type { Argument, Proposition } from "../propbank/proposition";
import { nodesOfSpan, type Tree, type TreeNode, textOf } from "../treebank/tree";
import type { Change } from "./finding";

const MAX_QUOTED_WORDS = 6;

export function nameOf({ roleset, lemma }: Proposition): string {
  return roleset ?? lemma;
}

export function isNotLatin(lemma: string): boolean {
  return /[^\P{L}\p{Script=Latin}]/u.test(lemma);
}

/** The first constituent of an argument that has words. */
export function nodeOf(tree: Tree | undefined, { spans }: Argument): TreeNode | undefined {
  return tree && spans.length > 0 ? nodesOfSpan(tree, spans[0])[0] : undefined;
}

export function quote(tree: Tree, { firstWord: start, endWord }: TreeNode): string {
  const end = Math.min(endWord, start + MAX_QUOTED_WORDS);
  return `"${textOf(tree, { start, end })}${end < endWord ? " …" : ""}"`;
}

/** An `R-` role goes with the last of its bases. */
export function withoutArgument(proposition: Proposition, argument: number): Proposition {
  const { role } = proposition.args[argument];
  const rest = proposition.args.toSpliced(argument, 1);
  const isLast = !rest.some((other) => other.role === role);
  return { ...proposition, args: isLast ? rest.filter((other) => other.role !== `R-${role}`) : rest };
}

export function replacing(proposition: number, replacement: Proposition | undefined): Change[] {
  return [{ proposition, replacement }];
}
