// Tells the client the state at the cursor, and counts a file's progress while the user pauses.
import { MarksDocument } from "../ide/marks";
import type { Pairing } from "../ide/pairing";
import { countProgress } from "../ide/walk";
import { roleChoices, rolesetChoices, sentenceState } from "../ide/workbench-state";
import { ChoicesRequest, type Progress, StateNotification, StateRequest } from "../protocol/workbench";
import type { ServerContext } from "./context";
import { nameOf } from "./documents";
import { positionAt } from "./workbench";

export function registerWorkbenchState(context: ServerContext): void {
  const { background, connection, documents, events, library } = context;
  const counts = new WeakMap<Pairing, { generation: number; progress?: Progress }>();
  let generation = 0;
  const outdate = (): void => void generation++;
  const notify = (): void => {
    if (context.isExtended) void connection.sendNotification(StateNotification);
  };
  library.onChange(outdate);
  documents.onChange(({ document }) => (document instanceof MarksDocument ? library.changed() : outdate()));
  events.review.event(outdate);
  context.savedAlong.push((trees) => [library.pairingOf(trees, undefined)?.marks?.uri ?? []].flat());

  /** The last count. If that is out of date, the client hears when there is a new one. */
  function progressOf(pairing: Pairing): Progress | undefined {
    const count = counts.get(pairing) ?? { generation: -1 };
    counts.set(pairing, count);
    if (count.generation === generation || context.resources.modelOf(pairing.trees).pending) return count.progress;
    count.generation = generation;
    const started = generation;
    void background
      .run(countProgress(pairing, nameOf(pairing.trees)), () => started !== generation)
      .then((progress) => {
        if (progress && JSON.stringify(progress) === JSON.stringify(count.progress)) return;
        count.progress = progress ?? count.progress;
        notify();
      });
    return count.progress;
  }

  context.onRequest(StateRequest, async (cursor) => {
    const position = await positionAt(context, cursor, false);
    const document = documents.served(cursor.uri);
    const pairing = position?.sentence.pairing ?? (document && library.pairingsOf(document).at(0));
    if (!pairing) return undefined;
    const files = [...pairing.companions.map((companion) => companion.document), pairing.marks ?? []].flat();
    return {
      trees: pairing.trees.uri,
      files: files.map(({ uri }) => uri),
      blind: context.settings["suggestions.blind"],
      progress: context.queue?.progress() ?? progressOf(pairing),
      sentence: position && sentenceState(position),
    };
  });

  context.onRequest(ChoicesRequest, async (cursor) => {
    const position = await positionAt(context, cursor);
    return position && { roles: roleChoices(position), rolesets: rolesetChoices(position) };
  });
}
