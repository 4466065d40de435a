// Compare Annotations: opens an adjudication, answers its page's keys, and writes its result.
import path from "node:path";
import type { CancellationToken } from "vscode-languageserver";
import type { Adjudicator } from "../ide/adjudication";
import { plural } from "../propbank/source";
import {
  CompareRequest,
  ComparisonRequest,
  type ComparisonStep,
  type ComparisonView,
  EndComparisonNotification,
  JobProgress,
  PlanComparisonRequest,
} from "../protocol/health";
import type { ComparisonScene } from "../render/comparison";
import { InputError } from "../treebank/problem";
import type { Adjudication } from "../workspace/adjudication";
import { isInside } from "../workspace/files";
import type { ServerContext } from "./context";

interface Session extends Pick<ComparisonScene, "names" | "notices"> {
  readonly adjudication: Adjudication;
  readonly adjudicator: Adjudicator;
  /** Each step waits for the one before it. */
  turn: Promise<unknown>;
}

/** How long to work before letting the server answer other requests. */
const SLICE_MS = 8;

export function registerComparison(context: ServerContext): void {
  const sessions = new Map<string, Session>();
  const nameOf = (file: string): string =>
    context.root && isInside(context.root, file) ? path.relative(context.root, file) : file;

  context.onRequest(PlanComparisonRequest, async (files) =>
    (await import("../workspace/adjudication")).planAdjudication(files),
  );

  context.onRequest(CompareRequest, async ({ result, token, ...files }, cancellation) => {
    if (files.b === undefined && context.settings["suggestions.blind"]) {
      throw new InputError("The model's roles are not shown in blind mode.");
    }
    const [{ openAdjudication }, { Adjudicator }] = await Promise.all([
      import("../workspace/adjudication"),
      import("../ide/adjudication"),
    ]);
    const notices: string[] = [];
    const adjudication = await openAdjudication(files, result, {
      annotator: context.settings["annotator.name"],
      onNotice: (notice) => notices.push(notice),
      sourceOf: (project, name) => context.resources.sourceOf(project, name),
      pause: pacer(context, cancellation, token),
    }).catch((error: unknown) => {
      if (!cancellation.isCancellationRequested) throw error;
    });
    if (!adjudication) return undefined;
    const names = { a: nameOf(files.a), b: files.b && nameOf(files.b), result: path.basename(result) };
    const adjudicator = new Adjudicator(adjudication.disputes, adjudication.decisions);
    sessions.set(result, { adjudication, adjudicator, names, notices, turn: Promise.resolve() });
    return true as const;
  });

  context.onRequest(ComparisonRequest, ({ result, ...step }) => {
    const session = sessions.get(result);
    if (!session) throw new InputError("This comparison has ended. Compare the files again: your decisions are kept.");
    const view = session.turn.then(() => perform(context, session, step));
    session.turn = view.catch(() => {});
    return view;
  });

  context.connection.onNotification(EndComparisonNotification, ({ result }) => void sessions.delete(result));
}

/** Gives way to the user every few milliseconds, and tells the progress each time that it has grown by a hundredth. */
function pacer(
  { background, connection }: ServerContext,
  cancellation?: CancellationToken,
  token?: string,
): (share?: number) => Promise<void> | undefined {
  let [due, told] = [0, 0];
  return (share = 0) => {
    if (cancellation?.isCancellationRequested) throw new Error("Cancelled");
    if (performance.now() < due) return undefined;
    if (token !== undefined && share >= told + 0.01) {
      told = share;
      void connection.sendProgress(JobProgress, token, share);
    }
    return background.quiet().then(() => {
      due = performance.now() + SLICE_MS;
    });
  };
}

async function perform(
  context: ServerContext,
  session: Session,
  { action, room }: ComparisonStep,
): Promise<ComparisonView> {
  const { adjudication, adjudicator, names, notices } = session;
  const message = action === "write" ? await context.guard(() => write(context, session)) : undefined;
  if (action !== "write" && action !== "show") await adjudicator.act(action);
  const { agreement, disputes, decisions } = adjudication;
  const counts = { total: disputes.length, undecided: adjudicator.undecided().length };
  const scene = { names, notices, agreement, message, ...counts, isUnwritten: decisions.isUnwritten };
  return (await import("../render/comparison")).comparisonView({ ...scene, dispute: adjudicator.scene() }, room);
}

/** Asks first wherever the file would not be all that the user has a right to expect. Returns what was done. */
async function write(context: ServerContext, { adjudication, adjudicator, names }: Session): Promise<string> {
  const draft = await adjudication.draft(pacer(context));
  const undecided = adjudicator.undecided();
  const open = new Set(undecided.map(({ disagreement: { a, b } }) => a.proposition ?? b.proposition)).size;
  const omitted = `${plural(open, "predicate")} with ${plural(undecided.length, "undecided disagreement")}`;
  const caveats = [
    open > 0 && `It leaves out ${omitted}.`,
    draft.losses.length > 0 && `Its format cannot hold ${draft.losses.join(", ")}.`,
    draft.replaces && "It replaces a file that has been changed since it was written, or was not written from here.",
  ].filter((caveat) => caveat !== false);
  const question = {
    message: `Write ${names.result}?`,
    detail: caveats.join("\n"),
    choices: [draft.replaces ? "Replace" : "Write"],
  };
  if (caveats.length > 0 && !(await context.ask(question))) return "Nothing was written.";
  await draft.write();
  return `Wrote ${names.result}${open > 0 ? `, without ${omitted}` : ""}.`;
}
