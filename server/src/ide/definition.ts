// Go to Definition and References: between traces and antecedents, annotation and trees, rolesets and frames.
import type { Location, LocationLink, Range } from "vscode-languageserver";
import { isBlock } from "../propbank/annotation";
import { wordsOfRows } from "../propbank/block";
import type { Roleset } from "../propbank/frames";
import type { Proposition } from "../propbank/proposition";
import { indexUses } from "../treebank/edit-indices";
import type { TextRange } from "../treebank/problem";
import { antecedentOf, nullElementOf } from "../treebank/traces";
import { dominates, type Tree, type TreeNode } from "../treebank/tree";
import { AnnotationDocument } from "./annotation";
import type { Saved } from "./companion";
import { cellAt, type Mention, mentionsOf } from "./mentions";
import type { Resources } from "./pairing";
import type { Sentence } from "./sentence";
import { openingOf, type Spot, touches, wordAt } from "./spot";

/** The rolesets whose frame the spot leads to: those of a name in the annotation, or of a predicate not yet saved. */
export function rolesetsAt(spot: Spot, { frames }: Resources): readonly Roleset[] {
  const { saved, sentence, offset } = spot;
  const word = wordAt(spot);
  let named: Proposition | undefined;
  if (saved && touches(saved.source.predicate, offset)) named = saved.proposition;
  else if (word !== undefined && sentence?.isPredicate(word) && !sentence.savedAt(word)) {
    named = sentence.predicateAt(word)?.proposition;
  }
  if (!named || !frames) return [];
  const roleset = named.roleset === undefined ? undefined : frames.roleset(named.roleset);
  return roleset ? [roleset] : frames.rolesetsOf(named.lemma);
}

/** Where several predicates have the node as an argument, the one at the word `focus` is preferred. */
export function definitionsAt(spot: Spot, focus: number | undefined): LocationLink[] {
  const { document, segment, sentence, node } = spot;
  if (!sentence) return [];
  const from = (origin: TextRange, links: readonly LocationLink[]): LocationLink[] =>
    links.map((link) => ({ ...link, originSelectionRange: document.rangeOf(origin, segment) }));
  if (document instanceof AnnotationDocument) {
    const named = namedAt(spot, document, sentence.tree);
    return named ? from(named.range, [linkToNodes(sentence, named.nodes)]) : [];
  }
  if (!node) return [];
  const coindexed = coindexedWith(sentence.tree, node, spot.offset).map((other) => linkToNodes(sentence, [other]));
  return from(openingOf(node), coindexed.length > 0 ? coindexed : linksToAnnotation(sentence, node, focus));
}

/** Whatever shares the node's index, and every pointer and cell that names it. Undefined where no node is meant. */
export function referencesAt(spot: Spot, includeDeclaration: boolean): Location[] | undefined {
  const { sentence, saved, offset } = spot;
  if (!sentence) return undefined;
  const { tree } = sentence;
  // A cell is the name of a role rather than of a node.
  const addresses = saved?.document.format === "prop" ? mentionsOf(saved, tree) : [];
  const here = spot.node ?? addresses.find(({ range }) => touches(range, offset))?.nodes[0];
  if (!here) return undefined;
  const node = antecedentOf(tree, here) ?? here;
  const nodes = [node, ...dependantsOf(tree, node)];
  const mentions = nodes.flatMap((own) => mentionsIn(sentence).filter((mention) => names(mention, own)));
  const links = [
    ...nodes.slice(includeDeclaration ? 0 : 1).map((own) => linkToNodes(sentence, [own])),
    ...mentions.map(({ saved, range }) => linkToRecord(saved, range)),
  ];
  return links.map(locationOf);
}

export function locationOf({ targetUri, targetSelectionRange }: LocationLink): Location {
  return { uri: targetUri, range: targetSelectionRange };
}

/** A trace's antecedent, a gapped phrase's model or, from the index itself, the nodes that refer to it. */
function coindexedWith(tree: Tree, node: TreeNode, offset: number): TreeNode[] {
  const { index, gapIndex } = node.label;
  const isOnIndex = indexUses(tree).some((use) => use.index === index && touches(use, offset));
  const dependants = isOnIndex ? dependantsOf(tree, node) : [];
  if (dependants.length > 0) return dependants;
  const model = gapIndex === undefined ? undefined : tree.nodes.find(({ label }) => label.index === gapIndex);
  return [antecedentOf(tree, node) ?? model ?? []].flat();
}

