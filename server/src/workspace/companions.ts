// Pairs tree files with their annotation: as the project file says, beside them, or in a parallel folder.
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { groupBy } from "../propbank/follow/sequence";
import { type AnnotationFormat, formatOfName } from "../propbank/records";
import { ancestors, hasTreeExtension, isInside, kindOfFile, listTreeFiles, stemOf } from "./files";
import { matchPaths, type PointerIndex, readPointerIndex } from "./pointer-index";
import { PROJECT_FILE, Projects } from "./project";
import { STANDARD_INPUT } from "./read";
import { remember } from "./remember";

export interface Companion {
  readonly file: string;
  readonly format: AnnotationFormat;
  /** Only for a pointer file that serves many tree files: the path fields of the lines about this one. */
  readonly paths?: readonly string[];
}

export interface AnnotatedTrees {
  /** Each tree file that the annotation file is about, with the annotation file as its companion. */
  readonly pairs: readonly { readonly trees: string; readonly companion: Companion }[];
  /** The path fields that name no tree file at hand. */
  readonly absent: readonly string[];
}

/** The first is the one that is shown and trained on. */
const FORMATS: readonly AnnotationFormat[] = ["prop", "props", "conll"];
const SHARED_FILE = "prop.txt";
/** Only a folder with such a name is taken for parallel, so that a backup or a colleague's copy is not. */
const ANNOTATION_FOLDER = /prop(?:s|bank|\b|_)|srl|roles?\b|^c?pb\b|^annotations?$/i;
const TREE_FOLDER = /tree|parse|mrg|bracket|combined|^[a-z]?tb\b/i;
/** As in `parse/data/english/annotations/nw/wsj/00`. */
const MAX_LEVELS = 7;

interface Listing {
  readonly byStem: ReadonlyMap<string, readonly string[]>;
  readonly names: readonly string[];
}

/**
 * Remembers folders and indexes: make a new one when files are created or deleted, or a shared pointer file changes.
 * A relative path gets relative answers, and an absolute one absolute answers.
 */
export class Companions {
  readonly projects = new Projects();
  private readonly listings = new Map<string, Listing>();
  private readonly indexes = new Map<string, Promise<PointerIndex>>();
  private readonly owners = new Map<string, Promise<Map<string | undefined, string[]>>>();

  /** `encoding` outranks the project file's. */
  constructor(private readonly encoding?: string) {}

  async encodingOf(file: string): Promise<string | undefined> {
    return this.encoding ?? (await this.projects.of(file)).encoding;
  }

  /** The companions that exist, the one to show and train on first. */
  async of(treeFile: string): Promise<Companion[]> {
    if (treeFile === STANDARD_INPUT) return [];
    const found = await this.find(path.resolve(treeFile));
    return found.map((companion) => ({ ...companion, file: like(treeFile, companion.file) }));
  }

  /** Where the labels of a tree file without a companion go. */
  async create(treeFile: string, hasTraces: boolean): Promise<Companion> {
    const trees = path.resolve(treeFile);
    const { newCompanion } = await this.projects.of(trees);
    const format = newCompanion === "auto" ? (hasTraces ? "prop" : "props") : newCompanion;
    const [{ folder, shared, field } = { folder: path.dirname(trees) }] = await this.configured(trees);
    if (shared && field) return { file: like(treeFile, shared), format: "prop", paths: [field] };
    return { file: like(treeFile, path.join(folder, `${stemOf(trees)}.${format}`)), format };
  }

  async treesOf(annotationFile: string, format: AnnotationFormat): Promise<AnnotatedTrees> {
    if (annotationFile === STANDARD_INPUT) return { pairs: [], absent: [] };
    const own = await this.ownTrees(path.resolve(annotationFile));
    const companion = { file: annotationFile, format };
    if (own) return { pairs: [{ trees: like(annotationFile, own), companion }], absent: [] };
    if (format !== "prop") return { pairs: [], absent: [] };
    const owners = await this.ownersOf(path.resolve(annotationFile));
    const pairs = [...owners].flatMap(([trees, paths]) =>
      trees === undefined ? [] : { trees: like(annotationFile, trees), companion: { ...companion, paths } },
    );
    return { pairs, absent: owners.get(undefined) ?? [] };
  }

  /** A pointer file's lines by path field, read once however many tree files it serves. */
  index(pointerFile: string): Promise<PointerIndex> {
    const read = async (): Promise<PointerIndex> => readPointerIndex(pointerFile, await this.encodingOf(pointerFile));
    return remember(this.indexes, path.resolve(pointerFile), read);
  }

  /** The first tree files that stand directly in a folder. */
  async treeFilesIn(folder: string, limit: number): Promise<string[]> {
    const files: string[] = [];
    for (const stem of this.list(folder).byStem.keys()) {
      const file = await this.treesIn(folder, stem);
      if (file !== undefined && files.push(file) === limit) break;
    }
    return files;
  }

  private async find(trees: string): Promise<Companion[]> {
    const stem = stemOf(trees);
    for (const { folder, shared, field } of await this.configured(trees)) {
      const found = shared ? await this.linesIn(shared, trees, field) : await this.annotationIn(folder, stem);
      if (found.length > 0) return found;
    }
    const beside = await this.annotationIn(path.dirname(trees), stem);
    if (beside.length > 0) return beside;
    for (const level of await this.levels(trees)) {
      const siblings = this.siblings(level, ANNOTATION_FOLDER);
      const parallel: Companion[][] = [];
      for (const sibling of siblings) {
        const folder = path.join(sibling, path.relative(level, path.dirname(trees)));
        const found = (await this.treesIn(folder, stem)) ? [] : await this.annotationIn(folder, stem);
        if (found.length > 0) parallel.push(found);
      }
      // Of two parallel folders with the same format, nothing tells which is meant.
      const formats = parallel.flat().map(({ format }) => format);
      if (formats.length > 0) return new Set(formats).size === formats.length ? byPreference(parallel.flat()) : [];
      for (const folder of [level, ...siblings]) {
        if (!this.list(folder).names.includes(SHARED_FILE)) continue;
        const found = await this.linesIn(path.join(folder, SHARED_FILE), trees);
        if (found.length > 0) return found;
      }
    }
    return [];
  }

