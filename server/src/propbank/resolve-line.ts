// Resolves a pointer line against its tree, into the view that columns have: overt spans, and `R-` roles.
import { isEmpty, spanOf, type Tree, type TreeNode } from "../treebank/tree";
import { nodeAtAddress, nodesOfPointer, pointerTo } from "./pointer";
import { isLink, isRel, type PointerItem, type PointerLine } from "./pointer-line";
import { type Argument, type Pointer, parseTarget } from "./proposition";
import { longRole } from "./roles";
import { type AnnotationProblem, type ArgumentSource, plural, quote, type Reading, report } from "./source";
import { mergeSpans } from "./spans";

/** An item with a node that the tree lacks is left out, and so is the whole line when its predicate is no word. */
export function resolveLine(line: PointerLine, tree: Tree): Reading {
  const { header } = line;
  const problems = [...line.problems];
  if (!header) return { propositions: [], sources: [], problems };
  const { fields } = header;
  const predicate: TreeNode | undefined = tree.terminals[header.terminal];
  if (!predicate || isEmpty(predicate)) {
    const fault = predicate ? "is a null element" : `is past the tree's ${plural(tree.terminals.length, "terminal")}`;
    report(problems, "bad-pointer", fields.terminal, `The predicate, terminal ${header.terminal}, ${fault}.`);
    return { propositions: [], sources: [], problems };
  }
  const items = line.items.filter((item) => fits(item, tree, problems));
  const rels = items.filter(isRel);
  const links = items.filter(isLink);
  const relatives = links.flatMap(({ label, pointer }) =>
    label === "LINK-SLC" ? nodesOfPointer(tree, pointer).slice(1) : [],
  );
  const args: Argument[] = [];
  const sources: ArgumentSource[] = [];
  for (const item of items) {
    if (isRel(item) || isLink(item)) continue;
    for (const argument of argumentsOf(tree, item.label, item.pointer, relatives)) {
      args.push(argument);
      sources.push(item.source);
    }
  }
  const rel = mergeSpans(rels.flatMap(({ pointer }) => nodesOfPointer(tree, pointer).map(spanOf)));
  const proposition = {
    word: predicate.firstWord,
    ...parseTarget(fields.roleset.text),
    rel: rel.length > 0 ? rel : [spanOf(predicate)],
    args,
    links: links.map(({ label, pointer }) => ({ label, pointer })),
    annotator: fields.annotator.text,
    relPointer: rels.length === 1 ? rels[0].pointer : undefined,
    frameFile: fields.frameFile?.text,
    inflection: fields.inflection?.text,
  };
  const { start, end } = fields.roleset;
  const source = {
    predicate: { start, end },
    rel: rels[0]?.source,
    args: sources,
    links: links.map((link) => link.source),
  };
  return { propositions: [proposition], sources: [source], problems };
}

function fits({ pointer, source, label }: PointerItem, tree: Tree, problems: AnnotationProblem[]): boolean {
  const at = pointer.nodes.findIndex((address) => !nodeAtAddress(tree, address));
  if (at < 0) return true;
  const { terminal, height } = pointer.nodes[at];
  const fault =
    terminal < tree.terminals.length
      ? "is above the tree's root"
      : `is past the tree's ${plural(tree.terminals.length, "terminal")}`;
  report(problems, "bad-pointer", source.pieces[at], `${terminal}:${height} of ${quote(label)} ${fault}.`);
  return false;
}

export function isWh(node: TreeNode): boolean {
  return node.label.category.startsWith("WH");
}

/** The argument, followed by its `R-` role when its chain holds a relative pronoun. */
function argumentsOf(tree: Tree, label: string, pointer: Pointer, relatives: readonly TreeNode[]): Argument[] {
  const [, written, preposition] = /^(ARG[\dA])-([a-z].*)$/.exec(label) ?? ["", label, undefined];
  const role = longRole(written);
  const overt = nodesOfPointer(tree, pointer).filter((node) => !isEmpty(node));
  // PropBank I has no links: there a WH phrase is a reference by following another phrase in its chain.
  const chained = pointer.joins.includes("*");
  const later = overt.filter((node) => overt.some((other) => other.endWord <= node.firstWord));
  const references = later.filter((node) => relatives.includes(node) || (chained && isWh(node)));
  const spans = mergeSpans(overt.filter((node) => !references.includes(node)).map(spanOf));
  const argument = { role, spans, pointer, preposition };
  if (references.length === 0) return [argument];
  return [
    argument,
    { role: `R-${role}`, spans: mergeSpans(references.map(spanOf)), pointer: pointerTo(references, ",") },
  ];
}
