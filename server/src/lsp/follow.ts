// Makes annotation follow its trees: gives each pairing a follower, and tells it what happens to its documents.
import type { SegmentedDocument } from "../ide/document";
import type { Trees } from "../ide/follow-track";
import type { Pairing } from "../ide/pairing";
import type { ServerContext } from "./context";
import { fileOf } from "./documents";
import { registerSettling } from "./follow-settle";
import { Follower, type Queue } from "./follower";

export function registerFollowing(context: ServerContext): void {
  const { background, documents, events, library } = context;
  const followers = new WeakMap<Pairing, Follower>();
  const followersOf = (document: SegmentedDocument): Follower[] =>
    library.pairingsOf(document).flatMap((pairing) => followers.get(pairing) ?? []);
  const guard = async (job: () => Promise<unknown> | undefined): Promise<void> => void (await context.guard(job));

  let last: Promise<unknown> = Promise.resolve();
  const queue: Queue = (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };

  // The first edits, and even a save, can come before a document has been paired.
  const opened = new WeakMap<SegmentedDocument, Trees>();
  events.open.event((document) => opened.set(document, document.counted.slice()));

  library.onChange(() => {
    for (const pairing of library.allPairings()) {
      const file = fileOf(pairing.trees);
      if (!file) continue;
      const follower = followers.get(pairing) ?? new Follower(context, pairing, file, queue);
      followers.set(pairing, follower);
      pairing.alignment = follower;
      const opening = follower.update(opened.get(pairing.trees));
      opened.delete(pairing.trees);
      if (opening) {
        background.giveWayTo(opening);
        library.waitFor(guard(() => opening));
      } else void guard(() => follower.check());
    }
  });

  documents.onChange(({ document }) => {
    for (const follower of followersOf(document)) {
      if (follower.pairing.trees === document) follower.treesChanged();
      const track = follower.followed.find((own) => own.track.companion.document === document)?.track;
      if (!track) continue;
      const { basis, aside } = track;
      track.recognise();
      const { revision } = track;
      const isRecognised = track.basis !== basis || track.aside !== aside;
      void guard(async () => {
        // An undo or a revert of the companion takes it back to other trees.
        if (isRecognised) await follower.run(() => library.changed());
        await background.quiet();
        if (track.revision === revision) await follower.check();
      });
    }
  });

  context.saveListeners.push(async (document) => {
    for (const follower of followersOf(document)) {
      const track = follower.followed.find((own) => own.track.companion.document === document)?.track;
      if (track) await follower.run(nothing, () => follower.files.companionWasSaved(track));
      else await follower.treesSaved();
    }
  });
  // The library would let go of a closed document's pairing before its companions were in step.
  events.close.event((document) => {
    for (const follower of followersOf(document)) library.waitFor(guard(() => follower.followDisk(false)));
  });
  events.disk.event((document) => {
    for (const follower of followersOf(document)) void guard(() => follower.run(nothing));
  });

  registerSettling(context, followersOf);
}

function nothing(): void {}
