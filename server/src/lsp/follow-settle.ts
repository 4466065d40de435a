// Reports annotation that is stale or set aside, and offers the ways to settle it.
import { type CodeAction, CodeActionKind } from "vscode-languageserver";
import type { SegmentedDocument } from "../ide/document";
import { areSame, type Track } from "../ide/follow-track";
import { openingOf } from "../ide/spot";
import { treeOf } from "../ide/trees";
import type { StaleCause } from "../lint/stale";
import { describeAside, targetOfEntry } from "../lint/stale-aside";
import type { SetAside } from "../propbank/follow/aside";
import { putBack } from "../propbank/follow/follow";
import { evictLines } from "../propbank/follow/pointers";
import { plural } from "../propbank/source";
import { type Cursor, FollowCommand } from "../protocol";
import { lineEnd } from "../treebank/characters";
import { InputError, type Problem, type TextRange } from "../treebank/problem";
import { applyEdits, type TextEdit } from "../treebank/text-edit";
import type { ServerContext } from "./context";
import { nameOf } from "./documents";
import { applyEdits as applyInEditor } from "./edits";
import type { Followed, Follower } from "./follower";

type Stale = Problem<"stale-annotation">;

/** What a command is about: the same set-aside annotation in each companion. */
interface Settling {
  readonly uri: string;
  readonly key: string;
}

const MAX_FLAGGED = 400;
const MAX_PREVIEWED = 6;

function keyOf(entry: SetAside): string {
  return `${entry.sentence} ${targetOfEntry(entry)} ${entry.reason} ${entry.tree || entry.annotation}`;
}

/** The opening of the tree that the companions' sentence is about, or of the one that now stands in its place. */
function rangeOfSentence(follower: Follower, sentence: number): TextRange {
  const { counted } = follower.pairing.trees;
  const segment = follower.treeOf(sentence) ?? counted[Math.min(sentence, counted.length - 1)];
  if (!segment) return { start: 0, end: 0 };
  const { root } = treeOf(segment);
  return { start: segment.offset + root.start, end: segment.offset + openingOf(root.children[0] ?? root).end };
}

/** What is aside from a .prop and from its .props is flagged once. */
function entriesOf(follower: Follower): SetAside[] {
  const seen = new Set<string>();
  return follower.followed.flatMap(({ track }) => {
    const own = track.aside.filter((entry) => !seen.has(keyOf(entry)));
    for (const entry of own) seen.add(keyOf(entry));
    return own;
  });
}

function causesOf(follower: Follower, document?: SegmentedDocument): StaleCause[] {
  const own = follower.followed.filter(({ track }) => !document || track.companion.document === document);
  return own.flatMap(({ staleness }) => (staleness.isCurrent ? staleness.causes : []));
}

/** The offsets of the stale pointer lines for which there is no repair. */
function hopelessLines({ track, staleness }: Followed): Set<number> {
  const causes = track.companion.document.format === "prop" ? staleness.current() : [];
  return new Set(
    causes.flatMap(({ repair, records }) => (repair.length > 0 ? [] : records.map(({ offset }) => offset))),
  );
}

/** Changes the companion and what is aside together. */
function settle(
  follower: Follower,
  track: Track,
  label: string,
  edits: readonly TextEdit[],
  aside: readonly SetAside[],
): Promise<void> {
  const now = track.state();
  track.remember(now);
  return follower.take(track, { edits, state: { ...now, text: applyEdits(now.text, edits), aside } }, label);
}

function problemsInTrees(follower: Follower): Stale[] {
  const at = (range: TextRange, message: string): Stale => ({ code: "stale-annotation", message, ...range });
  const problems = entriesOf(follower)
    .slice(0, MAX_FLAGGED)
    .map((entry) => at(rangeOfSentence(follower, entry.sentence), describeAside({ entry })));
  for (const { track, staleness } of follower.followed) {
    const name = nameOf(track.companion.document);
    const [cause] = staleness.causes.filter(({ records }) => records.length > 0);
    if (cause)
      problems.push(
        at(rangeOfSentence(follower, cause.records[0].tree ?? 0), `${name} is out of step. ${cause.message}`),
      );
    if (isBehind(follower, track)) {
      problems.push(
        at(
          rangeOfSentence(follower, 0),
          `${name} is about another version of these trees. Save them to bring it along.`,
        ),
      );
    }
  }
  return problems;
}

