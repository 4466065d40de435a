// Shows a run of tasks: a progress bar for each on a terminal, and a line for each elsewhere.
import { printMessage } from "./output";
import { NO_PROGRESS, startProgress } from "./progress";

export class TaskDisplay {
  private task = "";
  private share = 0;
  private bar = Promise.resolve(NO_PROGRESS);

  /** `share` runs from 0 to 1. */
  report(task: string, share: number): void {
    if (task !== this.task) {
      if (!process.stderr.isTTY) printMessage(task);
      this.bar = this.stop().then(() => startProgress(task, 1));
      this.task = task;
      this.share = 0;
    }
    const step = share - this.share;
    this.share = share;
    void this.bar.then((bar) => bar.advance(step));
  }

  async stop(): Promise<void> {
    (await this.bar).stop();
  }
}