  /** The places that the project file gives for a tree file's annotation. */
  private async configured(trees: string): Promise<{ folder: string; shared?: string; field?: string }[]> {
    const { companions } = await this.projects.of(trees);
    return companions
      .filter((setting) => isInside(setting.trees, path.dirname(trees)))
      .map(({ trees: root, annotation }) => {
        const relative = path.relative(root, trees);
        return isPointerFile(annotation)
          ? { folder: path.dirname(annotation), shared: annotation, field: relative.replaceAll(path.sep, "/") }
          : { folder: path.join(annotation, path.dirname(relative)) };
      });
  }

  private async linesIn(file: string, trees: string, newField?: string): Promise<Companion[]> {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
    const paths = (await this.ownersOf(file)).get(trees) ?? (newField === undefined ? undefined : [newField]);
    return paths ? [{ file, format: "prop", paths }] : [];
  }

  /** The path fields of a pointer file by the tree file that they name. */
  private ownersOf(file: string): Promise<Map<string | undefined, string[]>> {
    return remember(this.owners, file, async () => {
      const fields = [...(await this.index(file)).lines.keys()].filter((field) => field !== "");
      const matches = matchPaths(fields, fields.length > 0 ? await listTreeFiles(await this.treeFolders(file)) : []);
      return groupBy(fields, (field) => matches.get(field));
    });
  }

  private async treeFolders(pointerFile: string): Promise<string[]> {
    const { companions } = await this.projects.of(pointerFile);
    const set = companions.filter(({ annotation }) => isInside(annotation, pointerFile)).map(({ trees }) => trees);
    if (set.length > 0) return set.filter((folder) => this.list(folder).names.length > 0);
    const level = (await this.levels(pointerFile)).find((folder) => ANNOTATION_FOLDER.test(path.basename(folder)));
    return [path.dirname(pointerFile), ...(level ? this.siblings(level, TREE_FOLDER) : [])];
  }

  /** The tree file of the same name that an annotation file belongs to. */
  private async ownTrees(file: string): Promise<string | undefined> {
    const folder = path.dirname(file);
    const beside = await this.treesIn(folder, stemOf(file));
    if (beside) return beside;
    const { companions } = await this.projects.of(file);
    const pairs = companions.filter(({ annotation }) => isInside(annotation, folder));
    for (const annotation of await this.levels(file)) {
      if (!ANNOTATION_FOLDER.test(path.basename(annotation))) continue;
      pairs.push(...this.siblings(annotation, /./).map((trees) => ({ trees, annotation })));
    }
    for (const { trees, annotation } of pairs) {
      const found = await this.treesIn(path.join(trees, path.relative(annotation, folder)), stemOf(file));
      if (found && (await this.find(found)).some((companion) => companion.file === file)) return found;
    }
    return undefined;
  }

  private async annotationIn(folder: string, stem: string): Promise<Companion[]> {
    const found: Companion[] = [];
    for (const name of this.list(folder).byStem.get(stem) ?? []) {
      const file = path.join(folder, name);
      const format = FORMATS.find((format) => format === formatOfName(name));
      const isNew = format && name !== SHARED_FILE && !found.some((other) => other.format === format);
      if (isNew && (await kindOfFile(file))) found.push({ file, format });
    }
    return byPreference(found);
  }

  private async treesIn(folder: string, stem: string): Promise<string | undefined> {
    for (const name of this.list(folder).byStem.get(stem) ?? []) {
      if (hasTreeExtension(name) && (await kindOfFile(path.join(folder, name))) === "trees")
        return path.join(folder, name);
    }
    return undefined;
  }

  /** The folders above a file in which to look for a parallel one. They end at the project's root. */
  private async levels(file: string): Promise<string[]> {
    const { root } = await this.projects.of(file);
    return [...ancestors(path.dirname(file))].slice(0, MAX_LEVELS).filter((folder) => !root || isInside(root, folder));
  }

  private siblings(folder: string, pattern: RegExp): string[] {
    const parent = path.dirname(folder);
    if (parent === folder || this.list(folder).names.includes(PROJECT_FILE)) return [];
    const names = this.list(parent).names.filter((name) => pattern.test(name) && name !== path.basename(folder));
    return names.map((name) => path.join(parent, name)).filter((other) => this.list(other).names.length > 0);
  }

  private list(folder: string): Listing {
    return remember(this.listings, folder, () => {
      let names: string[] = [];
      try {
        names = readdirSync(folder).sort();
      } catch {
        // A place that does not exist, or may not be read, holds no companion.
      }
      return { names, byStem: groupBy(names, stemOf) };
    });
  }
}

function isPointerFile(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? formatOfName(file) === "prop";
}

function byPreference(companions: Companion[]): Companion[] {
  return companions.sort((a, b) => FORMATS.indexOf(a.format) - FORMATS.indexOf(b.format));
}

function like(given: string, absolute: string): string {
  return path.isAbsolute(given) ? absolute : path.relative(".", absolute);
}