/** Whether the trees were changed on disk, or reverted, so that no save is to be expected. */
function isBehind({ files, pairing }: Follower, track: Track): boolean {
  return (
    track.basis !== files.saved && !areSame(track.basis, files.saved) && areSame(pairing.trees.counted, files.saved)
  );
}

/** The first few lines that the edits change, before and after. */
function previewOf(text: string, edits: readonly TextEdit[]): string[] {
  const lines = new Map<number, TextEdit[]>();
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const start = edit.start === 0 ? 0 : text.lastIndexOf("\n", edit.start - 1) + 1;
    if (!lines.has(start) && lines.size === MAX_PREVIEWED) break;
    lines.set(start, [...(lines.get(start) ?? []), { ...edit, start: edit.start - start, end: edit.end - start }]);
  }
  return [...lines].map(([start, own]) => {
    const line = text.slice(start, lineEnd(text, start));
    // The path is the same before and after.
    const shown = (written: string): string =>
      written
        .trim()
        .replace(/^\S+\s+/, "")
        .slice(0, 70);
    return `${shown(line)}\n→ ${shown(applyEdits(line, own))}`;
  });
}

export function registerSettling(
  context: ServerContext,
  followersOf: (document: SegmentedDocument) => Follower[],
): void {
  const followersAt = (uri: string): Follower[] => {
    const document = context.documents.get(uri);
    return document ? followersOf(document) : [];
  };

  context.problems.sources.push((document) =>
    followersOf(document).flatMap((follower) =>
      follower.pairing.trees === document ? problemsInTrees(follower) : causesOf(follower, document),
    ),
  );

  context.codeActions.push(({ textDocument: { uri }, range }) => {
    const document = context.documents.get(uri);
    if (!document) return [];
    const { start, end } = document.offsetsOf(range);
    const [first, last] = [document.segmentAt(start), document.segmentAt(end)];
    const isHere = (place: TextRange): boolean =>
      !first || !last || (first.offset <= place.start && place.start < last.offset + last.text.length);
    const fix = (title: string, command: string, key = ""): CodeAction => ({
      title,
      kind: CodeActionKind.QuickFix,
      command: { title, command, arguments: [{ uri, key }] },
    });
    return followersOf(document).flatMap((follower) => {
      const isTrees = follower.pairing.trees === document;
      const hasProblem = (isTrees ? problemsInTrees(follower) : causesOf(follower, document)).some(isHere);
      if (!hasProblem) return [];
      const actions: CodeAction[] = [];
      if (causesOf(follower).some(({ repair }) => repair.length > 0))
        actions.push(fix("Repair stale annotation…", FollowCommand.repair));
      if (follower.followed.some((own) => own.staleness.isCurrent && hopelessLines(own).size > 0)) {
        actions.push(fix("Set aside the lines that cannot be realigned", FollowCommand.setAside));
      }
      if (follower.followed.some(({ track }) => isBehind(follower, track))) {
        actions.push(fix("Bring the annotation along now", FollowCommand.bringAlong));
      }
      for (const entry of isTrees ? entriesOf(follower).slice(0, MAX_FLAGGED) : []) {
        if (!isHere(rangeOfSentence(follower, entry.sentence))) continue;
        const target = targetOfEntry(entry);
        if (entry.reason === "predicate-changed" || entry.reason === "tree-unfinished") {
          actions.push(fix(`Put ${target} back on this tree`, FollowCommand.putBack, keyOf(entry)));
        }
        actions.push(fix(`Discard what is set aside of ${target}…`, FollowCommand.discard, keyOf(entry)));
      }
      return actions;
    });
  });

  context.commands.set(FollowCommand.bringAlong, async ({ uri }: Settling) => {
    for (const follower of followersAt(uri)) await follower.followDisk(true);
  });

  context.commands.set(FollowCommand.repair, async ({ uri }: Pick<Cursor, "uri">) => {
    const followed = followersAt(uri).flatMap((follower) => follower.followed);
    const revisions = (): string => followed.map(({ track }) => track.revision).join();
    const before = revisions();
    const causes = followed.map(({ staleness }) => staleness.current());
    const [certain, rest] = [true, false].map((isCertain) =>
      causes.flat().filter(({ repair }) => repair.length > 0 === isCertain),
    );
    if (certain.length === 0) {
      context.tell(
        rest.length === 0 ? "No annotation is stale." : `Nothing can be repaired with certainty. ${rest[0].message}`,
      );
      return;
    }
    const edits = new Map<SegmentedDocument, TextEdit[]>();
    for (const [at, { track }] of followed.entries()) {
      const { document } = track.companion;
      edits.set(document, [...(edits.get(document) ?? []), ...causes[at].flatMap(({ repair }) => repair)]);
    }
    const pointers = followed.find(({ track }) => track.companion.document.format === "prop")?.track.companion.document;
    const listed = (own: readonly StaleCause[]): string[] => [
      ...own.slice(0, MAX_PREVIEWED).map(({ message }) => message),
      ...(own.length > MAX_PREVIEWED ? [`And ${own.length - MAX_PREVIEWED} more.`] : []),
    ];
    const detail = [
      ...listed(certain),
      ...(pointers ? previewOf(pointers.getText(), edits.get(pointers) ?? []) : []),
      ...(rest.length > 0 ? ["These stay as they are:", ...listed(rest)] : []),
    ].join("\n\n");
    const message = `Repair ${plural(certain.length, "cause")} of stale annotation?`;
    if (!(await context.ask({ message, detail, choices: ["Repair"] }))) return;
    if (revisions() !== before) throw new InputError("The annotation changed in the meantime, and was not repaired.");
    await applyInEditor(context, "Repair Stale Annotation", edits);
  });

  context.commands.set(FollowCommand.setAside, async ({ uri }: Settling) => {
    for (const follower of followersAt(uri)) {
      await follower.run(async () => {
        for (const own of follower.followed) {
          const { edits, aside } = evictLines(own.track.file(), hopelessLines(own));
          if (edits.length > 0) await settle(follower, own.track, "Set Aside", edits, [...own.track.aside, ...aside]);
        }
      });
    }
  });

  context.commands.set(FollowCommand.putBack, async ({ uri, key }: Settling) => {
    for (const follower of followersAt(uri)) {
      await follower.run(async () => {
        for (const { track } of follower.followed) {
          for (const entry of track.aside.filter((own) => keyOf(own) === key)) {
            const { edits, aside } = putBack(track.basis, track.file(), entry);
            if (edits.length === 0 && aside.length > 0) {
              throw new InputError(
                `${targetOfEntry(entry)} cannot be put back: its predicate is gone, or has other roles now.`,
              );
            }
            await settle(follower, track, "Put Back", edits, [
              ...track.aside.filter((other) => other !== entry),
              ...aside,
            ]);
          }
        }
      });
    }
  });

  context.commands.set(FollowCommand.discard, async ({ uri, key }: Settling) => {
    for (const follower of followersAt(uri)) {
      const entries = entriesOf(follower).filter((entry) => keyOf(entry) === key);
      if (entries.length === 0) continue;
      const detail = [
        entries[0].words || entries[0].annotation,
        ...entries.flatMap(({ roles }) => roles),
        "This cannot be undone.",
      ].join("\n");
      const message = `Discard what is set aside of ${targetOfEntry(entries[0])}?`;
      if (!(await context.ask({ message, detail, choices: ["Discard"] }))) return;
      await follower.run(() => {
        const without = (aside: readonly SetAside[]): SetAside[] => aside.filter((entry) => keyOf(entry) !== key);
        for (const { track } of follower.followed) {
          track.saved = { ...track.saved, aside: without(track.saved.aside) };
          track.remember({ ...track.state(), aside: without(track.aside) });
        }
      });
    }
  });
}
