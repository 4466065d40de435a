// What each linted file is checked with: severities, frames and model, from the options or its project file.
import path from "node:path";
import { buffer } from "node:stream/consumers";
import type { LintContext } from "../lint/file";
import type { Report } from "../lint/report";
import { isAtLeast, RULE_CODES, type Severities, type Severity, severityOf } from "../lint/rules";
import { groupBy } from "../propbank/follow/sequence";
import type { Frames } from "../propbank/frames";
import type { Labeller } from "../srl/api";
import type { Companions } from "./companions";
import type { FrameProblem } from "./frame-files";
import { loadFrames, loadUserFrames } from "./frames";
import { reportAt } from "./lint-reports";
import type { Project } from "./project";
import { streamBytes } from "./read";

export interface LintProgress {
  /** By a step, or a part of one. */
  advance(amount: number): void;
}

/** Paths and the encoding outrank those of a project file. */
export interface LintOptions {
  readonly frames?: string;
  readonly model?: string;
  readonly encoding?: string;
  /** For files whose project names none. */
  readonly fallbacks?: Pick<Project, "frames" | "model">;
  /** Whether the paths that project files give are to be left alone, as in Restricted Mode. */
  readonly isUntrusted?: boolean;
  /** Called at most once for each model, when it is first needed. Without it, the model's rules do not run. */
  readonly loadLabeller?: (directory?: string) => Promise<Labeller>;
  /** Rules of a lower severity do not run. */
  readonly minimum?: Severity;
  /** Told how many steps the run has, once the files are listed. */
  readonly onStart?: (total: number) => Promise<LintProgress> | LintProgress;
  readonly signal?: AbortSignal;
}

export class LintSettings {
  /** The problems of the frames that have been used. */
  readonly frameReports: { file: string; reports: Report[] }[] = [];
  private readonly severities = new Map<Project, Severities>();
  private readonly frames = new Map<string | undefined, Frames | undefined>();
  private readonly labellers = new Map<string | undefined, Labeller>();

  constructor(
    private readonly options: LintOptions,
    private readonly finder: Companions,
  ) {}

  async severitiesOf(file: string): Promise<Severities> {
    const project = await this.finder.projects.of(file);
    const { minimum = "hint" } = this.options;
    const isMinor = (severity: Severity | "off"): boolean => severity === "off" || !isAtLeast(severity, minimum);
    const severities = this.severities.get(project) ?? {
      ...project.rules,
      ...Object.fromEntries(
        RULE_CODES.filter((code) => isMinor(severityOf(code, project.rules))).map((code) => [code, "off"]),
      ),
    };
    this.severities.set(project, severities);
    return severities;
  }

  async contextOf(file: string, needsModel = false): Promise<LintContext> {
    const project = await this.finder.projects.of(file);
    const severities = await this.severitiesOf(file);
    const { loadLabeller, fallbacks, isUntrusted } = this.options;
    const sourceOf = (name: "frames" | "model"): string | undefined =>
      this.options[name] ?? (isUntrusted ? undefined : project[name]) ?? fallbacks?.[name];
    const [frames, model] = [await this.framesAt(sourceOf("frames"), file), sourceOf("model")];
    const isOn = (["role-transition", "unlikely-role"] as const).some((code) => severityOf(code, severities) !== "off");
    if (!loadLabeller || !needsModel || !isOn) return { severities, frames };
    const labeller = this.labellers.get(model) ?? (await loadLabeller(model));
    this.labellers.set(model, labeller);
    return { severities, frames, labeller };
  }

  async lintFrameFile(file: string): Promise<Report[]> {
    const { framesOf } = await import("./frame-files");
    const bytes = await buffer(streamBytes(file));
    const { problems } = await framesOf([{ file, bytes }], path.basename(file), await this.finder.encodingOf(file));
    return this.reportsOf(problems, file);
  }

  private async framesAt(source: string | undefined, user: string): Promise<Frames | undefined> {
    if (this.frames.has(source)) return this.frames.get(source);
    const own = source === undefined ? undefined : await loadUserFrames(source, await this.finder.encodingOf(user));
    for (const [file, problems] of groupBy(own?.problems ?? [], (problem) => problem.file)) {
      this.frameReports.push({ file, reports: await this.reportsOf(problems, user) });
    }
    this.frames.set(source, own ?? (await loadFrames()));
    return this.frames.get(source);
  }

  private async reportsOf(problems: readonly FrameProblem[], governed: string): Promise<Report[]> {
    const severities = await this.severitiesOf(governed);
    return problems.flatMap((problem) => reportAt(problem, problem.code, problem.message, severities));
  }
}
