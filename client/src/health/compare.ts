// Hosts the Compare Annotations page, and passes its keys on to the server.
import path from "node:path";
import * as vscode from "vscode";
import {
  CompareRequest,
  ComparisonRequest,
  type ComparisonStep,
  EndComparisonNotification,
} from "../../../server/src/protocol/health";
import type { ClientContext } from "../context";
import { showPage } from "../page";
import { chooseFiles } from "./choose";
import { runJob } from "./job";

const BODY = '<body><main id="page"></main><div id="announcer" role="log" aria-live="polite"></div>';
const STYLE_SHEETS = ["client/media/drawing.css", "client/media/compare.css"];

export function registerComparison(context: ClientContext): void {
  /** By their results. Two comparisons must not write one file. */
  const open = new Map<string, ComparisonPanel>();
  context.command("rolecall.compareAnnotations", async (_clicked: unknown, selected: unknown) => {
    await context.start();
    const given = Array.isArray(selected) && selected.length <= 2 ? selected.map((uri: vscode.Uri) => uri.fsPath) : [];
    const files = await chooseFiles(context, given);
    if (!files) return;
    const { a, b, trees, result } = files;
    const unsaved = vscode.workspace.textDocuments.some(
      ({ isDirty, uri }) => isDirty && [a, b, trees].includes(uri.fsPath),
    );
    if (unsaved)
      return void vscode.window.showWarningMessage("The files are compared as they are on disk. Save them first.");
    const isOpen = await runJob(context, "Comparing", (job, cancellation) =>
      context.client.sendRequest(CompareRequest, { ...files, ...job }, cancellation),
    );
    if (!isOpen) return;
    const [old, panel] = [open.get(result), new ComparisonPanel(context, result)];
    open.set(result, panel);
    old?.panel.dispose();
    panel.panel.onDidDispose(async () => {
      if (open.get(result) === panel) await panel.offerToWrite();
      if (open.get(result) !== panel) return;
      open.delete(result);
      await context.client.sendNotification(EndComparisonNotification, { result });
    });
  });
}

class ComparisonPanel {
  readonly panel: vscode.WebviewPanel;
  private last: { readonly room: ComparisonStep["room"]; readonly isUnwritten: boolean } | undefined;

  constructor(
    private readonly context: ClientContext,
    private readonly result: string,
  ) {
    this.panel = vscode.window.createWebviewPanel("rolecall.compare", "Compare Annotations", vscode.ViewColumn.Active);
    const { webview } = this.panel;
    showPage(context, this.panel, {
      title: "Compare Annotations",
      script: "dist/compare.js",
      styleSheets: STYLE_SHEETS,
      body: BODY,
    });
    webview.onDidReceiveMessage(async (step: ComparisonStep) => {
      const view = await context.request(ComparisonRequest, { ...step, result });
      if (!view) return;
      this.last = { room: step.room, isUnwritten: view.isUnwritten };
      await webview.postMessage(view);
    });
  }

  async offerToWrite(): Promise<void> {
    const { context, last, result } = this;
    if (!last?.isUnwritten) return;
    const name = path.basename(result).replaceAll("](", "]\u200b(");
    const answer = await vscode.window.showInformationMessage(
      `Your decisions are kept, but ${name} does not have them yet.`,
      "Write Result",
    );
    if (answer) await context.request(ComparisonRequest, { action: "write", room: last.room, result });
  }
}
