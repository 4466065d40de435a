// The questions that a workspace's index answers. Each part of the index is built when it is first needed.
import type { Hit, LabelQuery } from "../protocol/corpus";
import { Catalogue, type OnProgress } from "./catalogue";
import { type Census, Concordance, type RolesetUse } from "./concordance";
import type { LemmaTask, TaskRequest } from "./lemma-task";
import type { Occurrences } from "./occurrences";
import type { PlacedArgument, Precedents } from "./precedents";
import type { Scope } from "./scope";

const MAX_PROBLEMS = 100;

/** The first messages about files that are damaged or cannot be read. */
interface Problems {
  readonly problems: readonly string[];
}

export interface Answer extends Problems {
  readonly hits: readonly Hit[];
}

/** Takes one question at a time. Each answer is about the files as they are when it is asked for. */
export class CorpusIndex {
  private readonly catalogue = new Catalogue();
  private readonly concordance = new Concordance();
  private precedents: { readonly model: string | undefined; readonly index: Precedents } | undefined;

  constructor(private readonly onProgress: OnProgress) {}

  async labels(scope: Scope, { query, limit }: { query: LabelQuery; limit: number }): Promise<Answer> {
    await this.update(scope, this.concordance);
    const hits: Hit[] = [];
    for (const hit of this.concordance.find(query)) if (hits.push(hit) === limit) break;
    return { hits, problems: this.problemsOf(this.concordance.files) };
  }

  async rolesets(scope: Scope): Promise<readonly RolesetUse[]> {
    await this.update(scope, this.concordance);
    return this.concordance.rolesets();
  }

  async census(scope: Scope): Promise<Census & Problems> {
    await this.update(scope, this.concordance);
    return { ...this.concordance.census(), problems: this.problemsOf(this.concordance.files) };
  }

  async task(scope: Scope, request: TaskRequest): Promise<LemmaTask> {
    await this.update(scope, this.concordance);
    return (await import("./lemma-task")).findTask(request, this.catalogue, this.concordance, this.onProgress);
  }

  /** `model` is the folder of a model other than the bundled one. */
  async similar(
    scope: Scope,
    { argument, count, model }: { argument: PlacedArgument; count: number; model: string | undefined },
  ): Promise<Answer> {
    if (!this.precedents || this.precedents.model !== model) {
      const [{ Precedents }, { loadModel }] = await Promise.all([import("./precedents"), import("./model")]);
      this.precedents = { model, index: new Precedents((await loadModel(model)).model) };
    }
    const { index } = this.precedents;
    await this.update(scope, index);
    return { hits: index.nearest(argument, count), problems: this.problemsOf(index.files) };
  }

  private async update(scope: Scope, part: Concordance | Precedents): Promise<void> {
    await this.catalogue.update(scope, this.onProgress);
    await part.update(this.catalogue, this.onProgress);
  }

  private problemsOf(files: readonly Occurrences[]): string[] {
    return [...this.catalogue.problems, ...files.flatMap(({ problems }) => problems)].slice(0, MAX_PROBLEMS);
  }
}
