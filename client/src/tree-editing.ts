// Asks for what an edit of a tree needs, such as a label or an antecedent, and passes the edit to the server.
import * as vscode from "vscode";
import {
  FollowCommand,
  Language,
  NodeRequest,
  type NodeSummary,
  type TreeEdit,
  TreeEditCommand,
} from "../../server/src/protocol";
import type { ClientContext } from "./context";
import { forwardCommand } from "./labelling";

type Details = Pick<TreeEdit, "label" | "trace">;

const TRACES = [
  { label: "*T*", description: "moved by a question, a relative clause or fronting" },
  { label: "*", description: "moved by a passive or by raising" },
  { label: "*PRO*", description: "the unspoken subject of an infinitive or a gerund" },
  { label: "*ICH*", description: "belongs here, but is said elsewhere" },
  { label: "*EXP*", description: 'the clause that an empty "it" stands for' },
  { label: "*RNR*", description: "shared by conjuncts, and said after the last" },
];

export function registerTreeEditing(context: ClientContext): void {
  const register = (
    name: string,
    kind: TreeEdit["kind"],
    ask?: (node: NodeSummary) => Promise<Details | undefined>,
  ): void =>
    // A key binding may give the details, such as { "label": "NML" }.
    context.command(`rolecall.${name}`, async (given?: Details) => {
      const editor = vscode.window.activeTextEditor;
      if (editor?.document.languageId !== Language.trees) return;
      const { asUri, asRange } = context.client.code2ProtocolConverter;
      const place = { uri: asUri(editor.document.uri), range: asRange(editor.selection) };
      await context.start();
      const node = ask && !given?.label ? await context.request(NodeRequest, place) : undefined;
      const details = ask && node ? await ask(node) : { label: given?.label };
      if (!details) return;
      const edit: TreeEdit = { ...place, kind, ...details };
      await context.client.sendRequest("workspace/executeCommand", { command: TreeEditCommand, arguments: [edit] });
    });
  register("wrapNode", "wrap", () => askLabel("The new node's label", "NP"));
  register("unwrapNode", "unwrap");
  register("relabelNode", "relabel", ({ label }) => askLabel("The node's label", label));
  register("moveIntoPrevious", "intoPrevious");
  register("moveIntoNext", "intoNext");
  register("moveOut", "out");
  register("insertTrace", "trace", askTrace);
  forwardCommand(context, "rolecall.repairAnnotation", FollowCommand.repair);
}

async function askLabel(prompt: string, value: string): Promise<Details | undefined> {
  const label = await vscode.window.showInputBox({ prompt, value });
  return label === undefined ? undefined : { label: label.trim() };
}

async function askTrace(node: NodeSummary): Promise<Details | undefined> {
  // A picker draws "$(name)" as an icon.
  const plain = (text: string): string => text.replaceAll("$(", "\\$(");
  const items = node.antecedents.map((own) => ({ label: plain(own.label), description: plain(own.words), own }));
  const antecedent = await vscode.window.showQuickPick(items, {
    title: "The trace's antecedent",
    matchOnDescription: true,
  });
  if (!antecedent) return undefined;
  const choices = TRACES.flatMap(({ label, description }) =>
    (["next", "previous"] as const).map((side) => ({
      label: `${label} ${side === "next" ? "after" : "before"} ${plain(node.label)}`,
      description,
      trace: { kind: label, side, antecedent: antecedent.own.node },
    })),
  );
  const choice = await vscode.window.showQuickPick(choices, { title: "The kind of trace, and its place" });
  const details = choice && (await askLabel("The label of the phrase around the trace", antecedent.own.category));
  return details && { ...details, trace: choice?.trace };
}
