// Lints files and folders with their companions, for `rolecall lint` and for "Lint Workspace".
import { existsSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { type FileFinding, findingOf, type LintJob, lintRecords, lintTrees, TreeFile } from "../lint/file";
import type { Report } from "../lint/report";
import { setAsideProblems } from "../lint/stale-aside";
import { type PlacedRecord, placeRecords } from "../propbank/annotation";
import { asideNameOf } from "../propbank/follow/aside";
import type { AnnotationFormat } from "../propbank/records";
import { plural, quote } from "../propbank/source";
import { InputError } from "../treebank/problem";
import { type Companion, Companions } from "./companions";
import { UTF8 } from "./encoding";
import { isFolder, kindOfText, type ListedFile } from "./files";
import { groupFiles, type TreeGroup } from "./groups";
import { reportsOf, reportUnreadable } from "./lint-reports";
import { type LintOptions, type LintProgress, LintSettings } from "./lint-settings";
import type { PointerIndex } from "./pointer-index";
import { displayName, readText, type TextFile } from "./read";

export interface LintedFile {
  readonly file: string;
  readonly reports: readonly Report[];
  /** What was read, and what was found in it by offset. Absent for a frame file, and for one that cannot be read. */
  readonly source?: TextFile & { readonly findings: readonly FileFinding[] };
}

/** How long to work before letting a server answer its requests. */
const SLICE_MS = 8;

/** Gives each file once, clean ones too. Throws InputError only for faulty settings: frames, model or project file. */
export function lintPaths(paths: readonly string[], options: LintOptions = {}): AsyncGenerator<LintedFile> {
  return new LintRun(options).run(paths);
}

/** A shared pointer file that cannot be read must not end the search for the other files' companions. */
class TolerantCompanions extends Companions {
  readonly failures = new Map<string, InputError>();

  override async index(file: string): Promise<PointerIndex> {
    await this.projects.of(file);
    return super.index(file).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      this.failures.set(path.resolve(file), error);
      return { text: "", encoding: UTF8, lines: new Map() };
    });
  }
}

class LintRun {
  private readonly finder: TolerantCompanions;
  private readonly settings: LintSettings;
  /** What has been found so far in each pointer file that serves many tree files, by its absolute path. */
  private readonly shared = new Map<string, { file: string; findings: FileFinding[][] }>();
  private readonly done = new Set<string>();
  private pauseAt = 0;
  private progress: LintProgress | undefined;
  /** The part of a step of progress that the next annotation file stands for, and what is left of that step. */
  private share = 1;
  private stepLeft = 1;

  constructor(private readonly options: LintOptions) {
    this.finder = new TolerantCompanions(options.encoding);
    this.settings = new LintSettings(options, this.finder);
  }

  async *run(paths: readonly string[]): AsyncGenerator<LintedFile> {
    const present: string[] = [];
    for (const given of paths) {
      try {
        isFolder(given);
        present.push(given);
      } catch (error) {
        yield* this.unreadable(given, error);
      }
    }
    const { groups, others, absent } = await groupFiles(present, this.finder);
    this.progress = await this.options.onStart?.(groups.length + others.length);
    for (const group of groups) {
      yield* this.lintGroup(group);
      this.endStep();
    }
    for (const [file, fields] of absent) await this.lintAbsent(file, fields);
    for (const { file, findings } of this.shared.values()) {
      const index = await this.finder.index(file);
      const unplaced = lintRecords("prop", index.lines.get("") ?? [], undefined, await this.settings.contextOf(file));
      yield* this.result(file, index, [...findings.flat(), ...(await this.finish(unplaced))]);
    }
    for (const listed of others) {
      if (listed.kind !== "jsonl" || paths.includes(listed.file)) yield* this.lintAlone(listed);
      this.endStep();
    }
    for (const [file, error] of this.finder.failures) yield* this.unreadable(path.relative(".", file), error);
    for (const linted of this.settings.frameReports) if (this.isNew(linted.file)) yield linted;
  }

  private async *lintGroup({ trees: file, companions }: TreeGroup): AsyncGenerator<LintedFile> {
    const read = yield* this.read(file);
    const trees = read && new TreeFile(read.text);
    if (read && trees) {
      yield* this.result(file, read, await this.finish(lintTrees(trees, await this.settings.severitiesOf(file))));
    }
    this.share = 1 / companions.length;
    for (const companion of companions) yield* this.lintCompanion(companion, trees);
  }

  private async *lintCompanion({ file, format, paths }: Companion, trees?: TreeFile): AsyncGenerator<LintedFile> {
    if (paths) await this.lintShared(file, paths, trees);
    const read = paths ? undefined : yield* this.read(file);
    if (read) yield* this.result(file, read, await this.lint(file, format, placeRecords(format, read.text), trees));
    yield* this.lintAside(asideNameOf(file));
  }

  /** The annotation that the editor set aside, if there is any. */
  private async *lintAside(file: string): AsyncGenerator<LintedFile> {
    const read = existsSync(file) && !this.done.has(path.resolve(file)) ? yield* this.read(file) : undefined;
    if (!read) return;
    const severities = await this.settings.severitiesOf(file);
    const findings = setAsideProblems(read.text).flatMap((problem) =>
      findingOf(problem, problem.message.replace(/\d+/g, ""), severities),
    );
    yield* this.result(file, read, findings);
  }

