// Keeps one tree file's companions, and the files beside them, in step with its trees on disk and in the editor.
import { existsSync } from "node:fs";
import type { SegmentedDocument } from "../ide/document";
import { areSame, type State, type Step, type Track, type Trees } from "../ide/follow-track";
import { TreeDocument } from "../ide/trees";
import { asideNameOf, type SetAside } from "../propbank/follow/aside";
import { narrowEdit } from "../propbank/follow/splice";
import { readAsideFile, writeAsideFile } from "../workspace/aside-file";
import { type Bases, readBases, writeBases } from "../workspace/basis-file";
import { UTF8 } from "../workspace/encoding";
import { readText, type TextFile } from "../workspace/read";
import { writeText } from "../workspace/write";
import type { ServerContext } from "./context";
import { fileOf, nameOf, stampOf } from "./documents";
import { applyEdits } from "./edits";

/** An editor takes longer over more edits than this than over one that spans them all. */
const MAX_EDITS = 500;
/** Files that change on disk this close together were changed by one tool, such as version control. */
const TOGETHER_MS = 5_000;

/** What the server itself last wrote to a companion, which may serve other trees too. */
const written = new WeakMap<SegmentedDocument, string>();

/** Its methods must not overlap in time. */
export class FollowedFiles {
  /** The trees as they are on disk. */
  saved: Trees;
  private readonly asideOnDisk = new Map<Track, string>();
  private readonly stamps = new Map<string, string>();
  /** A companion's latest change on disk by something else, with what it was about until then. */
  private readonly replaced = new Map<
    Track,
    { readonly time: number; readonly before: State; readonly text: string }
  >();

  constructor(
    private readonly context: ServerContext,
    private readonly trees: TreeDocument,
    private readonly file: string,
  ) {
    this.saved = trees.counted.slice();
  }

  /** Finds what a companion is about, when it is first seen. Either document may have been opened with unsaved edits. */
  async open(track: Track, opened: Trees | undefined): Promise<void> {
    const { document, paths } = track.companion;
    const file = pathOf(track);
    await this.readTrees();
    this.hasChanged(file);
    this.hasChanged(asideNameOf(file));
    const { text } = await this.read(document);
    const aside = (await readAsideFile(file, paths)).own;
    this.asideOnDisk.set(track, JSON.stringify(aside));
    const noted = await readBases(this.file, this.saved, nameOf(document), text);
    // Trees that are no longer as they were opened, and yet are as on disk, have been saved since.
    const unnoted = opened && areSame(this.saved, this.trees.counted) ? opened : this.saved;
    const saved = noted ? this.versionOf(noted.saved) : unnoted;
    // A companion that exists only in the editor was made for the trees there.
    const unsaved = noted ? this.versionOf(noted.unsaved) : text === "" ? track.basis : saved;
    track.saved = { text, basis: saved, aside };
    if (document.getText() !== text) track.remember({ text: document.getText(), basis: unsaved, aside });
    else track.remember(text === "" ? { text, basis: unsaved, aside } : track.saved);
  }

  /** Takes in what other programs have written. */
  async catchUp(tracks: readonly Track[]): Promise<void> {
    const treesChanged = await this.readTrees();
    for (const track of tracks) {
      const { document, paths } = track.companion;
      const file = pathOf(track);
      if (this.hasChanged(file)) {
        const { text } = await this.read(document);
        if (text === written.get(document)) track.saved = { ...track.saved, text };
        else if (text !== track.saved.text) {
          this.replaced.set(track, { time: performance.now(), before: track.state(), text });
          track.saved = { text, basis: this.saved, aside: track.aside };
          track.remember(track.saved);
        }
        await this.reload(track);
      } else if (treesChanged && performance.now() - (this.replaced.get(track)?.time ?? -TOGETHER_MS) < TOGETHER_MS) {
        track.remember({ ...track.saved, basis: this.saved });
      }
      if (this.hasChanged(asideNameOf(file))) {
        const { own } = await readAsideFile(file, paths);
        this.asideOnDisk.set(track, JSON.stringify(own));
        if (JSON.stringify(own) === JSON.stringify(entriesOnDisk(track))) continue;
        track.saved = { ...track.saved, aside: own };
        track.remember({ ...track.state(), aside: own });
      }
    }
  }

  treesWereSaved(trees: Trees): void {
    this.hasChanged(this.file);
    this.saved = trees;
  }

