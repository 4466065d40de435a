// Watches the folders of the documents in use. A client's watchers would miss files outside its workspace.
import { type FSWatcher, watch } from "node:fs";
import path from "node:path";
import { URI } from "vscode-uri";
import type { SegmentedDocument } from "../ide/document";
import { formatOfName } from "../propbank/records";
import { stemOf } from "../workspace/files";
import { PROJECT_FILE } from "../workspace/project";
import type { ServerContext } from "./context";
import { fileOf } from "./documents";

/** One save is several events. */
const SETTLE_MS = 60;

export function registerDiskWatching(context: ServerContext): void {
  const { documents, events, library } = context;
  const watchers = new Map<string, FSWatcher | undefined>();
  const written = new Set<SegmentedDocument>();
  let lookAgain = false;
  let timer: NodeJS.Timeout | undefined;

  async function catchUp(): Promise<void> {
    const changed = [...written];
    const linking = library.link(lookAgain);
    written.clear();
    lookAgain = false;
    await linking;
    for (const document of changed) events.disk.fire(document);
  }

  function notice(event: string, file: string): void {
    // What is set aside from a companion counts as part of it.
    const document = documents.get(URI.file(file.replace(/\.aside$/, "")).toString());
    const isProject = path.basename(file) === PROJECT_FILE;
    const isNamesake = (): boolean => documents.all().some((other) => stemOf(fileOf(other) ?? "") === stemOf(file));
    if (!document && !isProject && !(event === "rename" && (formatOfName(file) || isNamesake()))) return;
    if (document) written.add(document);
    lookAgain ||= isProject || event === "rename";
    clearTimeout(timer);
    timer = setTimeout(catchUp, SETTLE_MS);
  }

  function start(folder: string): FSWatcher | undefined {
    try {
      const watcher = watch(
        folder,
        { persistent: false },
        (event, name) => name && notice(event, path.join(folder, name)),
      );
      return watcher.on("error", (error) => context.log(error));
    } catch (error) {
      // Nothing is lost: files are looked at again before each edit.
      context.log(error);
      return undefined;
    }
  }

  library.onChange(() => {
    const folders = new Set(
      documents.all().flatMap((document) => {
        const file = fileOf(document);
        return file
          ? [path.dirname(file), library.placementOf(document).project.root ?? context.root ?? []].flat()
          : [];
      }),
    );
    for (const [folder, watcher] of watchers) if (!folders.has(folder) && watchers.delete(folder)) watcher?.close();
    for (const folder of folders) if (!watchers.has(folder)) watchers.set(folder, start(folder));
  });
}
