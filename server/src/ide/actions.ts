// What each of the annotator's actions does to a sentence. Nothing is changed here: the result is a plan.
import type { PropositionChange } from "../propbank/edit";
import { type Proposition, parseTarget, targetOf, UNREVIEWED } from "../propbank/proposition";
import { longRole } from "../propbank/roles";
import { asSaved } from "../propbank/scheme";
import { toPointers } from "../propbank/to-pointers";
import type { Action, Mark } from "../protocol/workbench";
import { InputError } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import { isDamaged, isEmpty, wordOf } from "../treebank/tree";
import { isUndecided } from "./blind";
import { clearRole, joinPiece, linkNode, setRole, toggleParticle } from "./corrections";
import { describeDifference } from "./difference";
import { describeMark } from "./marks";
import type { Position } from "./position";
import { type Draft, extendDraft, openDraft, redecode, statusOf } from "./review";
import type { Sentence } from "./sentence";

/** The actions that change a sentence's annotation or marks. */
export type Edit = Exclude<Action, { kind: "go" | "move" | "select" | "focus" | "labelFile" }>;

export interface Plan {
  readonly message: string;
  /** Each with the draft that it leaves. A proposition without one is reviewed. */
  readonly changes?: readonly (PropositionChange & { readonly draft?: Draft })[];
  /** Edits of the marks file. */
  readonly marks?: readonly TextEdit[];
  /** The predicate is dealt with, and the next unlabelled one is due. */
  readonly advances?: boolean;
  /** The word that is to be the focus. */
  readonly focus?: number;
}

const ROLE = /^(?:[RC]-)?ARG(?:[\dA]|M)(?:-[A-Za-z]+)?$/;
const ROLESET = /^[^\s()*]+\.\w+$/;

/** Throws an InputError that says why the action cannot be done here. */
export function planEdit(position: Position, action: Edit, annotator: string): Plan {
  const { sentence, node } = position;
  const { tree } = sentence;
  switch (action.kind) {
    case "accept":
      return accept(position, annotator);
    case "setRole": {
      const role = roleIn(sentence, action.role);
      return correct(position, annotator, (shown) => setRole(tree, shown, node, role));
    }
    case "clearRole":
      return correct(position, annotator, (shown) => clearRole(tree, shown, node));
    case "join":
    case "link": {
      const role = action.role && roleIn(sentence, action.role);
      const attach = action.kind === "join" ? joinPiece : linkNode;
      return correct(position, annotator, (shown) => attach(tree, shown, node, role));
    }
    case "particle":
      return correct(position, annotator, (shown) => toggleParticle(tree, shown, node));
    case "setRoleset":
      return setRoleset(position, action.roleset, annotator);
    case "addPredicate":
      return addPredicate(position, annotator);
    case "removeProposition":
      return removeProposition(position);
    case "mark":
      return mark(position, { kind: action.mark, note: action.note ?? "" });
    case "unmark":
      return unmark(position);
    case "labelSentence": {
      refuseIfBlind(sentence);
      const changes = unreviewedSuggestions(sentence).map((change) => ({ ...change, draft: { decided: [] } }));
      return { changes, message: describeFilling(changes.length) };
    }
  }
}

export function refuseIfBlind({ resources }: Pick<Sentence, "resources">): void {
  if (resources.blind) throw new InputError("Blind mode is on, so the model labels nothing.");
}

/** The suggestions for what has neither saved roles nor a mark. They hold no nodes, so a file's worth is small. */
export function unreviewedSuggestions(sentence: Sentence): PropositionChange[] {
  if (isDamaged(sentence.tree)) return [];
  return sentence
    .predicates()
    .filter(({ saved, proposition }) => !saved && !sentence.markAt(proposition.word))
    .map(({ proposition }) => {
      const args = proposition.args.map(({ role, spans, pointer, preposition }) => ({
        role,
        spans,
        pointer,
        preposition,
      }));
      return changeTo(sentence, { ...proposition, args }, UNREVIEWED);
    });
}

export function describeFilling(count: number): string {
  return count === 0
    ? "Nothing is unlabelled."
    : `Labelled ${count} predicate${count === 1 ? "" : "s"}, to be reviewed.`;
}

export function changeTo(
  { segment, resources: { scheme } }: Sentence,
  proposition: Proposition,
  annotator: string,
): PropositionChange & { readonly proposition: Proposition } {
  const signed = { ...proposition, annotator };
  return { tree: segment.number, word: proposition.word, proposition: scheme ? asSaved(signed, scheme) : signed };
}

function roleIn(sentence: Sentence, label: string): string {
  const role = longRole(label);
  if (!ROLE.test(role)) throw new InputError(`“${label}” is not a role.`);
  return sentence.adapted({ role, spans: [] }).role;
}

function shownAt({ sentence, word }: Position): Proposition {
  const shown = word === undefined ? undefined : sentence.predicateAt(word)?.proposition;
  if (!shown) throw new InputError("Put the cursor on a predicate first.");
  return shown;
}

/** A proposition that is in the companion keeps its roleset, whatever the habits of the corpus. */
function revised(sentence: Sentence, proposition: Proposition, annotator: string): ReturnType<typeof changeTo> {
  const change = changeTo(sentence, proposition, annotator);
  const hasRoleset = sentence.savedAt(proposition.word)?.proposition.roleset !== undefined;
  return hasRoleset ? { ...change, proposition: { ...proposition, annotator } } : change;
}

