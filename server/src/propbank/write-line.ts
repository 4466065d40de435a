// Writes a proposition as a .prop line, or changes a line in place.
import { InputError } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import type { Tree } from "../treebank/tree";
import { printPointer } from "./pointer";
import { isRel, type PointerItem, type PointerLine } from "./pointer-line";
import { type Pointer, type Proposition, UNREVIEWED } from "./proposition";
import { resolveLine } from "./resolve-line";
import { longRole } from "./roles";
import type { Style } from "./style";
import { toPointers } from "./to-pointers";
import { asField, frameFileOf, pathField, targetField } from "./write-columns";

type Item = Pick<PointerItem, "label" | "pointer">;

function firstTerminal({ nodes }: Pointer): number {
  return nodes[0].terminal;
}

/** In the order of the sentence, a link after its argument. */
function itemsOf(tree: Tree, proposition: Proposition, style: Style): Item[] {
  const { rel, args, links } = toPointers(tree, proposition);
  const items = proposition.args.flatMap(({ role, preposition }, at): Item[] => {
    const pointer = args[at];
    return pointer
      ? [{ label: preposition && /^ARG[\dA]$/.test(role) ? `${role}-${preposition}` : role, pointer }]
      : [];
  });
  items.push({ label: "rel", pointer: rel }, ...(style.sixFields ? (proposition.links ?? []) : links));
  return items.sort((a, b) => firstTerminal(a.pointer) - firstTerminal(b.pointer));
}

function printItem({ label, pointer }: Item): string {
  return `${printPointer(pointer)}-${label}`;
}

function frameField(tree: Tree, proposition: Proposition, style: Style): string {
  const name = frameFileOf(proposition, style.frames);
  if (!style.typedLemmas || /-[vnj]$/.test(name)) return name;
  return `${name}-${{ N: "n", J: "j" }[tree.words[proposition.word].label.text[0]] ?? "v"}`;
}

/** The line for a proposition of the tree with this number, without its line break. */
export function printLine(tree: Tree, number: number, proposition: Proposition, style: Style): string {
  return [
    pathField(style.file),
    number,
    tree.words[proposition.word].firstTerminal,
    asField(proposition.annotator ?? UNREVIEWED),
    ...(style.sixFields ? [] : [frameField(tree, proposition, style)]),
    targetField(proposition),
    proposition.inflection ?? "-----",
    ...itemsOf(tree, proposition, style).map(printItem),
  ].join(style.separator);
}

/** The edits after which the line holds this proposition. What it does not change, or cannot be read, stays. */
export function editLine(line: PointerLine, tree: Tree, proposition: Proposition, fileStyle: Style): TextEdit[] {
  const { propositions, problems } = resolveLine(line, tree);
  const obstacle = problems.find(({ code }) => code !== "annotation-syntax" || !line.header);
  if (obstacle || !line.header) throw new InputError(`This line must be mended first. ${obstacle?.message ?? ""}`);
  const { fields, text: written } = line.header;
  const [saved] = propositions;
  const style = {
    ...fileStyle,
    sixFields: !fields.frameFile,
    typedLemmas: /-[vnj]$/.test(fields.frameFile?.text ?? ""),
  };
  const edits: TextEdit[] = [];
  const set = ({ start, end }: { start: number; end: number }, text: string): void => {
    if (written.slice(start, end) !== text) edits.push({ start, end, text });
  };
  if (proposition.word !== saved.word) set(fields.terminal, `${tree.words[proposition.word].firstTerminal}`);
  if (proposition.annotator !== undefined) set(fields.annotator, asField(proposition.annotator));
  if (fields.frameFile && proposition.lemma !== saved.lemma && targetField(proposition) !== targetField(saved)) {
    set(fields.frameFile, frameField(tree, { ...proposition, frameFile: undefined }, style));
  }
  if (proposition.roleset !== saved.roleset || proposition.lemma !== saved.lemma)
    set(fields.roleset, targetField(proposition));

  const before = itemsOf(tree, saved, style).map(printItem);
  const wanted = itemsOf(tree, proposition, style);
  if (wanted.map(printItem).sort().join() === before.sort().join()) return edits;
  const take = (matches: (item: Item) => boolean): Item | undefined => {
    const at = wanted.findIndex(matches);
    return at < 0 ? undefined : wanted.splice(at, 1)[0];
  };
  const samePointer = (a: Item, b: Item): boolean => printPointer(a.pointer) === printPointer(b.pointer);
  const sameLabel = (old: PointerItem, item: Item): boolean =>
    (isRel(old) ? "rel" : longRole(old.label)) === item.label;
  const changed = line.items.filter((old) => !take((item) => samePointer(old, item) && sameLabel(old, item)));
  const removed = changed.filter((old) => {
    const relabelled = take((item) => samePointer(old, item) && item.label !== "rel");
    const moved = relabelled ? undefined : take((item) => sameLabel(old, item));
    if (relabelled) set(old.source.label, relabelled.label);
    else if (moved) set(old.source, printItem(moved));
    return !relabelled && !moved;
  });
  const endBefore = (at: number): number => written.slice(0, at).trimEnd().length;
  for (const { source } of removed) edits.push({ start: endBefore(source.start), end: source.end, text: "" });
  const separator = written.slice(fields.tree.end, fields.terminal.start);
  for (const item of wanted) {
    const next = line.items.find(({ pointer }) => firstTerminal(pointer) > firstTerminal(item.pointer));
    const at = endBefore(next?.source.start ?? written.length);
    edits.push({ start: at, end: at, text: separator + printItem(item) });
  }
  return edits.sort((a, b) => a.start - b.start || a.end - b.end);
}
