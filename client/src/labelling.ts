// Passes the labelling commands to the server with the cursor, and puts the server's questions to the user.
import * as vscode from "vscode";
import { AskRequest, ServerCommand } from "../../server/src/protocol";
import { type ClientContext, isOurs } from "./context";

export function registerLabelling(context: ClientContext): void {
  forwardCommand(context, "rolecall.labelPredicate", ServerCommand.labelPredicate);
  forwardCommand(context, "rolecall.fixAll", ServerCommand.fixAll);
  context.own(
    context.client.onRequest(
      AskRequest,
      async ({ message, detail, choices }) =>
        (await vscode.window.showWarningMessage(message, { modal: true, detail }, ...choices)) ?? null,
    ),
  );
}

/** Makes a command of the manifest run one of the server's at the cursor. */
export function forwardCommand(context: ClientContext, name: string, serverCommand: string): void {
  context.command(name, async () => {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !isOurs(editor.document)) return undefined;
    const cursor = context.cursorOf(editor);
    await context.start();
    return context.client.sendRequest("workspace/executeCommand", { command: serverCommand, arguments: [cursor] });
  });
}
