// Waits for what an editor does in its own time.
import { setTimeout } from "node:timers/promises";

/** Repeats `attempt` until it no longer throws, and after `patience` milliseconds lets its error through. */
export async function eventually<T>(attempt: () => T | PromiseLike<T>, patience = 60_000): Promise<T> {
  for (const deadline = Date.now() + patience; ; await setTimeout(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
