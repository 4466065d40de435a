// One tree file's alignment with its companions: what features see while the trees are edited, and when it is written.
import type { Companion, Saved } from "../ide/companion";
import type { Segment } from "../ide/document";
import { Staleness } from "../ide/follow-stale";
import { areSame, type Step, Track, type Trees } from "../ide/follow-track";
import { FollowedView } from "../ide/follow-view";
import type { Alignment, Pairing } from "../ide/pairing";
import { InputError } from "../treebank/problem";
import type { ServerContext } from "./context";
import { nameOf } from "./documents";
import { FollowedFiles } from "./follow-files";

export interface Followed {
  readonly track: Track;
  readonly staleness: Staleness;
}

/** One companion may serve several tree files, so all their jobs take turns. */
export type Queue = <Result>(job: () => Promise<Result>) => Promise<Result>;

const LABEL = "Follow the Trees";

export class Follower implements Alignment {
  /** In the order of the pairing's companions. */
  followed: readonly Followed[] = [];
  readonly files: FollowedFiles;
  private view: FollowedView | undefined;

  constructor(
    private readonly context: ServerContext,
    readonly pairing: Pairing,
    file: string,
    private readonly queue: Queue,
  ) {
    this.files = new FollowedFiles(context, pairing.trees, file);
  }

  basis(): readonly Segment[] {
    return this.followed[0]?.track.basis ?? this.pairing.trees.counted;
  }

  saved(tree: Segment): readonly Saved[] {
    return this.currentView()?.saved(tree) ?? [];
  }

  treeOf(number: number): Segment | undefined {
    const view = this.currentView();
    return view ? view.treeOf(number) : this.pairing.trees.counted[number];
  }

  isStale(companion: Companion, number: number): boolean {
    return this.followed.some(({ track, staleness }) => track.companion === companion && staleness.has(number));
  }

  async prepareToWrite(): Promise<void> {
    await this.run(() => this.bringAlong(this.snapshot(), true));
    for (const { track, staleness } of this.followed) {
      // Blocks that are only missing at the end are added by whatever writes.
      const cause = staleness.current().find(({ records }) => records.length > 0);
      if (!cause) continue;
      const name = nameOf(track.companion.document);
      throw new InputError(
        `${name} is out of step with its trees. ${cause.message} Run "Repair Stale Annotation" first.`,
      );
    }
  }

  /** Gives each of the pairing's companions a track. Returns the work of reading the new ones, if there are any. */
  update(opened?: Trees): Promise<void> | undefined {
    const added: Track[] = [];
    this.followed = this.pairing.companions.map((companion) => {
      const known = this.followed.find(({ track }) => track.companion.document === companion.document);
      if (known) {
        if (known.track.companion !== companion) known.track.revision++;
        known.track.companion = companion;
        return known;
      }
      const track = new Track(companion, opened ?? this.snapshot());
      added.push(track);
      return { track, staleness: new Staleness(track, () => this.refresh()) };
    });
    if (added.length === 0) return undefined;
    return this.queue(async () => {
      for (const track of added) await this.files.open(track, opened);
      await this.files.persist(this.tracks());
    }).finally(() => this.refresh());
  }

  treesChanged(): void {
    this.view = undefined;
  }

  treesSaved(): Promise<void> {
    const trees = this.snapshot();
    return this.run(
      () => this.bringAlong(trees, false),
      () => this.files.treesWereSaved(trees),
    );
  }

  /** Brings the companions to the trees on disk, as when a document is closed and its unsaved edits are gone. */
  followDisk(evenIfOpen: boolean): Promise<void> {
    return this.run(async () => {
      for (const track of this.tracks()) await this.files.reload(track);
      const isOpen = !evenIfOpen && this.pairing.trees.version !== null;
      for (const track of this.tracks()) {
        if (!isOpen || track.companion.document.version === null) await this.follow(track, this.files.saved, false);
      }
    });
  }

  /** Runs a job on files that are up to date, and then writes what must outlast the server. */
  run(job: () => Promise<void> | void, first?: () => void): Promise<void> {
    return this.queue(async () => {
      const revisions = (): string =>
        this.tracks()
          .map(({ revision }) => revision)
          .join();
      const before = revisions();
      first?.();
      if (this.followed.length === 0) return;
      await this.files.catchUp(this.tracks());
      try {
        await job();
      } finally {
        await this.files.persist(this.tracks());
        if (revisions() !== before) this.refresh();
        this.context.problems.publish(this.pairing.trees);
      }
    });
  }

  take(track: Track, step: Step, label: string): Promise<void> {
    return this.files.take(track, step, label, true);
  }

  /** Brings the stale annotation that is reported up to date, when the user pauses. */
  async check(): Promise<void> {
    const { background, problems } = this.context;
    for (const { track, staleness } of this.followed) {
      if (staleness.isCurrent) continue;
      const { revision } = track;
      await background.run(staleness.check(), () => track.revision !== revision || staleness.isCurrent);
      problems.publish(track.companion.document);
      problems.publish(this.pairing.trees);
    }
  }

  private refresh(): void {
    this.view = undefined;
    this.context.library.changed();
  }

  private tracks(): Track[] {
    return this.followed.map(({ track }) => track);
  }

  private snapshot(): Trees {
    return this.pairing.trees.counted.slice();
  }

  private async bringAlong(trees: Trees, inEditor: boolean): Promise<void> {
    for (const track of this.tracks()) await this.follow(track, trees, inEditor);
  }

  private async follow(track: Track, trees: Trees, inEditor: boolean): Promise<void> {
    if (areSame(track.basis, trees)) return;
    // A CoNLL file has words and trees of its own, which are not ours to rewrite. It is reported if it no longer fits.
    if (track.companion.document.format === "conll") track.remember({ ...track.state(), basis: trees });
    else await this.files.take(track, track.stepTo(trees), LABEL, inEditor);
  }

  private currentView(): FollowedView | undefined {
    const { companions } = this.pairing;
    // A new companion is shown from the moment it is made, before the library has linked it.
    if (companions[0] !== this.followed[0]?.track.companion) void this.context.guard(() => this.update());
    const [shown] = this.followed;
    if (!shown) return undefined;
    if (this.view?.revision !== shown.track.revision) {
      this.view = new FollowedView(shown.track, this.snapshot(), (sentence) => shown.staleness.has(sentence));
    }
    return this.view;
  }
}
