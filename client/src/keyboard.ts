// The commands of labelling from the keyboard. Each is one action, or asks which.
import * as vscode from "vscode";
import { contributes } from "../../package.json";
import type { Action } from "../../server/src/protocol/workbench";
import { type ClientContext, openDocument } from "./context";
import { askForNote, pickPartner, pickRole, pickRoleset } from "./pickers";
import { type Intent, workbenchOf } from "./workbench";

/** Those that have no key of their own in the text, and are listed by More Labelling Actions. */
const OCCASIONAL: Readonly<Record<string, Intent>> = {
  joinPiece: pickPartner("join"),
  linkTrace: pickPartner("link"),
  toggleParticle: { kind: "particle" },
  addPredicate: { kind: "addPredicate" },
  removeProposition: { kind: "removeProposition" },
  markNotPredicate: { kind: "mark", mark: "not-a-predicate" },
  markNoRoleset: { kind: "mark", mark: "no-roleset" },
  markUnsure: askForNote,
  removeMark: { kind: "unmark" },
  nextMarked: { kind: "go", to: "marked" },
  nextUnlabelled: { kind: "go", to: "unlabelled" },
  labelSentence: { kind: "labelSentence" },
  labelFile: { kind: "labelFile" },
};

const FREQUENT: Readonly<Record<string, Action>> = {
  accept: { kind: "accept" },
  nextPredicate: { kind: "go", to: "next" },
  previousPredicate: { kind: "go", to: "previous" },
  leastConfident: { kind: "go", to: "leastConfident" },
  selectParent: { kind: "move", to: "parent" },
  selectChild: { kind: "move", to: "child" },
  selectPreviousSister: { kind: "move", to: "previousSister" },
  selectNextSister: { kind: "move", to: "nextSister" },
  selectPreviousCandidate: { kind: "move", to: "previousCandidate" },
  selectNextCandidate: { kind: "move", to: "nextCandidate" },
  clearRole: { kind: "clearRole" },
};

export function registerKeyboard(context: ClientContext): void {
  const workbench = workbenchOf(context);
  for (const [name, intent] of Object.entries({ ...FREQUENT, ...OCCASIONAL })) {
    context.command(`rolecall.${name}`, () => workbench.act(intent));
  }
  // A user's own key binding may give the role as its argument.
  context.command("rolecall.setRole", (role?: unknown) =>
    workbench.act(typeof role === "string" ? { kind: "setRole", role } : pickRole(context)),
  );
  context.command("rolecall.chooseRoleset", () => workbench.act(pickRoleset(context)));
  context.command("rolecall.moreActions", pickOccasional);
  context.command("rolecall.toggleBlind", toggleBlind);
  // In turn, so that it saves what the keys before it have done.
  context.command("rolecall.save", () =>
    workbench.act(async ({ trees, unsaved }) => {
      // Saving the trees saves the rest, once that has followed them.
      const uris = openDocument(trees)?.isDirty ? [trees] : unsaved;
      await Promise.all(uris.map((uri) => openDocument(uri)?.save()));
      return undefined;
    }),
  );
}

async function pickOccasional(): Promise<void> {
  const items = [...Object.keys(OCCASIONAL), "toggleBlind"].flatMap((name) =>
    contributes.commands.flatMap(({ command, title }) =>
      command === `rolecall.${name}` ? { label: title, command } : [],
    ),
  );
  const picked = await vscode.window.showQuickPick(items, { title: "Labelling Actions" });
  if (picked) await vscode.commands.executeCommand(picked.command);
}

/** Changes the setting where it is set, since a workspace's value outranks the user's. */
async function toggleBlind(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("rolecall.suggestions");
  const isGlobal = settings.inspect("blind")?.workspaceValue === undefined;
  await settings.update("blind", !settings.get("blind"), isGlobal);
}
