// Label Predicate: saves the suggested roles of the predicate in focus.
import { CodeActionKind } from "vscode-languageserver";
import { changeTo, refuseIfBlind } from "../ide/actions";
import { describeDifference, keepingDetails } from "../ide/difference";
import { type Focused, predicateWordAt } from "../ide/focus";
import { sentenceOf } from "../ide/sentence";
import { type Spot, wordAt } from "../ide/spot";
import type { PropositionChange } from "../propbank/edit";
import { targetOf, UNREVIEWED } from "../propbank/proposition";
import { type Cursor, ServerCommand } from "../protocol";
import { InputError } from "../treebank/problem";
import { wordOf } from "../treebank/tree";
import type { ServerContext } from "./context";
import { savePropositions } from "./saving";

const LABEL = "Label Predicate";
const REPLACE = "Replace";

export function registerLabelling(context: ServerContext): void {
  context.commands.set(ServerCommand.labelPredicate, async (cursor: Cursor) => {
    const spot = await context.spotAt(cursor);
    const target = context.focus.moveTo(spot) ?? (spot && overlookedAt(spot));
    if (!target) throw new InputError("Put the cursor on a predicate first.");
    const { pairing, segment } = target.sentence;
    return savePropositions(context, pairing, LABEL, () => {
      if (!pairing.trees.has(segment)) throw new InputError("The tree has changed in the meantime.");
      return acceptSuggestion(context, { sentence: sentenceOf(pairing, segment), word: target.word });
    });
  });

  context.codeActions.push(({ textDocument: { uri }, range }, spot) => {
    const word = spot && predicateWordAt(spot);
    const target = spot?.sentence && word !== undefined ? { sentence: spot.sentence, word } : undefined;
    if (!target?.sentence.labeller || target.sentence.resources.blind) return [];
    const { sentence } = target;
    const title = `${LABEL} “${wordOf(sentence.tree.words[target.word])}”${sentence.savedAt(target.word) ? " Again…" : ""}`;
    const command = { title, command: ServerCommand.labelPredicate, arguments: [{ uri, position: range.start }] };
    return [{ title, kind: CodeActionKind.RefactorRewrite, command }];
  });
}

/** A verb, noun or adjective that the model does not take for a predicate can still be labelled as one. */
function overlookedAt(spot: Spot): Focused | undefined {
  const word = wordAt(spot);
  const mayBe = /^[VNJ]/.test(spot.node?.label.text ?? "");
  return spot.sentence && word !== undefined && mayBe ? { sentence: spot.sentence, word } : undefined;
}

/** The change that saves the model's roles for a word, once the user has agreed to lose any saved ones. */
export async function acceptSuggestion(
  context: ServerContext,
  { sentence, word }: Focused,
): Promise<PropositionChange[]> {
  refuseIfBlind(sentence);
  const { tree, segment, pairing } = sentence;
  const suggestion = sentence.suggestFor(word);
  if (!suggestion) {
    const { fault } = context.resources.modelOf(pairing.trees);
    throw new InputError(fault ?? "The model cannot label this tree: it is in another language, or has no tags.");
  }
  const { proposition } = changeTo(sentence, suggestion, context.settings["annotator.name"]);
  const saved = sentence.savedAt(word)?.proposition;
  if (!saved) return [{ tree: segment.number, word, proposition }];
  const difference = describeDifference(tree, saved, proposition);
  if (difference.length === 0) {
    // Accepting a line that nobody had reviewed changes only its annotator.
    const reviewed = { ...saved, annotator: proposition.annotator };
    return saved.annotator === UNREVIEWED ? [{ tree: segment.number, word, proposition: reviewed }] : [];
  }
  const message = `Replace the saved roles of ${targetOf(saved)}?`;
  const answer = await context.ask({ message, detail: difference.join("\n"), choices: [REPLACE] });
  return answer ? [{ tree: segment.number, word, proposition: keepingDetails(saved, proposition) }] : [];
}
