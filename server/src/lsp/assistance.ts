// Registers what assists the annotator besides roles: navigation, completion, glosses, words and training.
import { glossAt } from "../ide/glosses";
import { registerCompletion } from "./completion";
import type { ServerContext } from "./context";
import { registerNavigation } from "./navigation";
import { registerTraining } from "./training";
import { registerWordHints } from "./word-hints";

export function registerAssistance(context: ServerContext): void {
  registerNavigation(context);
  registerCompletion(context);
  registerWordHints(context);
  registerTraining(context);
  context.hovers.push(glossAt);
}
