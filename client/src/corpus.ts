// The commands that ask about the whole workspace.
import * as vscode from "vscode";
import type { Cursor } from "../../server/src/protocol";
import { LemmasRequest, PatternRequest, PrepareSearchRequest, QueueRequest } from "../../server/src/protocol/corpus";
import type { ClientContext } from "./context";
import { resultsOf } from "./results";
import { workbenchOf } from "./workbench";

const LAST_PATTERN = "rolecall.lastPattern";

export function registerCorpus(context: ClientContext): void {
  const results = resultsOf(context);
  const workbench = workbenchOf(context);
  // A key binding or another extension may give the pattern.
  context.command("rolecall.searchTrees", async (given: unknown) => {
    const pattern = typeof given === "string" ? given : await askForPattern(context);
    if (pattern) await results.find(pattern, { kind: "pattern", pattern });
  });
  context.command("rolecall.findSimilarArguments", async () => {
    const { cursor } = workbench;
    if (cursor) await results.find("Similar arguments", { kind: "similar", cursor });
  });

  const showQueue = (isOn: boolean): unknown => vscode.commands.executeCommand("setContext", "rolecall.hasQueue", isOn);
  context.command("rolecall.startWorkQueue", async (given: unknown) => {
    await context.start();
    const lemma = typeof given === "string" ? given : await askForLemma(context, workbench.cursor);
    const outcome = lemma ? await context.request(QueueRequest, { lemma }) : null;
    if (outcome?.cursor) await Promise.all([workbench.goTo(outcome.cursor), showQueue(true)]);
    else if (outcome?.message) void vscode.window.showInformationMessage(withoutLinks(outcome.message));
  });
  context.command("rolecall.endWorkQueue", () => Promise.all([context.request(QueueRequest, {}), showQueue(false)]));
}

/** VS Code makes a link of "[text](command:…)" in a message, and these quote the user's text. */
function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

/** Offers the lemmas that have labels, and whatever else is typed. */
function askForLemma({ request }: ClientContext, cursor: Cursor | undefined): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick();
  let known: vscode.QuickPickItem[] = [];
  const fill = (): void => {
    const typed = picker.value.trim();
    picker.items = typed === "" || known.some(({ label }) => label === typed) ? known : [{ label: typed }, ...known];
  };
  picker.title = "Start Work Queue";
  picker.placeholder = "A lemma, such as give";
  picker.busy = true;
  picker.onDidChangeValue(fill);
  picker.show();
  void request(LemmasRequest, { cursor }).then((lemmas) => {
    known = (lemmas ?? []).map(({ lemma, count }) => ({ label: lemma, description: `${count} labelled` }));
    picker.busy = false;
    fill();
  });
  return new Promise<string | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems.at(0)?.label));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}

async function askForPattern({ extension, request, start }: ClientContext): Promise<string | undefined> {
  const prepared = start().then(() => request(PrepareSearchRequest, { isWriting: true }));
  const pattern = await vscode.window.showInputBox({
    title: "Search Trees",
    prompt: "A Tregex pattern, which may also ask about roles",
    placeHolder: "@PP %role(ARG2, give.01)",
    value: extension.workspaceState.get(LAST_PATTERN),
    validateInput: async (text) => {
      await prepared;
      const fault = text.trim() === "" ? null : await request(PatternRequest, { pattern: text });
      const { Error: error, Warning: warning } = vscode.InputBoxValidationSeverity;
      return fault && { message: withoutLinks(fault.message), severity: fault.isError ? error : warning };
    },
  });
  await prepared;
  if (!pattern?.trim()) {
    await request(PrepareSearchRequest, { isWriting: false });
    return undefined;
  }
  void extension.workspaceState.update(LAST_PATTERN, pattern);
  return pattern;
}
