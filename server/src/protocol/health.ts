// The messages of Compare Annotations, Lint Workspace and the corpus report.
import { NotificationType, ProgressType, RequestType } from "vscode-languageserver";

/** A request that takes long. It can be cancelled, and is then answered with null. */
export interface LongJob {
  /** Under which the server sends `JobProgress`. */
  readonly token: string;
}

/** The share of the job that is done, from 0 to 1. */
export const JobProgress = new ProgressType<number>();

export interface LintSummary {
  /** Such as "1 error, 2 warnings in 14 files." */
  readonly message: string;
  readonly problems: number;
}

/** Publishes the problems of the workspace's files as they are found, in place of those of the last run. */
export const LintWorkspaceRequest = new RequestType<LongJob, LintSummary | null, void>("rolecall/lintWorkspace");

export const ClearLintNotification = new NotificationType<object>("rolecall/clearLint");

/** The client's command that the report's links run, with a `LabelQuery`. */
export const EXAMPLES_COMMAND = "rolecall.showReportExamples";

/** Gives the report on the workspace, as a page of HTML. */
export const ReportRequest = new RequestType<object, string | null, void>("rolecall/report");

/** The paths of the workspace's annotation files. */
export const AnnotationFilesRequest = new RequestType<object, string[] | null, void>("rolecall/annotationFiles");

/** All are paths on the server's disk. */
export interface ComparedFiles {
  readonly a: string;
  /** Without it, `a` is compared with the model. */
  readonly b?: string;
  /** By default, the tree file of either. */
  readonly trees?: string;
}

export interface ComparisonPlan {
  /** Whether the user must name the trees. */
  readonly needsTrees: boolean;
  /** A name for the result. */
  readonly result: string;
}

export const PlanComparisonRequest = new RequestType<ComparedFiles, ComparisonPlan | null, void>(
  "rolecall/planComparison",
);

/** Reads the files, and any decisions made earlier for this result. A comparison is then known by its `result`. */
export const CompareRequest = new RequestType<ComparedFiles & LongJob & { readonly result: string }, true | null, void>(
  "rolecall/compare",
);

export const COMPARISON_ACTIONS = [
  "show",
  "takeA",
  "takeB",
  "takeAllA",
  "takeAllB",
  "undecide",
  "undo",
  "next",
  "previous",
  "nextUndecided",
  "write",
] as const;

export type ComparisonAction = (typeof COMPARISON_ACTIONS)[number];

export interface ComparisonStep {
  readonly action: ComparisonAction;
  /** The room for each side's tree, in pixels. */
  readonly room: { readonly width: number; readonly height: number };
}

export interface ComparisonView {
  /** The content of the page. Users' text in it is escaped. */
  readonly html: string;
  /** The same in a sentence or two, for a screen reader. */
  readonly spoken: string;
  /** Whether there are decisions that the result file does not have yet. */
  readonly isUnwritten: boolean;
}

export const ComparisonRequest = new RequestType<
  ComparisonStep & { readonly result: string },
  ComparisonView | null,
  void
>("rolecall/comparison");

export const EndComparisonNotification = new NotificationType<{ readonly result: string }>("rolecall/endComparison");
