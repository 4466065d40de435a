// Describes the workspace as it is now, for a worker thread: its folders, their excludes, and the editors' texts.

import { URI } from "vscode-uri";
import { AnnotationDocument } from "../ide/annotation";
import type { SegmentedDocument } from "../ide/document";
import { areSame } from "../ide/follow-track";
import type { Pairing } from "../ide/pairing";
import { TreeDocument } from "../ide/trees";
import type { Proposition } from "../propbank/proposition";
import type { EditorText, Folder, Scope } from "../workspace/scope";
import type { ServerContext } from "./context";
import { fileOf } from "./documents";

type Excludes = Readonly<Record<string, boolean | { readonly when?: string } | null>>;

export async function scopeOf(context: ServerContext): Promise<Scope> {
  const folders = await foldersOf(context);
  return { folders, editors: await editorsOf(context) };
}

export async function foldersOf({ client, connection, root }: ServerContext): Promise<Folder[]> {
  const listed = client.workspace?.workspaceFolders ? await connection.workspace.getWorkspaceFolders() : undefined;
  const paths = listed === undefined ? [root] : (listed ?? []).map(fileOf);
  const folderAt = async (path: string): Promise<Folder> => {
    const scopeUri = URI.file(path).toString();
    const sections = ["files.exclude", "search.exclude"].map((section) => ({ scopeUri, section }));
    const settings: Excludes[] = client.workspace?.configuration
      ? await connection.workspace.getConfiguration(sections)
      : [];
    // As in VS Code's own search, the second setting can take a glob of the first back.
    const merged: Excludes = Object.assign({}, ...settings);
    const excludes = Object.entries(merged).flatMap(([glob, value]) => {
      if (value === true) return { glob };
      return value && typeof value.when === "string" ? { glob, when: value.when } : [];
    });
    return { path, excludes };
  };
  return Promise.all(paths.filter((path) => path !== undefined).map(folderAt));
}

/** The name by which a worker knows a document. Other versions of a file, as from source control, have none. */
export function fileNameOf(document: SegmentedDocument): string | undefined {
  return fileOf(document) ?? (document.uri.startsWith("untitled:") ? document.uri : undefined);
}

export async function editorsOf(context: ServerContext): Promise<EditorText[]> {
  const { documents, library } = context;
  const editors: EditorText[] = [];
  for (const document of documents.all()) {
    const file = fileNameOf(document);
    if (file === undefined || documents.isOutdated(document)) continue;
    const isConll = document instanceof AnnotationDocument && document.format === "conll";
    const isTrees = document instanceof TreeDocument && documents.isServed(document);
    const followed = isTrees ? await followedRoles(context, library.pairingOf(document, undefined)) : undefined;
    editors.push({
      file,
      text: document.getText(),
      kind: isTrees ? "trees" : isConll ? "conll" : "companion",
      followed,
    });
  }
  return editors;
}

/** A companion's text follows its trees only when they are saved. Until then the editor alone knows their roles. */
async function followedRoles(
  { background }: ServerContext,
  pairing: Pairing | undefined,
): Promise<Proposition[][] | undefined> {
  function* collect({ trees, alignment }: Pairing): Generator<void, Proposition[][]> {
    const all: Proposition[][] = [];
    for (const tree of trees.counted) {
      all.push(
        alignment
          .saved(tree)
          .map(({ proposition }) => proposition)
          .sort((a, b) => a.word - b.word),
      );
      yield;
    }
    return all;
  }
  while (pairing?.companions.length && !areSame(pairing.alignment.basis(), pairing.trees.counted)) {
    const { version } = pairing.trees;
    const followed = await background.run(collect(pairing), () => pairing.trees.version !== version);
    if (followed) return followed;
  }
  return undefined;
}
