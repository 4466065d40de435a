// Train Model on Workspace: the questions before, the progress during, and the offer to use the model after.
import * as vscode from "vscode";
import {
  PlanTrainingRequest,
  RESTRICTED,
  type TrainingOrder,
  type TrainingPlan,
  TrainingProgressNotification,
  type TrainingResult,
  TrainRequest,
} from "../../server/src/protocol/training";
import { type ClientContext, isOurs } from "./context";

const TITLE = "Train Model on Workspace";
const DEFAULT_FOLDER = "rolecall-model";

export function registerTraining(context: ClientContext): void {
  context.command("rolecall.trainModel", async () => {
    if (!vscode.workspace.isTrusted) return refuseUntrusted();
    const folders = (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) =>
      uri.scheme === "file" ? uri.fsPath : [],
    );
    if (folders.length === 0) return vscode.window.showWarningMessage("Open the folder that holds your corpus first.");
    if (!(await settleUnsaved())) return;
    await context.start();
    const plan = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Reading the corpus" },
      () => context.request(PlanTrainingRequest, { folders }),
    );
    const adapt = plan ? await chooseMethod(plan) : undefined;
    const output = adapt === undefined ? undefined : await chooseFolder();
    if (adapt === undefined || !output) return;
    const result = await train(context, { folders, adapt, output });
    if (result) await offerModel(context, output, result);
  });
}

async function refuseUntrusted(): Promise<void> {
  const choice = await vscode.window.showWarningMessage(RESTRICTED, "Manage Workspace Trust");
  if (choice) await vscode.commands.executeCommand("workbench.trust.manage");
}

/** Training reads the disk. Gives false if the user would rather not go on. */
async function settleUnsaved(): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.filter((own) => own.isDirty && !own.isUntitled && isOurs(own));
  if (unsaved.length === 0) return true;
  const save = "Save and Train";
  const detail = `Training reads what is saved. These files have unsaved changes:\n${unsaved.map(({ uri }) => vscode.workspace.asRelativePath(uri)).join("\n")}`;
  const choice = await vscode.window.showWarningMessage(
    "Save first?",
    { modal: true, detail },
    save,
    "Train Without Saving",
  );
  if (choice !== save) return choice !== undefined;
  for (const document of unsaved) if (document.isDirty) await document.save();
  return true;
}

/** Gives whether to adapt. The first choice is the default. */
async function chooseMethod({ propositions, isLarge, isAdaptable }: TrainingPlan): Promise<boolean | undefined> {
  const afresh = {
    adapt: false,
    label: "Train a new model",
    detail: isAdaptable
      ? "Learns from this workspace alone. For a large corpus."
      : "The model in use cannot be adapted: it does not load, or knows another language.",
  };
  const adapting = {
    adapt: true,
    label: "Adapt the model in use",
    detail: "Keeps what it knows, and learns this corpus's habits. For a small corpus.",
  };
  const items = !isAdaptable ? [afresh] : isLarge ? [afresh, adapting] : [adapting, afresh];
  const placeHolder = `${isLarge ? "At least " : ""}${count(propositions, "reviewed proposition")} to learn from`;
  return (await vscode.window.showQuickPick(items, { title: TITLE, placeHolder }))?.adapt;
}

async function chooseFolder(): Promise<string | undefined> {
  const prompt = "The folder for the model, inside the workspace";
  return (await vscode.window.showInputBox({ title: TITLE, prompt, value: DEFAULT_FOLDER }))?.trim();
}

function train({ client }: ClientContext, order: TrainingOrder): Thenable<TrainingResult | null> {
  const options = { location: vscode.ProgressLocation.Notification, title: "Training", cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    const listener = client.onNotification(TrainingProgressNotification, ({ task, percent }) =>
      progress.report({ message: `${task}, ${percent}%` }),
    );
    try {
      return await client.sendRequest(TrainRequest, order, token);
    } catch (error) {
      if (token.isCancellationRequested) return null;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

async function offerModel({ client }: ClientContext, output: string, result: TrainingResult): Promise<void> {
  const { propositions, leftOut, isInUse, projectFile } = result;
  const actions = new Map<string, () => unknown>();
  const sentences = [`The model has learnt from ${count(propositions, "proposition")}.`];
  if (isInUse) sentences.push("It is in use.");
  else if (projectFile) {
    sentences.push("To use it, change “model” in rolecall.json, which outranks the setting.");
    actions.set("Open rolecall.json", () => vscode.window.showTextDocument(vscode.Uri.file(projectFile)));
  } else {
    const settings = vscode.workspace.getConfiguration("rolecall");
    actions.set("Use This Model", () => settings.update("model.path", output, vscode.ConfigurationTarget.Workspace));
  }
  if (leftOut > 0) {
    sentences.push(`Files or sentences left out: ${leftOut}.`);
    actions.set("Show Why", () => client.outputChannel.show(true));
  }
  // Reading the reasons is no answer to the offer, so that is made again.
  for (;;) {
    const choice = await vscode.window.showInformationMessage(sentences.join(" "), ...actions.keys());
    await actions.get(choice ?? "")?.();
    if (choice !== "Show Why" || !actions.delete(choice) || actions.size === 0) return;
  }
}

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
