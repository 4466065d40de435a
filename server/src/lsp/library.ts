// Pairs the open documents with their trees or companions, loads those that are not open, and lets go of the rest.
import path from "node:path";
import { Emitter } from "vscode-languageserver";
import { AnnotationDocument } from "../ide/annotation";
import { Companion } from "../ide/companion";
import type { Segment, SegmentedDocument } from "../ide/document";
import { MARKS_EXTENSION, MarksDocument } from "../ide/marks";
import { Pairing } from "../ide/pairing";
import { TreeDocument } from "../ide/trees";
import type { CorpusScheme } from "../propbank/scheme";
import { InputError } from "../treebank/problem";
import { type AnnotatedTrees, type Companion as CompanionFile, Companions } from "../workspace/companions";
import { stemOf } from "../workspace/files";
import { NO_PROJECT, type Project } from "../workspace/project";
import { Schemes } from "../workspace/scheme";
import { type Documents, fileOf } from "./documents";

/** Of the tree files that one pointer file serves, so many of those last visited stay loaded. */
const MAX_VISITED = 8;

/** What is known of a document's surroundings. */
export interface Placement {
  readonly project: Project;
  /** For a tree file. */
  readonly scheme?: CorpusScheme;
  /** For an annotation file. */
  readonly annotated?: AnnotatedTrees;
  /** Why its project file, trees or companions could not be read. Nothing is written while there is one. */
  readonly fault?: string;
}

export class Library {
  private finder = new Companions();
  private pairings = new Map<SegmentedDocument, Pairing>();
  private placements = new Map<SegmentedDocument, Placement>();
  private readonly unwritten = new WeakMap<Pairing, readonly Companion[]>();
  private visited: string[] = [];
  private linking: Promise<void> = Promise.resolve();
  private readonly changes = new Emitter<void>();
  /** Pairings have come or gone, or their companions, resources or alignment have changed. */
  readonly onChange = this.changes.event;

  constructor(
    readonly documents: Documents,
    private readonly onError: (error: unknown) => void,
  ) {}

  changed(): void {
    this.changes.fire();
  }

  /** Resolves when the documents that have been opened so far are paired. */
  settled(): Promise<void> {
    return this.linking;
  }

  /** Holds back pairing, and so every request, until a job is done. */
  waitFor(job: Promise<void>): void {
    this.linking = Promise.all([this.linking, job.catch(this.onError)]).then(() => {});
  }

  /** Brings pairings and the text of closed files up to date. `lookAgain` forgets which files there are. */
  link(lookAgain = false): Promise<void> {
    this.linking = this.linking.then(() => this.relink(lookAgain)).catch(this.onError);
    return this.linking;
  }

  /** Looks at the disk again for a pairing that has no companion, or whose closed files have changed. */
  async refresh({ trees, companions, marks }: Pairing): Promise<void> {
    const own = [trees, ...companions.map(({ document }) => document), marks ?? trees];
    if (companions.length === 0 || own.some((document) => this.documents.isOutdated(document))) await this.link(true);
    await this.settled();
  }

  /** Gives a pairing new companions, whose files `create` makes. Some editors write them only when they are saved. */
  async adopt(pairing: Pairing, companions: readonly Companion[], create: () => Promise<void>): Promise<void> {
    this.unwritten.set(pairing, companions);
    pairing.companions = companions;
    try {
      await create();
    } catch (error) {
      this.unwritten.delete(pairing);
      throw error;
    } finally {
      await this.link(true);
    }
  }

  allPairings(): Pairing[] {
    return [...this.pairings.values()];
  }

  placementOf(document: SegmentedDocument): Placement {
    return this.placements.get(document) ?? { project: NO_PROJECT };
  }

  /** A tree document's pairing, or all those that an annotation document is a companion in. */
  pairingsOf(document: SegmentedDocument): Pairing[] {
    const own = this.pairings.get(document);
    if (!(document instanceof AnnotationDocument)) return own ? [own] : [];
    return this.allPairings().filter((pairing) => pairing.companionIn(document));
  }

  /** The pairing that a segment belongs to, if its trees are loaded. */
  pairingOf(document: SegmentedDocument, segment: Segment | undefined): Pairing | undefined {
    if (!(document instanceof AnnotationDocument)) return this.pairings.get(document);
    const key = segment && document.keyOf(segment);
    return key && this.allPairings().find((pairing) => pairing.companionIn(document)?.files().includes(key.file));
  }

  /** The same, but loads the trees of a line in a pointer file that serves many. */
  async visit(document: SegmentedDocument, segment: Segment | undefined): Promise<Pairing | undefined> {
    const known = this.pairingOf(document, segment);
    const key = !known && segment && document instanceof AnnotationDocument ? document.keyOf(segment) : undefined;
    const pairs = this.placementOf(document).annotated?.pairs;
    const trees = key && pairs?.find(({ companion }) => companion.paths?.includes(key.file))?.trees;
    if (!trees || this.visited.includes(trees)) return known;
    this.visited = [trees, ...this.visited].slice(0, MAX_VISITED);
    await this.link();
    return this.pairingOf(document, segment);
  }

