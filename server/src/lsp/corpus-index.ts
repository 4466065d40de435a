// Puts questions to the workspace's index, and shows the progress of building it.
import type { WorkDoneProgressServerReporter } from "vscode-languageserver";
import { type AnswerTo, CorpusThread, type ParamsOf, type Question } from "../workspace/corpus-thread";
import type { ServerContext } from "./context";
import { scopeOf } from "./corpus-scope";

const indexes = new WeakMap<ServerContext, WorkspaceIndex>();

export function indexOf(context: ServerContext): WorkspaceIndex {
  const index = indexes.get(context) ?? new WorkspaceIndex(context);
  indexes.set(context, index);
  return index;
}

class WorkspaceIndex {
  private readonly labels = new CorpusThread();
  /** The kernel's index takes the longest to build, and must not hold up the other questions. */
  private readonly precedents = new CorpusThread();

  constructor(private readonly context: ServerContext) {}

  async ask<Name extends Question>(name: Name, params: ParamsOf<Name>): Promise<AnswerTo<Name>> {
    const { context } = this;
    let shown: Promise<WorkDoneProgressServerReporter> | undefined;
    const begin = async (): Promise<WorkDoneProgressServerReporter> => {
      const reporter = await context.connection.window.createWorkDoneProgress();
      reporter.begin("Rolecall", 0);
      return reporter;
    };
    const thread = name === "similar" ? this.precedents : this.labels;
    try {
      return await thread.ask(name, await scopeOf(context), params, (task, done, total) => {
        const percentage = Math.floor((100 * done) / total);
        shown ??= begin();
        void shown.then((reporter) => reporter.report(percentage, `${task}, ${percentage}%`));
      });
    } finally {
      void shown?.then((reporter) => reporter.done());
    }
  }
}
