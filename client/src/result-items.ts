// The rows of the results view: a file, and a hit marked in its sentence.
import * as vscode from "vscode";
import type { Hit } from "../../server/src/protocol/corpus";

/** In characters. The match must be in sight even in a narrow view. */
const LEAD = 30;
const MAX_LABEL = 300;

export interface FileHits {
  /** Which search they are from. */
  readonly run: number;
  readonly uri: string;
  readonly hits: Hit[];
  readonly isExpanded: boolean;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function fileItem({ run, uri, hits, isExpanded }: FileHits): vscode.TreeItem {
  const resource = vscode.Uri.parse(uri);
  const item = new vscode.TreeItem(resource, vscode.TreeItemCollapsibleState[isExpanded ? "Expanded" : "Collapsed"]);
  const folder = vscode.workspace.asRelativePath(resource).replace(/[\\/]?[^\\/]*$/, "");
  item.id = `${run} ${uri}`;
  item.iconPath = vscode.ThemeIcon.File;
  item.description = [folder, counted(hits.length, "result")].filter(Boolean).join(" · ");
  return item;
}

/** A hit that stands alone, under no file, starts with its note and ends with its file. */
export function hitItem({ uri, range, before, match, after, note }: Hit, standsAlone: boolean): vscode.TreeItem {
  const resource = vscode.Uri.parse(uri);
  const place = `${vscode.workspace.asRelativePath(resource)}:${range.start.line + 1}`;
  const lead = before.length > LEAD ? `…${before.slice(-LEAD).replace(/^\S* /, "")}` : before;
  const start = standsAlone ? `${note}: ${lead}` : lead;
  const label = (start + match + after).slice(0, MAX_LABEL);
  const item = new vscode.TreeItem({
    label,
    highlights: [[start.length, Math.min(label.length, start.length + match.length)]],
  });
  const selection = new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character);
  item.description = standsAlone ? place : note;
  item.tooltip = [`${before}[${match}]${after}`, note, place].filter(Boolean).join("\n");
  item.command = { title: "Open", command: "vscode.open", arguments: [resource, { selection }] };
  return item;
}