  /** The companion that trees without one are to get. Its file is made by the first edit. */
  async newCompanion(treeFile: string, wantsPointers: boolean): Promise<Companion> {
    return this.loadCompanion(await this.finder.create(treeFile, wantsPointers));
  }

  /** A pointer file beside a column file. */
  async pointersBeside(columnFile: string): Promise<Companion> {
    const file = path.join(path.dirname(columnFile), `${stemOf(columnFile)}.prop`);
    return this.loadCompanion({ file, format: "prop" });
  }

  private async relink(lookAgain: boolean): Promise<void> {
    if (lookAgain) this.finder = new Companions();
    const placements = new Map<SegmentedDocument, Placement>();
    const isOpen = (document: SegmentedDocument): boolean => document.version !== null;
    const open = this.documents.all().filter((document) => isOpen(document) && this.documents.isServed(document));
    const trees = new Set(open.filter((document) => document instanceof TreeDocument));
    for (const document of open) {
      if (!(document instanceof AnnotationDocument)) continue;
      placements.set(document, await this.place(document, (file) => this.findTrees(file, document, trees)));
    }
    const found = new Map<Pairing, Companion[]>();
    for (const document of trees) {
      const pairing = this.pairings.get(document) ?? new Pairing(document);
      found.set(pairing, []);
      const placement = await this.place(document, async (file, project) => {
        const files = await this.finder.of(file);
        const adopted = this.unwritten.get(pairing) ?? [];
        if (files.length >= adopted.length) this.unwritten.delete(pairing);
        const loaded = await Promise.all(files.map((own) => this.loadCompanion(own, pairing)));
        found.set(pairing, files.length < adopted.length ? [...adopted] : loaded);
        pairing.marks = await this.loadMarks(file);
        // Reading the corpus's habits takes a while, and they do not change as it is labelled.
        const known = this.placementOf(document);
        const isSame = JSON.stringify(known.project) === JSON.stringify(project);
        return { scheme: (isSame && known.scheme) || (await new Schemes(this.finder).of(file)) };
      });
      placements.set(document, placement);
      if (pairing.marks) placements.set(pairing.marks, { project: placement.project });
      for (const companion of found.get(pairing) ?? []) {
        if (!placements.has(companion.document)) placements.set(companion.document, { project: placement.project });
      }
    }
    for (const [pairing, companions] of found) pairing.companions = companions;
    this.pairings = new Map([...found.keys()].map((pairing) => [pairing.trees, pairing]));
    this.placements = placements;
    for (const document of this.documents.all()) {
      if (!isOpen(document) && !placements.has(document)) this.documents.drop(document);
    }
    this.changed();
  }

  private async place(
    document: SegmentedDocument,
    find: (file: string, project: Project) => Promise<Pick<Placement, "annotated" | "scheme">>,
  ): Promise<Placement> {
    const file = fileOf(document);
    let project = NO_PROJECT;
    if (!file) return { project };
    try {
      project = await this.finder.projects.of(file);
      return { project, ...(await find(file, project)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { project, fault: error.message };
    }
  }

  private async findTrees(
    file: string,
    { format }: AnnotationDocument,
    into: Set<TreeDocument>,
  ): Promise<Pick<Placement, "annotated">> {
    const annotated = await this.finder.treesOf(file, format);
    for (const { trees } of annotated.pairs) {
      if (annotated.pairs.length > 1 && !this.visited.includes(trees)) continue;
      const document = await this.documents.load(trees, "trees", await this.finder.encodingOf(trees));
      if (document instanceof TreeDocument) into.add(document);
    }
    return { annotated };
  }

  private async loadMarks(treeFile: string): Promise<MarksDocument | undefined> {
    const file = path.join(path.dirname(treeFile), stemOf(treeFile) + MARKS_EXTENSION);
    const document = await this.documents.load(file, "marks", undefined);
    return document instanceof MarksDocument ? document : undefined;
  }

  /** The pairing keeps its own companion where that is still right, since others may have it as a key. */
  private async loadCompanion({ file, format, paths }: CompanionFile, pairing?: Pairing): Promise<Companion> {
    const document = await this.documents.load(file, format, await this.finder.encodingOf(file));
    if (!(document instanceof AnnotationDocument)) throw new InputError(`${path.basename(file)} is open as trees.`);
    const known = pairing?.companionIn(document);
    return known && `${known.paths}` === `${paths}` ? known : new Companion(document, paths);
  }
}
