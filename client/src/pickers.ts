// Asks the annotator for a role, a roleset, an argument or a note, and gives the action that goes with the answer.
import * as vscode from "vscode";
import { type Action, type Choice, ChoicesRequest, type PredicateState } from "../../server/src/protocol/workbench";
import type { ClientContext } from "./context";
import { withoutIcons } from "./status";
import type { Intent, WorkbenchView } from "./workbench";

interface Item extends vscode.QuickPickItem {
  readonly name: string;
}

const MAX_QUOTE = 60;
const TYPED_ROLE = /^(?:[RC]-)?A(?:RG)?(?:[\dA]|M-[A-Z]{3})(?:-DSP)?$/i;
const TYPED_ROLESET = /^\S+\.(?:\d\d+|[A-Z]{2})$/;

function focusOf({ sentence }: WorkbenchView): PredicateState | undefined {
  const focus = sentence?.predicates.find(({ word }) => word === sentence.focus);
  if (!focus) void vscode.window.showWarningMessage("Put the cursor on a predicate first.");
  return focus;
}

function selectionOf({ sentence }: WorkbenchView): string {
  const { label = "", text = "" } = sentence?.selected ?? {};
  return `${label} “${text.length > MAX_QUOTE ? `${text.slice(0, MAX_QUOTE)}…` : text}”`;
}

function itemOf({ name, meaning, probability }: Choice, current: string | undefined): Item {
  const share = probability === undefined ? "" : `${Math.round(100 * probability)}%`;
  const description = [share, meaning, name === current && "current"].filter(Boolean).join(" · ");
  return { name, label: withoutIcons(name), description: withoutIcons(description) };
}

/** `spell` gives the name that typed text stands for, if it is one, so that what is not listed can be chosen too. */
function pick(
  title: string,
  items: readonly Item[],
  spell: (typed: string) => string | undefined,
): Promise<Item | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  Object.assign(picker, { title, items, matchOnDescription: true });
  let added: string | undefined;
  picker.onDidChangeValue((typed) => {
    const name = spell(typed.trim());
    const unlisted = items.some((item) => item.name === name) ? undefined : name;
    if (unlisted === added) return;
    added = unlisted;
    picker.items = unlisted ? [{ name: unlisted, label: withoutIcons(unlisted), alwaysShow: true }, ...items] : items;
  });
  return new Promise<Item | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}

export function pickRole({ request }: ClientContext): Intent {
  return async (view, cursor) => {
    const focus = focusOf(view);
    const choices = focus && (await request(ChoicesRequest, cursor));
    if (!focus || !choices) return undefined;
    const current = focus.args.find(({ nodes }) => nodes.includes(view.sentence?.selected.node ?? -1))?.role;
    const picked = await pick(
      `Role of ${selectionOf(view)} in ${focus.roleset}`,
      choices.roles.map((choice) => itemOf(choice, current)),
      (typed) => (TYPED_ROLE.test(typed) ? typed.toUpperCase().replace(/^([RC]-)?A(?!RG)/, "$1ARG") : undefined),
    );
    return picked && { kind: "setRole", role: picked.name };
  };
}

export function pickRoleset({ request }: ClientContext): Intent {
  return async (view, cursor) => {
    const focus = focusOf(view);
    const choices = focus && (await request(ChoicesRequest, cursor));
    if (!focus || !choices) return undefined;
    const picked = await pick(
      `Roleset in place of ${focus.roleset}`,
      choices.rolesets.map((choice) => itemOf(choice, focus.roleset)),
      (typed) => (TYPED_ROLESET.test(typed) ? typed : undefined),
    );
    return picked && { kind: "setRoleset", roleset: picked.name };
  };
}

export function pickPartner(kind: "join" | "link"): Intent {
  return async (view) => {
    const args = focusOf(view)?.args.filter(({ role }) => !role.startsWith("R-"));
    if (!args || args.length < 2) return args && { kind };
    const items = args.map(({ role, text }) => itemOf({ name: role, meaning: text }, undefined));
    const title = `${kind === "join" ? "Join" : "Link"} ${selectionOf(view)} to`;
    const picked = await pick(title, items, () => undefined);
    return picked && { kind, role: picked.name };
  };
}

export async function askForNote(view: WorkbenchView): Promise<Action | undefined> {
  const focus = focusOf(view);
  if (!focus) return undefined;
  const value = view.sentence?.marks.find(({ word }) => word === focus.word)?.note;
  const note = await vscode.window.showInputBox({ title: `Unsure of ${focus.roleset}`, placeHolder: "A note", value });
  return note === undefined ? undefined : { kind: "mark", mark: "unsure", note: note.trim() };
}
