// Runs long work in short slices, and only while the user is not waiting for something else.
import { setImmediate, setTimeout } from "node:timers/promises";

const SLICE_MS = 3;
/** Keystrokes and cursor moves come in bursts. */
const QUIET_MS = 120;

export class Background {
  private lastActivity = Number.NEGATIVE_INFINITY;
  private urgent: Promise<unknown> = Promise.resolve();

  /**
   * Pauses until a job is done that takes many turns of the event loop, each of which a slice would delay.
   * The job must not itself wait for `quiet`.
   */
  giveWayTo(job: Promise<void>): void {
    this.urgent = Promise.allSettled([this.urgent, job]).then(() => {});
  }

  /** Says that the user has just done something. */
  interrupt(): void {
    this.lastActivity = performance.now();
  }

  async quiet(): Promise<void> {
    // A timer rather than an immediate: a message needs several turns of the event loop to reach its handler.
    do {
      await this.urgent;
      await setTimeout(Math.max(1, this.lastActivity + QUIET_MS - performance.now()));
      // Node runs due timers without looking for input, so several jobs' timers could take turns for ever.
      await setImmediate();
    } while (performance.now() - this.lastActivity < QUIET_MS);
  }

  /** Runs a job that the user is waiting for, and pauses only to let messages in. */
  hurry<Result>(job: Iterator<void, Result>, isStale: () => boolean): Promise<Result | undefined> {
    return this.run(job, isStale, () => setImmediate());
  }

  /** Runs a job, which yields wherever it can pause. The first slice runs at once. Gives undefined if it went stale. */
  async run<Result>(
    job: Iterator<void, Result>,
    isStale: () => boolean,
    pause = (): Promise<void> => this.quiet(),
  ): Promise<Result | undefined> {
    for (; !isStale(); await pause()) {
      for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
        const step = job.next();
        if (step.done) return step.value;
      }
    }
    return undefined;
  }
}