  companionWasSaved(track: Track): void {
    const now = track.state();
    const taken = this.replaced.get(track);
    // The file's change may have been noticed before the editor said that it was a save.
    track.saved = taken?.text === now.text && taken.before.text === now.text ? taken.before : now;
    this.replaced.delete(track);
    this.hasChanged(pathOf(track));
    track.remember(track.saved);
  }

  /** Edits the companion: in the editor if it is open there or `inEditor`, and otherwise on disk. */
  async take(track: Track, { edits, state }: Step, label: string, inEditor: boolean): Promise<void> {
    const { document } = track.companion;
    const before = document.getText();
    // What is leaving the companion is on disk elsewhere first.
    await this.writeAside(track, union(state.aside, entriesOnDisk(track)));
    const disk = edits.length > 0 && document.version === null && !inEditor ? await this.read(document) : undefined;
    // The edits are of a text that is no longer there. The next save starts from the new one.
    if (document.getText() !== before) return;
    track.remember(state);
    if (disk?.text === before && document.version === null) {
      await writeText(pathOf(track), state.text, { force: true, encoding: disk.encoding });
      written.set(document, state.text);
      this.hasChanged(pathOf(track));
      track.saved = state;
      await this.reload(track);
    } else {
      const own = edits.length > MAX_EDITS ? narrowEdit(before, state.text, 0) : edits;
      await applyEdits(this.context, label, new Map([[document, own]]));
    }
  }

  /** Writes what is aside, and which trees the companions are about if those are not the saved ones. */
  async persist(tracks: readonly Track[]): Promise<void> {
    const bases = new Map<string, Bases>();
    for (const track of tracks) {
      await this.writeAside(track, entriesOnDisk(track));
      const { saved, basis, companion } = track;
      if (areSame(saved.basis, this.saved) && areSame(basis, this.saved)) continue;
      bases.set(nameOf(companion.document), { savedText: saved.text, saved: saved.basis, unsaved: basis });
    }
    await writeBases(this.file, this.saved, bases);
  }

  /** Gives a companion that is not open the text of its file. */
  async reload({ companion: { document } }: Track): Promise<void> {
    await this.context.documents.load(fileOf(document) ?? "", document.format, this.encodingOf(document));
  }

  private async writeAside(track: Track, entries: readonly SetAside[]): Promise<void> {
    // With no news of ours, a change that someone has just made to the file must stand.
    if (this.asideOnDisk.get(track) === JSON.stringify(entries)) return;
    await writeAsideFile(pathOf(track), track.companion.paths, entries);
    this.asideOnDisk.set(track, JSON.stringify(entries));
    this.hasChanged(asideNameOf(pathOf(track)));
  }

  /** A tree file that is gone may be in the middle of being replaced, and is no reason to set everything aside. */
  private async readTrees(): Promise<boolean> {
    if (!existsSync(this.file) || !this.hasChanged(this.file)) return false;
    const [before, now] = [this.saved, this.versionOf((await this.read(this.trees)).text)];
    if (!areSame(before, now)) this.saved = now;
    return this.saved !== before;
  }

  private versionOf(text: string): Trees {
    return (text === this.trees.getText() ? this.trees : new TreeDocument(this.trees.uri, text)).counted.slice();
  }

  private hasChanged(file: string): boolean {
    const [before, now] = [this.stamps.get(file), stampOf(file)];
    this.stamps.set(file, now);
    return before !== now;
  }

  private encodingOf(document: SegmentedDocument): string | undefined {
    return this.context.library.placementOf(document).project.encoding;
  }

  private async read(document: SegmentedDocument): Promise<TextFile> {
    const file = fileOf(document) ?? "";
    return existsSync(file) ? readText(file, { encoding: this.encodingOf(document) }) : { text: "", encoding: UTF8 };
  }
}

function pathOf({ companion }: Track): string {
  return fileOf(companion.document) ?? "";
}

/** What has come back to a companion stays in the file beside it until that companion is saved. */
function entriesOnDisk({ aside, saved }: Track): readonly SetAside[] {
  return union(aside, saved.aside);
}

function union(first: readonly SetAside[], second: readonly SetAside[]): readonly SetAside[] {
  const keyOf = ({ tree, annotation, missing }: SetAside): string => `${tree} ${annotation} ${missing}`;
  const known = new Set(first.map(keyOf));
  return [...first, ...second.filter((entry) => !known.has(keyOf(entry)))];
}
