// The language status items: the model, the frames and the companion in use.
import * as vscode from "vscode";
import { Language, type Status, StatusRequest } from "../../server/src/protocol";
import { type ClientContext, isOurs, LANGUAGES, openDocument } from "./context";

export function registerStatus({ client, own, onRefresh, request }: ClientContext): void {
  const model = createItem("model", "Rolecall Model");
  const frames = createItem("frames", "Rolecall Frames");
  const companion = createItem("companion", "Rolecall Companion");
  model.command = { title: "Change", command: "workbench.action.openSettings", arguments: ["rolecall.model"] };
  frames.command = { title: "Change", command: "workbench.action.openSettings", arguments: ["rolecall.frames"] };
  frames.detail = "Frames";
  let shown: { readonly status: Status; readonly forTrees: boolean } | undefined;

  function showCompanion(): void {
    if (!shown) return;
    const { companions } = shown.status;
    const names = companions.map(({ uri, name }) => (openDocument(uri)?.isDirty ? `${name} (unsaved)` : name));
    companion.text = withoutIcons(names.join(", ")) || "None";
    companion.detail = shown.forTrees ? "Companion" : "Trees";
    const [first] = companions;
    companion.command = first && {
      title: "Open",
      command: "vscode.open",
      arguments: [vscode.Uri.parse(first.uri), vscode.ViewColumn.Beside],
    };
  }

  async function update(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isOurs(document)) return;
    const status = await request(StatusRequest, { uri: client.code2ProtocolConverter.asUri(document.uri) });
    if (!status || vscode.window.activeTextEditor?.document !== document) return;
    shown = { status, forTrees: document.languageId === Language.trees };
    model.text = withoutIcons(status.model);
    model.detail = withoutIcons(status.notice ?? "Model");
    model.busy = status.busy;
    model.severity = vscode.LanguageStatusSeverity[status.notice ? "Warning" : "Information"];
    frames.text = withoutIcons(status.frames);
    showCompanion();
  }

  own(
    model,
    frames,
    companion,
    onRefresh(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    // A change without content is a document becoming saved or unsaved.
    vscode.workspace.onDidChangeTextDocument(({ contentChanges }) => contentChanges.length === 0 && showCompanion()),
    vscode.workspace.onDidSaveTextDocument(showCompanion),
  );
}

function createItem(id: string, name: string): vscode.LanguageStatusItem {
  const item = vscode.languages.createLanguageStatusItem(`rolecall.${id}`, LANGUAGES);
  item.name = name;
  return item;
}

/** VS Code draws `$(name)` as an icon in status items and pickers. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