/** The traces and gapped phrases that refer to the node's index. */
function dependantsOf(tree: Tree, { label: { index } }: TreeNode): TreeNode[] {
  const refers = (node: TreeNode): boolean =>
    node.label.gapIndex === index || (node.word !== undefined && nullElementOf(tree, node)?.index === index);
  return index === undefined ? [] : tree.nodes.filter(refers);
}

/** Roles that are set aside while a tree is half typed are in no document. */
function writtenIn({ saved }: Sentence): Saved[] {
  return saved.filter(({ document, record }) => document.has(record));
}

function mentionsIn(sentence: Sentence): Mention[] {
  return writtenIn(sentence).flatMap((saved) => mentionsOf(saved, sentence.tree));
}

/** A node and its only child count as one, since columns cannot tell them apart. */
function names({ nodes }: Mention, node: TreeNode): boolean {
  return nodes.some((own) => own.firstTerminal === node.firstTerminal && own.endTerminal === node.endTerminal);
}

/** A predicate's roleset, or else the smallest argument around the node. */
function linksToAnnotation(sentence: Sentence, node: TreeNode, focus: number | undefined): LocationLink[] {
  const own = writtenIn(sentence).find(({ proposition }) => sentence.tree.words[proposition.word] === node);
  if (own) return [linkToRecord(own, own.source.predicate)];
  const mentions = mentionsIn(sentence);
  for (let above: TreeNode | undefined = node; above; above = above.parent) {
    const holder = above;
    const found = mentions.filter((mention) => names(mention, holder));
    const focused = found.filter(({ saved }) => saved.proposition.word === focus);
    const best = focused.length > 0 ? focused : found;
    if (best.length > 0) return best.map(({ saved, range }) => linkToRecord(saved, range));
  }
  return [];
}

type Named = Pick<Mention, "range" | "nodes">;

/** The nodes of a pointer or cell. A cell outside any argument gives its row's word, and a header its predicate. */
function namedAt({ segment, offset, saved }: Spot, document: AnnotationDocument, tree: Tree): Named | undefined {
  const mentions = saved ? mentionsOf(saved, tree) : [];
  const exact = mentions.find(({ range }) => touches(range, offset));
  if (exact) return exact;
  const record = document.recordOf(segment);
  if (!isBlock(record)) {
    const pieces = mentions.filter(({ item }) => touches(item, offset));
    const overt = pieces.find(({ nodes: [node] }) => node.firstWord < node.endWord) ?? pieces.at(0);
    if (overt) return { range: overt.item.label, nodes: overt.nodes };
    const { header } = record;
    const field = header && Object.values(header.fields).find((own) => own && touches(own, offset));
    return field && saved && { range: field, nodes: [tree.words[saved.proposition.word]] };
  }
  const { grid, layout } = record;
  const cell = cellAt(grid, offset);
  const word = cell && wordsOfRows(tree, grid.rows)?.[cell.row];
  if (!cell || word === undefined) return undefined;
  const terminal = tree.words[word];
  const holds = ({ nodes }: Mention): boolean => nodes.some((node) => dominates(node, terminal));
  const around = cell.column >= layout.firstRole ? mentions.find(holds) : undefined;
  return { range: grid.range(cell.row, cell.column), nodes: around?.nodes ?? [terminal] };
}

function linkToNodes({ pairing: { trees }, segment }: Sentence, nodes: readonly TreeNode[]): LocationLink {
  const [first] = nodes;
  const rangeOf = (range: TextRange): Range => trees.rangeOf(range, segment);
  return {
    targetUri: trees.uri,
    targetRange: rangeOf({ start: first.start, end: nodes[nodes.length - 1].end }),
    targetSelectionRange: rangeOf(openingOf(first)),
  };
}

function linkToRecord({ document, record }: Saved, within: TextRange): LocationLink {
  const range = document.rangeOf(within, record);
  return { targetUri: document.uri, targetRange: range, targetSelectionRange: range };
}
