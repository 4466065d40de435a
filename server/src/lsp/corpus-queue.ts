// The work queue of one lemma's instances across all files, which takes the place of each file's own order.
import { stemOfRoleset } from "../ide/blind";
import type { Focused } from "../ide/focus";
import { type Instance, LemmaFinder, lemmaAt } from "../ide/lemma-instances";
import type { WorkQueue } from "../ide/walk";
import { plural, quote } from "../propbank/source";
import { LemmasRequest, QueueRequest } from "../protocol/corpus";
import { type Outcome, type Progress, StateNotification } from "../protocol/workbench";
import type { TaskRequest } from "../workspace/lemma-task";
import { Projects } from "../workspace/project";
import type { ServerContext } from "./context";
import { indexOf } from "./corpus-index";

type Step = Parameters<WorkQueue["step"]>[1];

export function registerQueue(context: ServerContext): void {
  const { documents, events, library, resources } = context;
  let queue: LemmaQueue | undefined;
  const use = (next: LemmaQueue | undefined): void => {
    queue = next;
    context.queue = next;
    void context.connection.sendNotification(StateNotification);
  };
  for (const onChange of [documents.onChange, library.onChange, events.review.event]) onChange(() => queue?.outdate());

  context.onRequest(LemmasRequest, async ({ cursor }) => {
    const focus = context.focus.within((await (cursor && context.spotAt(cursor)))?.sentence);
    const here = focus && lemmaAt(focus.sentence, focus.word);
    const counts = new Map(here === undefined ? [] : [[here, 0]]);
    for (const { roleset, count } of await indexOf(context).ask("rolesets", undefined)) {
      const lemma = stemOfRoleset(roleset);
      counts.set(lemma, (counts.get(lemma) ?? 0) + count);
    }
    return [...counts]
      .map(([lemma, count]) => ({ lemma, count }))
      .sort((a, b) => Number(b.lemma === here) - Number(a.lemma === here) || b.count - a.count);
  });

  context.onRequest(QueueRequest, async ({ lemma: given }): Promise<Outcome> => {
    if (given === undefined) {
      use(undefined);
      return {};
    }
    const lemma = stemOfRoleset(given.trim()).toLowerCase();
    const trees = context.focus.current()?.sentence.pairing.trees;
    const project = trees ? library.placementOf(trees).project : await new Projects().inFolder(context.root ?? ".");
    const [model, frames] = [resources.sourceOf(project, "model"), resources.sourceOf(project, "frames")];
    const blind = context.settings["suggestions.blind"];
    const started = new LemmaQueue(context, { lemma, model, frames, blind });
    const outcome = await started.step(undefined, "unlabelled");
    if (started.progress().total === 0) return { message: `The workspace has no instance of ${quote(lemma)}.` };
    use(started);
    return outcome.cursor ? outcome : started.step(undefined, "next");
  });
}

/** The open files are looked at again at each step, and the others whenever nothing seems to be left. */
class LemmaQueue implements WorkQueue {
  private finder: LemmaFinder | undefined;
  private files = new Map<string, readonly Instance[]>();
  /** Where the last step went. */
  private last: { readonly uri: string; readonly tree: number; readonly word: number } | undefined;
  private generation = 0;

  constructor(
    private readonly context: ServerContext,
    private readonly request: TaskRequest,
  ) {}

  progress(): Progress {
    const progress = { title: this.request.lemma, done: 0, total: 0, marked: 0 };
    for (const instances of this.files.values()) {
      for (const { isPending, isMarked } of instances) {
        progress.total++;
        if (!isPending) progress.done++;
        if (isMarked) progress.marked++;
      }
    }
    return progress;
  }

  /** Counts again once the user pauses, since an undo or a typed label changes the progress too. */
  async outdate(): Promise<void> {
    const { background, connection, resources } = this.context;
    const generation = ++this.generation;
    await Promise.all([background.quiet(), resources.loaded()]);
    const isCurrent = await background.run(this.reread(), () => generation !== this.generation);
    if (isCurrent) void connection.sendNotification(StateNotification);
  }

  async step(from: Focused | undefined, to: Step): Promise<Outcome> {
    await this.catchUp();
    const { done, total } = this.progress();
    // A file may have been closed without its labels, and others may have come.
    if (to === "unlabelled" && done === total) await this.load();
    const all = [...this.files].flatMap(([uri, instances]) => instances.map((instance) => ({ ...instance, uri })));
    const order = new Map([...this.files.keys()].map((uri, at) => [uri, at]));
    const uri = from?.sentence.pairing.trees.uri ?? "";
    const here = from && order.has(uri) ? { uri, tree: from.sentence.segment.number, word: from.word } : this.last;
    const direction = to === "previous" ? -1 : 1;
    const isPast = (other: (typeof all)[number]): boolean =>
      here !== undefined &&
      direction *
        ((order.get(other.uri) ?? 0) - (order.get(here.uri) ?? 0) || other.tree - here.tree || other.word - here.word) >
        0;
    const stops = to === "previous" ? all.toReversed() : all.filter(({ isPending }) => isPending || to === "next");
    const stop = stops.find(isPast) ?? stops.at(0);
    const name = quote(this.request.lemma);
    if (!stop) return { message: `Every instance of ${name} is done. End Work Queue goes back to the file's order.` };
    this.last = stop;
    const message = `${name}, ${all.indexOf(stop) + 1} of ${all.length}`;
    return { cursor: { uri: stop.uri, position: stop.position }, message };
  }

  private async load(): Promise<void> {
    const { forms, files, unread } = await indexOf(this.context).ask("task", this.request);
    if (unread > 0) this.context.tell(`The queue leaves out ${plural(unread, "file")} that cannot be read.`);
    this.finder = new LemmaFinder(this.request.lemma, forms);
    this.files = new Map(files);
    await this.catchUp();
  }

  private async catchUp(): Promise<void> {
    const { background, resources } = this.context;
    await resources.loaded();
    for (let isCurrent: boolean | undefined; !isCurrent; ) {
      const { generation } = this;
      isCurrent = await background.hurry(this.reread(), () => generation !== this.generation);
    }
  }

  private *reread(): Generator<void, true> {
    for (const pairing of this.context.library.allPairings()) {
      const { uri } = pairing.trees;
      if (this.finder && this.files.has(uri)) this.files.set(uri, yield* this.finder.instancesIn(pairing));
    }
    return true;
  }
}