function accept(position: Position, annotator: string): Plan {
  const { sentence, word } = position;
  if (word === undefined) return { message: "", advances: true };
  const marks = markEdits(sentence, word, undefined);
  if (statusOf(sentence, word) === "reviewed") return { marks, message: "", advances: true };
  const change = revised(sentence, shownAt(position), annotator);
  if (sentence.resources.blind && isUndecided(change.proposition)) throw new InputError("Choose a roleset first.");
  return { changes: [change], marks, message: `Accepted ${targetOf(change.proposition)}.`, advances: true };
}

/** Reviewed roles change only as they are told to. Suggested ones are decoded again, and stay unreviewed. */
function correct(position: Position, annotator: string, edit: (shown: Proposition) => Proposition): Plan {
  const { sentence, node } = position;
  const shown = shownAt(position);
  const raw = edit(shown);
  const args = raw.args.map((own) => (shown.args.includes(own) ? own : sentence.adapted(own)));
  const edited = raw === shown ? shown : { ...raw, args };
  const open = openDraft(sentence, shown);
  const draft = open && extendDraft(sentence.tree, open, shown, edited, node);
  return revision(sentence, shown, draft ? redecode(sentence, edited, draft) : edited, draft, annotator);
}

function revision(
  sentence: Sentence,
  shown: Proposition,
  next: Proposition,
  draft: Draft | undefined,
  by: string,
): Plan {
  const { tree } = sentence;
  // Only propositions with pointers are compared in their null elements.
  const pointed = (own: Proposition): Proposition => ({ ...own, relPointer: toPointers(tree, own).rel });
  if (next === shown) return { message: "That is so already." };
  const change = { ...revised(sentence, next, draft ? UNREVIEWED : by), draft };
  return { changes: [change], message: describeDifference(tree, pointed(shown), pointed(next)).join("  ") || "Done." };
}

function setRoleset(position: Position, roleset: string, annotator: string): Plan {
  if (!ROLESET.test(roleset)) throw new InputError(`“${roleset}” is not a roleset, such as buy.01.`);
  const { sentence } = position;
  const shown = shownAt(position);
  const renamed = shown.roleset === roleset ? shown : { ...shown, ...parseTarget(roleset), frameFile: undefined };
  const open = openDraft(sentence, shown);
  const draft = open && { ...open, roleset };
  return revision(sentence, shown, draft ? redecode(sentence, renamed, draft, true) : renamed, draft, annotator);
}

/** The word of the selected node, if it has only one. */
function selectedWord({ node }: Position): number | undefined {
  return !isEmpty(node) && node.endWord === node.firstWord + 1 ? node.firstWord : undefined;
}

function addPredicate(position: Position, annotator: string): Plan {
  const { sentence } = position;
  const word = selectedWord(position);
  if (word === undefined) throw new InputError("Select the predicate's word first.");
  if (sentence.isPredicate(word)) return { focus: word, message: "" };
  const lemma = wordOf(sentence.tree.words[word]).toLowerCase();
  const suggestion = sentence.suggestFor(word);
  const proposition = suggestion ?? { word, lemma, rel: [{ start: word, end: word + 1 }], args: [] };
  const draft = suggestion && !sentence.resources.blind ? { decided: [] } : undefined;
  return {
    changes: [{ ...changeTo(sentence, proposition, draft ? UNREVIEWED : annotator), draft }],
    marks: markEdits(sentence, word, undefined),
    focus: word,
    message: `Added ${targetOf(proposition)}.`,
  };
}

function removal({ saved, segment }: Sentence, word: number): PropositionChange[] {
  const isWritten = saved.some(({ proposition }) => proposition.word === word);
  return isWritten ? [{ tree: segment.number, word, proposition: undefined }] : [];
}

function removeProposition(position: Position): Plan {
  const shown = shownAt(position);
  const changes = removal(position.sentence, shown.word);
  if (changes.length === 0)
    throw new InputError("This is only a suggestion. Mark it as not a predicate to be rid of it.");
  return { changes, message: `Removed ${targetOf(shown)}.` };
}

function markEdits(sentence: Sentence, word: number, mark: Omit<Mark, "word"> | undefined): TextEdit[] {
  const { marks, trees } = sentence.pairing;
  if (!marks && mark) throw new InputError("Save these trees as a file first: their marks go into a file beside it.");
  return marks?.edits(trees.counted, sentence.segment, word, mark) ?? [];
}

function mark(position: Position, wanted: Omit<Mark, "word">): Plan {
  const { sentence } = position;
  const { word } = shownAt(position);
  return {
    changes: wanted.kind === "not-a-predicate" ? removal(sentence, word) : [],
    marks: markEdits(sentence, word, wanted),
    message: `Marked “${wordOf(sentence.tree.words[word])}” as ${describeMark(wanted)}.`,
    advances: true,
  };
}

function unmark(position: Position): Plan {
  const { sentence } = position;
  const word = [selectedWord(position), position.word].find((own) => own !== undefined && sentence.markAt(own));
  if (word === undefined) throw new InputError("There is no mark here.");
  return { marks: markEdits(sentence, word, undefined), message: "Removed the mark." };
}