  private async lintShared(file: string, fields: readonly string[], trees?: TreeFile): Promise<FileFinding[][]> {
    const { lines } = await this.finder.index(file);
    const records = fields.flatMap((field) => lines.get(field) ?? []).sort((a, b) => a.offset - b.offset);
    const entry = this.shared.get(path.resolve(file)) ?? { file, findings: [] };
    this.shared.set(path.resolve(file), entry);
    entry.findings.push(await this.lint(file, "prop", records, trees));
    return entry.findings;
  }

  private async lintAbsent(file: string, fields: readonly string[]): Promise<void> {
    const findings = await this.lintShared(file, fields);
    const { lines } = await this.finder.index(file);
    const records = fields.flatMap((field) => lines.get(field) ?? []);
    findings.push(await this.missingTrees(file, records));
  }

  private async missingTrees(file: string, records: readonly PlacedRecord[]): Promise<FileFinding[]> {
    const named = records.filter((record) => record.file !== undefined);
    if (named.length === 0) return [];
    const [{ file: field = "", offset, text }] = named;
    const others = new Set(named.map((record) => record.file)).size - 1;
    const message =
      `No tree file was found for ${quote(field)}${others > 0 ? ` or for ${plural(others, "other path")}` : ""}, ` +
      `which leaves ${plural(named.length, "proposition")} unchecked against trees.`;
    const start = offset + text.indexOf(field);
    const problem = { code: "missing-trees", message, start, end: start + field.length } as const;
    return findingOf(problem, "", await this.settings.severitiesOf(file));
  }

  /** A file with no companion, or whose kind only its content tells. */
  private async *lintAlone({ file, kind: known }: ListedFile): AsyncGenerator<LintedFile> {
    if (this.done.has(path.resolve(file))) return;
    if (file.endsWith(asideNameOf(""))) return yield* this.lintAside(file);
    if (known === "frames") {
      try {
        yield* this.once({ file, reports: await this.settings.lintFrameFile(file) });
      } catch (error) {
        yield* this.unreadable(file, error);
      }
      return;
    }
    const read = yield* this.read(file);
    if (!read) return;
    const kind = known ?? kindOfText(read.text.slice(0, 16_384)) ?? "trees";
    if (kind === "trees") {
      const job = lintTrees(new TreeFile(read.text), await this.settings.severitiesOf(file));
      yield* this.result(file, read, await this.finish(job));
    } else if (kind === "frames" || kind === "jsonl") {
      const advice = kind === "frames" ? "name the frame file itself" : "make it prop or props with rolecall convert";
      yield* this.unreadable(file, new InputError(`${displayName(file)} is not checked: ${advice}.`));
    } else {
      const records = placeRecords(kind, read.text);
      const notice = kind === "prop" ? await this.missingTrees(file, records) : [];
      yield* this.result(file, read, [...notice, ...(await this.lint(file, kind, records))]);
      yield* this.lintAside(asideNameOf(file));
    }
  }

  private async lint(
    file: string,
    format: AnnotationFormat,
    records: readonly PlacedRecord[],
    trees?: TreeFile,
  ): Promise<FileFinding[]> {
    const needsModel = records.length > 0 && (trees !== undefined || format === "conll");
    const job = lintRecords(format, records, trees, await this.settings.contextOf(file, needsModel));
    return this.finish(job, needsModel ? this.share / (trees?.length || records.length) : 0);
  }

  private advance(amount: number): void {
    const part = Math.min(amount, this.stepLeft);
    this.stepLeft -= part;
    if (part > 0) this.progress?.advance(part);
  }

  private endStep(): void {
    this.advance(1);
    this.share = this.stepLeft = 1;
  }

  /** One file can be a whole corpus, so progress is told within it, by `perSentence`. */
  private async finish(job: LintJob, perSentence = 0): Promise<FileFinding[]> {
    const findings: FileFinding[] = [];
    let untold = 0;
    for (const found of job) {
      for (const finding of found) findings.push(finding);
      untold += perSentence;
      if (performance.now() < this.pauseAt) continue;
      this.advance(untold);
      untold = 0;
      await setImmediate();
      this.options.signal?.throwIfAborted();
      this.pauseAt = performance.now() + SLICE_MS;
    }
    return findings;
  }

  private async *read(file: string): AsyncGenerator<LintedFile, TextFile | undefined> {
    const encoding = await this.finder.encodingOf(file);
    try {
      return await readText(file, { encoding });
    } catch (error) {
      yield* this.unreadable(file, error);
      return undefined;
    }
  }

  private async *unreadable(file: string, error: unknown): AsyncGenerator<LintedFile> {
    if (!(error instanceof InputError)) throw error;
    // No setting may let a mistyped path pass for a clean one.
    const severities = existsSync(file) ? await this.settings.severitiesOf(file) : {};
    yield* this.once({ file, reports: reportUnreadable(file, error, severities) });
  }

  private result(file: string, { text, encoding }: TextFile, findings: readonly FileFinding[]): LintedFile[] {
    if (this.finder.failures.has(path.resolve(file))) return [];
    return this.once({ file, reports: reportsOf(file, text, findings), source: { text, encoding, findings } });
  }

  private once(linted: LintedFile): LintedFile[] {
    return this.isNew(linted.file) ? [linted] : [];
  }

  private isNew(file: string): boolean {
    const { size } = this.done;
    return this.done.add(path.resolve(file)).size > size;
  }
}
