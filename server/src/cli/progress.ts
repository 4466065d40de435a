// A progress bar on standard error, drawn only on a terminal.

export interface Progress {
  advance(amount?: number): void;
  /** Removes the bar. Call it in a `finally`. */
  stop(): void;
}

export const NO_PROGRESS: Progress = { advance: () => {}, stop: () => {} };

/** Work that ends sooner than this shows no bar. */
const DELAY_MS = 300;

export async function startProgress(title: string, total: number): Promise<Progress> {
  if (!process.stderr.isTTY || total <= 0) return NO_PROGRESS;
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const format = `${title} {bar} {percentage}%  {eta_formatted} left`;
  // With `linewrap` the bar changes no terminal mode, so an interrupt leaves nothing to restore.
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true, etaBuffer: 50 }, Presets.shades_classic);
  const showAt = performance.now() + DELAY_MS;
  let done = 0;
  return {
    advance(amount = 1): void {
      done = Math.min(total, done + amount);
      if (bar.isActive) bar.update(done);
      else if (performance.now() > showAt) bar.start(total, done);
    },
    stop: () => bar.stop(),
  };
}
