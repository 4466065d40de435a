// Realigns the pointers of one tree that has gained or lost a run of terminals.
import { hangsFrom } from "../propbank/follow/carry";
import { fitOfWord, targetsOf } from "../propbank/follow/fit";
import { nodeAtAddress, pointerTo, printPointer } from "../propbank/pointer";
import { isLink, isRel } from "../propbank/pointer-line";
import type { NodeAddress } from "../propbank/proposition";
import type { TextEdit } from "../treebank/text-edit";
import type { Tree, TreeNode } from "../treebank/tree";
import type { Line } from "./stale-lines";

/** `shift` terminals were added at `at`, or removed there if it is negative. */
interface Change {
  readonly at: number;
  readonly shift: number;
}

export interface Realignment {
  readonly shift: number;
  /** Absent when the changes that explain the lines disagree about a pointer. */
  readonly edits: readonly TextEdit[] | undefined;
}

const MAX_SHIFT = 8;

/** Tries every place and length of change that gives each predicate its word back. */
export function realignTerminals(lines: readonly Line[], tree: Tree): Realignment | undefined {
  const names = (line: Line, terminal: number | undefined): boolean =>
    terminal !== undefined && fitOfWord(targetsOf(line), tree.terminals[terminal]) === "named";
  const unnamed = lines.filter((line) => !names(line, line.header.terminal));
  // With every predicate in its place, a misfit may as well be a slip in typing the pointer.
  if (unnamed.length === 0) return undefined;
  const outcomes = new Map<string, Realignment>();
  for (let shift = -MAX_SHIFT; shift <= MAX_SHIFT; shift++) {
    if (shift === 0 || !unnamed.every((line) => names(line, line.header.terminal + shift))) continue;
    for (let at = 0; at <= tree.terminals.length; at++) {
      const change = { at, shift };
      if (!lines.every((line) => names(line, moved(line.header.terminal, change)))) continue;
      const edits = lines.map((line) => realignLine(line, tree, change));
      if (edits.every((own) => own !== undefined)) outcomes.set(JSON.stringify(edits), { shift, edits: edits.flat() });
    }
  }
  const [first] = outcomes.values();
  return outcomes.size > 1 ? { shift: first.shift, edits: undefined } : first;
}

function moved(terminal: number, { at, shift }: Change): number | undefined {
  if (terminal < at) return terminal;
  return terminal + shift >= at ? terminal + shift : undefined;
}

function nodeAfter(tree: Tree, { terminal, height }: NodeAddress, change: Change): TreeNode | undefined {
  const now = moved(terminal, change);
  const node = now === undefined ? undefined : nodeAtAddress(tree, { terminal: now, height });
  const startsWithAdded = terminal === change.at && change.shift > 0 && (node?.firstTerminal ?? -1) >= change.at;
  return node?.firstTerminal === now || startsWithAdded ? node : undefined;
}

/** Undefined unless the change leaves a well-formed proposition. */
function realignLine({ header, items, record }: Line, tree: Tree, change: Change): TextEdit[] | undefined {
  const terminal = moved(header.terminal, change) ?? -1;
  const predicate = tree.terminals[terminal];
  const edits: TextEdit[] = [];
  const replace = ({ start, end }: { start: number; end: number }, text: string): void => {
    if (record.text.slice(start, end) !== text)
      edits.push({ start: record.offset + start, end: record.offset + end, text });
  };
  replace(header.fields.terminal, `${terminal}`);
  for (const item of items) {
    const nodes = item.pointer.nodes.flatMap((address) => nodeAfter(tree, address, change) ?? []);
    if (nodes.length < item.pointer.nodes.length) return undefined;
    if (!hangsFrom(predicate, nodes) && !isLink(item) && !isRel(item)) return undefined;
    for (const [at, node] of nodes.entries()) replace(item.source.pieces[at], printPointer(pointerTo([node], ",")));
  }
  return edits;
}
