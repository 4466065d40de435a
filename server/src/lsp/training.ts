// Train Model on Workspace: sizes up the corpus, and trains on it in a thread.

import { existsSync } from "node:fs";
import path from "node:path";
import type { CancellationToken } from "vscode-languageserver";
import { UNREVIEWED } from "../propbank/proposition";
import {
  PlanTrainingRequest,
  RESTRICTED,
  type TrainingOrder,
  type TrainingPlan,
  TrainingProgressNotification,
  type TrainingResult,
  TrainRequest,
  type Workspace,
} from "../protocol/training";
import { escapeTerminal } from "../render/escape";
import { DEFAULT_SETTINGS } from "../srl/settings";
import { InputError } from "../treebank/problem";
import { isInside } from "../workspace/files";
import { PROJECT_FILE, type Project, Projects } from "../workspace/project";
import type { ServerContext } from "./context";

/** From so many propositions on, a corpus can stand on its own, and adapting is no longer the first choice. */
const LARGE_CORPUS = 20_000;
const REPLACE = "Replace";

export function registerTraining(context: ServerContext): void {
  let isTraining = false;
  const projectOf = (workspace: Workspace): Promise<Project> => {
    if (!context.isTrusted) throw new InputError(RESTRICTED);
    if (isTraining) throw new InputError("A model is being trained already.");
    return new Projects().inFolder(workspace.folders[0]);
  };
  context.onRequest(PlanTrainingRequest, async (workspace, token) =>
    plan(context, workspace, await projectOf(workspace), token),
  );
  context.onRequest(TrainRequest, async (order, token) => {
    const project = projectOf(order);
    isTraining = true;
    try {
      return await train(context, order, await project, token);
    } finally {
      isTraining = false;
    }
  });
}

async function plan(
  { resources }: ServerContext,
  { folders }: Workspace,
  project: Project,
  token: CancellationToken,
): Promise<TrainingPlan | undefined> {
  const [{ readCorpus }, { loadLabeller }] = await Promise.all([
    import("../workspace/corpus"),
    import("../workspace/model"),
  ]);
  const source = resources.sourceOf(project, "model");
  // The status item says why a model does not load, and training afresh is a way out.
  const labeller = await loadLabeller(source).catch(() => undefined);
  let propositions = 0;
  let understood = 0;
  for await (const sentence of readCorpus(folders)) {
    if (token.isCancellationRequested) return undefined;
    if (sentence.problems.length > 0) continue;
    const reviewed = sentence.propositions.filter(({ annotator }) => annotator !== UNREVIEWED).length;
    propositions += reviewed;
    if (reviewed > 0 && labeller?.understands(sentence.tree)) understood += reviewed;
    if (propositions >= LARGE_CORPUS) break;
  }
  if (propositions === 0) {
    throw new InputError(
      "There is nothing to learn from: this workspace has no saved annotation that fits its trees. Lines whose annotator is “auto” count once they are accepted.",
    );
  }
  return { propositions, isLarge: propositions >= LARGE_CORPUS, isAdaptable: 2 * understood > propositions };
}

async function train(
  context: ServerContext,
  order: TrainingOrder,
  project: Project,
  token: CancellationToken,
): Promise<TrainingResult | undefined> {
  const { connection, resources } = context;
  const [{ trainInThread }, { BUNDLED_MODEL, metaFile }] = await Promise.all([
    import("../workspace/training-thread"),
    import("../workspace/model"),
  ]);
  const [root] = order.folders;
  const output = path.resolve(root, order.output);
  if (output === path.resolve(root) || !isInside(root, output)) {
    throw new InputError("The model needs a folder of its own inside the workspace.");
  }
  const force = existsSync(metaFile(output));
  if (force) {
    const detail = "Its meta.json and weights are replaced when training has finished. Cancelling keeps them.";
    if (!(await context.ask({ message: `Replace the model in ${order.output}?`, detail, choices: [REPLACE] })))
      return undefined;
  }
  if (token.isCancellationRequested) return undefined;
  const cancel = new AbortController();
  token.onCancellationRequested(() => cancel.abort());
  const inUse = resources.sourceOf(project, "model");
  let leftOut = 0;
  let shown = "";
  const job = {
    corpora: order.folders,
    output,
    force,
    reviewedOnly: true,
    settings: DEFAULT_SETTINGS,
    from: order.adapt ? (inUse ?? BUNDLED_MODEL) : undefined,
    frames: resources.sourceOf(project, "frames"),
    encoding: project.encoding,
  };
  const meta = await trainInThread(
    job,
    {
      onProgress: (task, share) => {
        const percent = Math.floor(100 * share);
        if (shown !== task + percent) void connection.sendNotification(TrainingProgressNotification, { task, percent });
        shown = task + percent;
      },
      onProblem: (message) => {
        leftOut++;
        connection.console.warn(escapeTerminal(message));
      },
    },
    cancel.signal,
  );
  if (!meta) return undefined;
  resources.forgetModel(output);
  const isInUse = inUse === output;
  return {
    propositions: meta.data.reduce((sum, { propositions }) => sum + propositions, 0),
    leftOut,
    isInUse,
    projectFile: !isInUse && project.model && project.root ? path.join(project.root, PROJECT_FILE) : undefined,
  };
}
