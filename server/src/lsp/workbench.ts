// Runs the annotator's actions: moves the selection, or saves a plan through the one path of labelling.
import { type CancellationToken, MessageType } from "vscode-languageserver";
import { describeFilling, type Edit, type Plan, planEdit, refuseIfBlind, unreviewedSuggestions } from "../ide/actions";
import { holds } from "../ide/corrections";
import type { Pairing } from "../ide/pairing";
import { moved, type Position, sceneOf, selectedAt } from "../ide/position";
import { rememberDraft } from "../ide/review";
import { percent } from "../ide/roles";
import { sentenceOf } from "../ide/sentence";
import { findStop, rankByConfidence, type Stop } from "../ide/walk";
import { textOfNode } from "../ide/workbench-state";
import type { PropositionChange } from "../propbank/edit";
import { targetOf } from "../propbank/proposition";
import type { Cursor } from "../protocol";
import { type Action, ActionRequest, type Destination, FillingNotification, type Outcome } from "../protocol/workbench";
import { InputError } from "../treebank/problem";
import { type TreeNode, wordOf } from "../treebank/tree";
import type { ServerContext } from "./context";
import { nameOf } from "./documents";
import { destinationsOf, savePropositions } from "./saving";

const NOTHING_THERE: Readonly<Record<Destination, string>> = {
  next: "This file has no predicate.",
  previous: "This file has no predicate.",
  unlabelled: "Every predicate in this file is done.",
  leastConfident: "Every predicate in this file is done.",
  marked: "No predicate in this file is marked.",
};

/** The predicate that the last jump to the least confident went to. The next jump from there goes on down the list. */
const lastDoubts = new WeakMap<Pairing, Stop>();

export function registerWorkbench(context: ServerContext): void {
  context.onRequest(ActionRequest, ({ cursor, action }, token) =>
    context.inTurn(async (): Promise<Outcome> => {
      try {
        return await act(context, cursor, action, token);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        context.tell(error.message, MessageType.Warning);
        return { refused: true, message: error.message };
      }
    }),
  );
}

/** Moves the focus as the cursor demands. Undefined outside any sentence. */
export async function positionAt(context: ServerContext, cursor: Cursor, waits = true): Promise<Position | undefined> {
  const spot = await context.spotAt(cursor, waits);
  const focused = context.focus.moveTo(spot);
  const node = spot && selectedAt(spot, focused);
  return spot?.sentence && node && { sentence: spot.sentence, node, word: focused?.word };
}

async function act(context: ServerContext, cursor: Cursor, action: Action, token: CancellationToken): Promise<Outcome> {
  const position = await positionAt(context, cursor);
  if (!position) throw new InputError("Put the cursor in a tree first.");
  const { sentence } = position;
  switch (action.kind) {
    case "go":
      return go(context, position, action.to);
    case "move":
      return select(context, position, moved(sceneOf(position), position.node, action.to));
    case "select":
      return select(context, position, sentence.tree.nodes[action.node]);
    case "focus":
      if (!sentence.isPredicate(action.word)) throw new InputError("That word is not a predicate.");
      return arrive(context, sentence.pairing, { segment: sentence.segment, word: action.word });
    case "labelFile":
      return labelFile(context, sentence.pairing, token);
    default:
      return edit(context, position, action);
  }
}

function cursorAt({ trees }: Pairing, offset: number): Cursor {
  return { uri: trees.uri, position: trees.positionAt(offset) };
}

function select(context: ServerContext, { sentence, word }: Position, node: TreeNode | undefined): Outcome {
  if (!node) return { message: "There is no node that way." };
  const { tree, segment, pairing } = sentence;
  context.focus.holdAt(segment.offset + node.start);
  const args = word === undefined ? [] : (sentence.predicateAt(word)?.proposition.args ?? []);
  const role = args.find((argument) => holds(tree, argument, node))?.role;
  const message = `${node.label.text} “${textOfNode(tree, node)}”${role ? `, ${role}` : ""}`.trim();
  return { cursor: cursorAt(pairing, segment.offset + node.start), message };
}

function arrive(context: ServerContext, pairing: Pairing, { segment, word }: Stop): Outcome {
  const sentence = sentenceOf(pairing, segment);
  const terminal = sentence.tree.words[word];
  context.focus.set({ sentence, word });
  const shown = sentence.predicateAt(word)?.proposition;
  const message = `“${wordOf(terminal)}”${shown ? `, ${targetOf(shown)}` : ""}`;
  return { cursor: cursorAt(pairing, segment.offset + terminal.start), message };
}

