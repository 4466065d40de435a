// Draws the focus's roles: a chip before each argument, and a tint over its words.
import * as vscode from "vscode";
import { FocusRequest, type MarkedDocument, ROLE_COLOURS, type RoleColour } from "../../server/src/protocol";
import { type ClientContext, isOurs } from "./context";
import { workbenchOf } from "./workbench";

/** A decoration has no options for a chip's shape, but its border is CSS. */
const CHIP_SHAPE = "border-radius: 4px; padding: 0 4px; font-size: 85%; vertical-align: 1px";

interface Style {
  readonly colour: RoleColour;
  readonly saved: boolean;
  readonly chip: vscode.TextEditorDecorationType;
  readonly tint: vscode.TextEditorDecorationType;
}

export function registerRoles(context: ClientContext): void {
  const styles = ROLE_COLOURS.flatMap((colour) => [createStyle(colour, true), createStyle(colour, false)]);
  const workbench = workbenchOf(context);
  let asking = false;
  let outdated = false;

  /** One question at a time, so that a held key never builds a queue. */
  async function update(): Promise<void> {
    outdated = true;
    if (asking) return;
    asking = true;
    while (outdated) {
      outdated = false;
      if (!workbench.cursor) continue;
      const documents = await context.request(FocusRequest, workbench.cursor);
      for (const editor of vscode.window.visibleTextEditors) draw(context, editor, styles, documents ?? []);
    }
    asking = false;
  }

  context.own(
    ...styles.flatMap(({ chip, tint }) => [chip, tint]),
    context.onRefresh(update),
    workbench.onOutcome(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => isOurs(textEditor.document) && update()),
    // Deferred, so that the language client has seen the change too.
    vscode.workspace.onDidChangeTextDocument(({ document }) => isOurs(document) && queueMicrotask(update)),
  );
}

function draw(
  { client }: ClientContext,
  editor: vscode.TextEditor,
  styles: readonly Style[],
  documents: readonly MarkedDocument[],
): void {
  if (!isOurs(editor.document)) return;
  const convert = client.protocol2CodeConverter;
  const uri = client.code2ProtocolConverter.asUri(editor.document.uri);
  const marked = documents.find((document) => document.uri === uri);
  // The old marks have moved with the text, and newer ones are on their way.
  if (marked && marked.version !== editor.document.version) return;
  for (const { colour, saved, chip, tint } of styles) {
    const marks = marked?.marks.filter((mark) => mark.colour === colour && mark.saved === saved) ?? [];
    const chips = marks.flatMap(({ chip: at, label }) =>
      label
        ? { range: convert.asRange({ start: at, end: at }), renderOptions: { before: { contentText: label } } }
        : [],
    );
    editor.setDecorations(chip, chips);
    editor.setDecorations(
      tint,
      marks.flatMap(({ tints }) => tints.map((range) => convert.asRange(range))),
    );
  }
}

/** Saved roles are solid. Suggestions are dashed and italic, so that the difference needs no colour. */
function createStyle(colour: RoleColour, saved: boolean): Style {
  const strong = new vscode.ThemeColor(`rolecall.${colour}`);
  const light = new vscode.ThemeColor(`rolecall.${colour}Tint`);
  const line = saved ? "solid" : "dashed";
  const fill: vscode.ThemableDecorationAttachmentRenderOptions = saved
    ? { color: new vscode.ThemeColor("rolecall.savedForeground"), backgroundColor: strong, fontWeight: "bold" }
    : { color: strong, fontStyle: "italic" };
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  const chip = vscode.window.createTextEditorDecorationType({
    before: { ...fill, border: `1px ${line}; ${CHIP_SHAPE}`, borderColor: strong, margin: "0 4px 0 0" },
    rangeBehavior,
  });
  const tint = vscode.window.createTextEditorDecorationType({
    backgroundColor: light,
    borderColor: strong,
    borderStyle: line,
    borderWidth: "0 0 1px 0",
    rangeBehavior,
  });
  return { colour, saved, chip, tint };
}
