// Draws a sentence for the tree panel, and for export.
import type { Fault } from "../lint/finding";
import { transitionFaults } from "../lint/model";
import { severityOf } from "../lint/rules";
import type { Roleset } from "../propbank/frames";
import { roleMeaning } from "../propbank/frames-meanings";
import { addressOf, printAddress } from "../propbank/pointer";
import type { Proposition } from "../propbank/proposition";
import type { Drawing, Example, ExportFormat, Folds, RoleEntry, Room, Subject } from "../protocol/panel";
import { ROLE_KEYS } from "../protocol/workbench";
import { treeForest } from "../render/forest";
import { PREDICATE_ROLE, roleKind } from "../render/palette";
import { type RoleRow, roleRowsSvg } from "../render/role-rows";
import { treeSvg } from "../render/tree";
import { foldsToFit, nodesWithRole, type TreeView } from "../render/tree-figure";
import type { PafNode } from "../srl/api";
import { glossesOf } from "../treebank/glossary";
import { dominates, isEmpty, type TreeNode } from "../treebank/tree";
import { rolesetOf } from "./roles";
import type { Sentence } from "./sentence";
import type { Settings } from "./settings";

type Shown = Omit<Subject, "cursor">;

const KEY_OF_ROLE = new Map(Object.entries(ROLE_KEYS).map(([key, role]) => [role, key]));

export function drawSentence(
  sentence: Sentence,
  shown: Shown & { readonly selected: number; readonly room: Room },
  settings: Settings,
): Drawing {
  const { tree } = sentence;
  const { focus, room } = shown;
  const selected = tree.nodes[shown.selected] ?? tree.root;
  const view = rolesView(sentence, focus, settings);
  const folds = opening(selected, foldsOf(sentence, shown));
  const folded = foldsToFit(tree, view, { width: room.treeWidth, height: room.treeHeight });
  for (const id of folds.visited) folded.delete(id);
  for (const [id, isFolded] of Object.entries(folds.byUser)) folded[isFolded ? "add" : "delete"](Number(id));
  const paf = view.proposition && pafOf(sentence, view.proposition, selected);
  const roleset = view.proposition && rolesetOf(sentence.resources, view.proposition);
  return {
    tree: treeSvg(tree, { ...view, paf, folded, selected: selected.id }, "classes"),
    ...drawRows(sentence, focus, room.rowsWidth),
    folds,
    phrases: tree.nodes.filter(({ children }) => children.length > 0).map(({ id }) => id),
    folded: [...folded],
    address: printAddress(addressOf(selected)),
    gloss: glossesOf(tree, selected)
      .map(({ meaning }) => meaning)
      .join(" · "),
    meaning: roleset?.name,
    roles: roleEntries(roleset, view.proposition),
    examples: examplesOf(roleset),
  };
}

/** The whole tree but for what the user has folded. A picture is for paper, so it is light whatever the theme. */
export function exportSentence(
  sentence: Sentence,
  shown: Shown & { readonly format: ExportFormat },
  settings: Settings,
): string {
  const { byUser } = foldsOf(sentence, shown);
  const folded = new Set(sentence.tree.nodes.map(({ id }) => id).filter((id) => byUser[id]));
  const view = { ...rolesView(sentence, shown.focus, settings), folded };
  return shown.format === "svg" ? `${treeSvg(sentence.tree, view, "light")}\n` : treeForest(sentence.tree, view);
}

function rolesView(sentence: Sentence, focus: number | undefined, settings: Settings): TreeView {
  const predicate = focus === undefined ? undefined : sentence.predicateAt(focus);
  const unsureBelow = settings["roles.unsureBelow"];
  return { proposition: predicate?.proposition, suggested: !predicate?.saved, unsureBelow };
}

/** Folds name nodes by number, so they last only while the tree has as many. */
function foldsOf({ pairing, segment, tree }: Sentence, { focus, folds }: Shown): Folds {
  const subject = [pairing.trees.uri, segment.number, tree.nodes.length, focus].join(" ");
  return folds?.subject === subject ? folds : { subject, byUser: {}, visited: [] };
}

function opening(selected: TreeNode, folds: Folds): Folds {
  const byUser = { ...folds.byUser };
  const visited = new Set(folds.visited);
  for (let above = selected.parent; above; above = above.parent) {
    visited.add(above.id);
    delete byUser[above.id];
  }
  return { ...folds, byUser, visited: [...visited] };
}

/** The model sees overt nodes alone, so a trace lights the PAF of its argument's words. */
function pafOf({ tree, labeller }: Sentence, { word, args }: Proposition, selected: TreeNode): PafNode | undefined {
  const nodes = args.map((argument) => nodesWithRole(tree, argument)).find((own) => own.includes(selected));
  const node = nodes && [selected, ...nodes].find((own) => !isEmpty(own));
  return node && !dominates(node, tree.words[word]) ? labeller?.paf(tree, word, node) : undefined;
}

const transitions = new WeakMap<Sentence, Fault[]>();

function drawRows(sentence: Sentence, focus: number | undefined, width: number): Pick<Drawing, "rows" | "warnings"> {
  const { tree, labeller, resources } = sentence;
  const rows = sentence.predicates().map(({ proposition, saved }): RoleRow => ({ proposition, suggested: !saved }));
  const saved = rows.filter(({ suggested }) => !suggested);
  const checks = labeller && severityOf("role-transition", resources.severities) !== "off";
  const propositions = saved.map(({ proposition }) => proposition);
  const faults = transitions.get(sentence) ?? (checks ? transitionFaults(labeller, tree, propositions) : []);
  transitions.set(sentence, faults);
  const warnings = faults
    .flatMap(({ place, related = [] }) => [place, ...related.map((other) => other.place)])
    .flatMap((place) =>
      place?.argument === undefined
        ? []
        : { proposition: rows.indexOf(saved[place.proposition]), argument: place.argument },
    );
  return {
    rows: roleRowsSvg(tree, rows, { width, focus, warnings }, "classes"),
    warnings: faults.map(({ message }) => message),
  };
}

function roleEntries(roleset: Roleset | undefined, proposition: Proposition | undefined): RoleEntry[] {
  const defined = roleset?.roles.map(({ role }) => role) ?? [];
  const used = proposition?.args.map(({ role }) => role) ?? [];
  return [...new Set([...defined, ...used, ...KEY_OF_ROLE.keys()])].map((role) => ({
    role,
    meaning: roleMeaning(role, roleset) ?? "",
    colour: roleKind(role),
    key: KEY_OF_ROLE.get(role),
    defined: defined.includes(role),
  }));
}

/** The shortest first, since the panel has room for few. */
function examplesOf(roleset: Roleset | undefined): Example[] {
  return (roleset?.examples ?? [])
    .toSorted((a, b) => a.text.length - b.text.length)
    .map(({ text, args }) => ({
      text,
      args: args.map((argument) => {
        const role = argument.role === "rel" ? PREDICATE_ROLE : argument.role;
        return { role, text: argument.text, colour: roleKind(role) };
      }),
    }));
}
