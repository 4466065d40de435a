// Asks which annotations to compare, and where the result is to go.
import path from "node:path";
import * as vscode from "vscode";
import { AnnotationFilesRequest, type ComparedFiles, PlanComparisonRequest } from "../../../server/src/protocol/health";
import type { ClientContext } from "../context";

const TITLE = "Compare Annotations";

interface Source extends vscode.QuickPickItem {
  readonly file?: string;
}

const MODEL: Source = { label: "$(sparkle) The model", description: "its roles for the file's predicates" };
const BROWSE: Source = { label: "$(folder-opened) Another file…", alwaysShow: true };

async function browse(title: string, near: string | undefined): Promise<string | undefined> {
  const defaultUri = near === undefined ? undefined : vscode.Uri.file(path.dirname(near) + path.sep);
  return (await vscode.window.showOpenDialog({ title, defaultUri }))?.[0].fsPath;
}

/** Those with the name of `like` come first: an annotator's copy usually has the original's. */
async function pick(
  placeHolder: string,
  files: readonly string[],
  like: string | undefined,
  ...first: Source[]
): Promise<Pick<Source, "file"> | undefined> {
  const stemOf = (file: string): string => path.basename(file).split(".")[0];
  const rank = (file: string): number => (file === like ? 0 : like && stemOf(file) === stemOf(like) ? 1 : 2);
  const items = files
    .toSorted((a, b) => rank(a) - rank(b))
    .map((file): Source => ({ label: vscode.workspace.asRelativePath(file).replaceAll("$(", "\\$("), file }));
  const picked = await vscode.window.showQuickPick([...first, ...items, BROWSE], {
    title: TITLE,
    placeHolder,
    ignoreFocusOut: true,
  });
  if (picked !== BROWSE) return picked;
  const file = await browse(placeHolder, like);
  return file === undefined ? undefined : { file };
}

/** `given` are the files that are selected in the Explorer. */
export async function chooseFiles(
  context: ClientContext,
  given: readonly string[],
): Promise<(ComparedFiles & { readonly result: string }) | undefined> {
  const files = given.length === 2 ? [] : ((await context.request(AnnotationFilesRequest, {})) ?? []);
  const active = vscode.window.activeTextEditor?.document.uri.fsPath;
  const a = given.at(0) ?? (await pick("The first annotation, A", files, active))?.file;
  if (a === undefined) return undefined;
  const others = files.filter((file) => file !== a);
  const second = given.length === 2 ? { file: given[1] } : await pick("What to compare it with, B", others, a, MODEL);
  const plan = second && (await context.request(PlanComparisonRequest, { a, b: second.file }));
  if (!second || !plan) return undefined;
  const trees = plan.needsTrees ? await browse(`The trees of ${path.basename(a)}`, a) : undefined;
  if (plan.needsTrees && trees === undefined) return undefined;

  const base =
    vscode.workspace.getWorkspaceFolder(vscode.Uri.file(plan.result))?.uri.fsPath ?? path.dirname(plan.result);
  const name = await vscode.window.showInputBox({
    title: TITLE,
    prompt: "The file for the result. Name the same one to go on with an earlier comparison.",
    value: path.relative(base, plan.result),
    ignoreFocusOut: true,
  });
  return name?.trim() ? { a, b: second.file, trees, result: path.resolve(base, name.trim()) } : undefined;
}
