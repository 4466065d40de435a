// The page's line to the extension, and what it keeps while it is hidden or the window reloads.
import type { Memento, ToExtension } from "../src/panel/messages";

export interface Viewpoint {
  /** The `Folds.subject` that it is a view of. */
  readonly subject: string;
  readonly x: number;
  readonly y: number;
  readonly scale: number;
  /** Whether the user chose the scale, which then stays from one sentence to the next. */
  readonly isZoomed: boolean;
}

interface State {
  readonly memento?: Memento;
  readonly viewpoint?: Viewpoint;
}

declare function acquireVsCodeApi(): {
  postMessage(message: ToExtension): void;
  getState(): State | undefined;
  setState(state: State): void;
};

const api = acquireVsCodeApi();

export function send(message: ToExtension): void {
  api.postMessage(message);
}

export function remembered(): State {
  return api.getState() ?? {};
}

export function remember(part: State): void {
  api.setState({ ...remembered(), ...part });
}