async function go(context: ServerContext, { sentence, node, word }: Position, to: Destination): Promise<Outcome> {
  const { pairing, segment } = sentence;
  const { version } = pairing.trees;
  const run = async <Result>(job: Iterator<void, Result>): Promise<Result | undefined> => {
    const result = await context.background.hurry(job, () => pairing.trees.version !== version);
    if (pairing.trees.version !== version) throw new InputError("The trees have been edited in the meantime.");
    return result;
  };
  if (to === "leastConfident") {
    refuseIfBlind(sentence);
    const ranked = (await run(rankByConfidence(pairing, segment))) ?? [];
    const isHere = (stop: Stop | undefined): boolean => stop?.segment === segment && stop.word === word;
    const stop = ranked.at(isHere(lastDoubts.get(pairing)) ? (ranked.findIndex(isHere) + 1) % ranked.length : 0);
    if (!stop) return { message: NOTHING_THERE[to] };
    lastDoubts.set(pairing, stop);
    const outcome = arrive(context, pairing, stop);
    return { ...outcome, message: `${outcome.message}, ${percent(stop.confidence)}` };
  }
  const queued = to !== "marked" && (await context.queue?.step(word === undefined ? word : { sentence, word }, to));
  if (queued) return queued;
  // With no focus, the cursor is just before the selected node.
  const stop = await run(findStop(pairing, { segment, word: word ?? node.firstWord - 0.5 }, to));
  return stop ? arrive(context, pairing, stop) : { message: NOTHING_THERE[to] };
}

async function edit(context: ServerContext, position: Position, action: Edit): Promise<Outcome> {
  const { pairing, segment } = position.sentence;
  const now = (): Position => {
    if (!pairing.trees.has(segment)) throw new InputError("The tree has changed in the meantime.");
    const sentence = sentenceOf(pairing, segment);
    return { ...position, sentence, node: sentence.tree.nodes[position.node.id] };
  };
  const planNow = (): Plan => planEdit(now(), action, context.settings["annotator.name"]);
  // Accepting what is reviewed only moves on, and that must work even while nothing can be written.
  const mayOnlyMove = action.kind === "accept";
  let plan: Plan = mayOnlyMove ? planNow() : { message: "" };
  const writes = (): boolean => (plan.changes?.length ?? 0) + (plan.marks?.length ?? 0) > 0;
  if (!mayOnlyMove || writes()) {
    const decide = (): readonly PropositionChange[] => {
      plan = planNow();
      return plan.changes ?? [];
    };
    const isSaved = await savePropositions(context, pairing, "Labelling", decide, () => plan.marks ?? []);
    if (writes() && !isSaved) return { message: "Cancelled." };
    for (const { proposition, draft } of plan.changes ?? [])
      if (proposition) rememberDraft(segment, proposition, draft);
    // In columns, a proposition can be accepted without any change of text.
    context.events.review.fire();
  }
  if (plan.focus !== undefined) return after(plan, arrive(context, pairing, { segment, word: plan.focus }));
  return after(plan, plan.advances ? await go(context, now(), "unlabelled") : {});
}

function after({ message }: Plan, outcome: Outcome): Outcome {
  return { ...outcome, message: [message, outcome.message].filter(Boolean).join(" ") };
}

/** One edit at the end, so that it is one undo step and cancelling leaves nothing behind. */
async function labelFile(context: ServerContext, pairing: Pairing, token: CancellationToken): Promise<Outcome> {
  refuseIfBlind(pairing);
  const { trees } = pairing;
  let changes: PropositionChange[] | undefined;
  function* fill(): Generator<void, PropositionChange[]> {
    const found: PropositionChange[] = [];
    let reported = -1;
    for (const segment of trees.counted) {
      const percentage = Math.floor((100 * segment.number) / trees.counted.length);
      if (percentage > reported) void context.connection.sendNotification(FillingNotification, { percentage });
      reported = percentage;
      found.push(...unreviewedSuggestions(sentenceOf(pairing, segment)));
      yield;
    }
    return found;
  }
  const isSaved = await savePropositions(context, pairing, "Label File", async () => {
    const columns = (await destinationsOf(context, pairing)).find(({ document }) => document.format !== "prop");
    const question = columns && {
      message: `Put the model's roles for all that is unlabelled into ${nameOf(columns.document)}?`,
      detail: "Columns cannot say who labelled a predicate, so these will look like roles that were reviewed.",
      choices: ["Label File"],
    };
    if (question && !(await context.ask(question))) return [];
    changes = await context.background.hurry(fill(), () => token.isCancellationRequested);
    return changes ?? [];
  });
  return { message: changes && (isSaved || changes.length === 0) ? describeFilling(changes.length) : "Cancelled." };
}
