// The commands about a corpus as a whole: Compare Annotations, Lint Workspace and the report.
import * as vscode from "vscode";
import type { LabelQuery } from "../../../server/src/protocol/corpus";
import {
  ClearLintNotification,
  EXAMPLES_COMMAND,
  LintWorkspaceRequest,
  ReportRequest,
} from "../../../server/src/protocol/health";
import type { ClientContext } from "../context";
import { resultsOf } from "../results";
import { registerComparison } from "./compare";
import { runJob } from "./job";

const SUMMARY_MS = 20_000;

export function registerHealth(context: ClientContext): void {
  registerComparison(context);
  registerLint(context);
  registerReport(context);
}

function registerLint(context: ClientContext): void {
  const { client } = context;
  context.command("rolecall.lintWorkspace", async () => {
    const summary = await runJob(context, "Checking the workspace", (job, cancellation) =>
      client.sendRequest(LintWorkspaceRequest, job, cancellation),
    );
    if (!summary) return;
    context.own(vscode.window.setStatusBarMessage(`Rolecall: ${summary.message}`, SUMMARY_MS));
    if (summary.problems > 0) await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
  });
  context.command(
    "rolecall.clearWorkspaceProblems",
    () => client.isRunning() && client.sendNotification(ClearLintNotification, {}),
  );
}

function registerReport(context: ClientContext): void {
  let open: vscode.WebviewPanel | undefined;
  context.command("rolecall.showReport", async () => {
    await context.start();
    const page = await context.request(ReportRequest, {});
    if (!page) return;
    if (!open) {
      const options = { enableCommandUris: [EXAMPLES_COMMAND], enableFindWidget: true, localResourceRoots: [] };
      open = vscode.window.createWebviewPanel("rolecall.report", "Corpus Report", vscode.ViewColumn.Active, options);
      open.onDidDispose(() => {
        open = undefined;
      });
    }
    open.webview.html = page;
    open.reveal();
  });
  context.command(EXAMPLES_COMMAND, (query: LabelQuery) => {
    const title =
      query.kind === "transition" ? query.roles.join(", then ") : query.kind === "role" ? query.role : query.roleset;
    return resultsOf(context).find(title, query);
  });
}
