// Show Tree and the exports of a tree.
import path from "node:path";
import * as vscode from "vscode";
import { type ExportFormat, ExportRequest, type Folds } from "../../../server/src/protocol/panel";
import type { ClientContext } from "../context";
import { workbenchOf } from "../workbench";
import type { Memento } from "./messages";
import { subjectOf, TreePanel } from "./tree-panel";

const VIEW_TYPE = "rolecall.tree";

const FILES: Readonly<Record<ExportFormat, { readonly name: string; readonly extension: string }>> = {
  svg: { name: "SVG", extension: "svg" },
  forest: { name: "LaTeX", extension: "tex" },
};

export function registerPanel(context: ClientContext): void {
  let open: TreePanel | undefined;
  const adopt = (panel: vscode.WebviewPanel): TreePanel => {
    open?.panel.dispose();
    open = new TreePanel(context, panel);
    panel.onDidDispose(() => {
      open = undefined;
    });
    return open;
  };
  context.command("rolecall.showTree", () => {
    if (open) open.panel.reveal();
    else adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Tree", vscode.ViewColumn.Beside));
  });
  context.command("rolecall.exportTreeSvg", () => exportTree(context, "svg", open?.folds));
  context.command("rolecall.exportTreeForest", () => exportTree(context, "forest", open?.folds));
  context.own(
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: async (panel, state: { readonly memento?: Memento } | undefined) => {
        const restored = adopt(panel);
        if (state?.memento) restored.restore(state.memento);
      },
    }),
  );
}

async function exportTree(context: ClientContext, format: ExportFormat, folds: Folds | undefined): Promise<void> {
  const workbench = workbenchOf(context);
  await context.start();
  await workbench.update();
  const { view } = workbench;
  const subject = subjectOf(workbench, folds);
  const text = subject && (await context.request(ExportRequest, { ...subject, format }));
  if (!text || !view?.sentence) return void vscode.window.showWarningMessage("Put the cursor in a tree first.");
  const { name, extension } = FILES[format];
  const trees = vscode.Uri.parse(view.trees);
  const file = `${path.posix.parse(trees.path).name}-${view.sentence.number}.${extension}`;
  const defaultUri = trees.scheme === "untitled" ? undefined : vscode.Uri.joinPath(trees, "..", file);
  const target = await vscode.window.showSaveDialog({ defaultUri, filters: { [name]: [extension] } });
  if (target) await vscode.workspace.fs.writeFile(target, Buffer.from(text));
}
