// Inline roles: the focus's as marks for the VS Code client, and any predicate's as inlay hints.
import { type InlayHint, InlayHintKind, type Range } from "vscode-languageserver";
import type { Roleset } from "../propbank/frames";
import { roleMeaning } from "../propbank/frames-meanings";
import { nodesOfPointer } from "../propbank/pointer";
import { type Argument, type Proposition, targetOf } from "../propbank/proposition";
import { isNumbered } from "../propbank/roles";
import type { MarkedDocument, RoleMark } from "../protocol";
import { PREDICATE_ROLE, roleKind } from "../render/palette";
import type { TextRange } from "../treebank/problem";
import { isEmpty, nodesOfSpan, type Span, type Tree, type TreeNode } from "../treebank/tree";
import type { Saved } from "./companion";
import type { Focused } from "./focus";
import { MARK_NAMES } from "./marks";
import type { Pairing, Resources } from "./pairing";
import { draftOf, settledArguments, statusOf } from "./review";
import { type Predicate, type Sentence, sentenceOf } from "./sentence";
import type { Settings } from "./settings";

const MAX_MEANING = 22;
/** A client may ask for the hints of a whole file at once. */
const MAX_HINTED_TREES = 300;

/** The frames' entry for a proposition. A bare lemma has one only if it has no other. */
export function rolesetOf({ frames }: Resources, { lemma, roleset }: Proposition): Roleset | undefined {
  if (roleset) return frames?.roleset(roleset);
  const candidates = frames?.rolesetsOf(lemma) ?? [];
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** The node at the start of each piece. An argument with no words has its null element. */
function leadingNodes(tree: Tree, { spans, pointer }: Argument): TreeNode[] {
  const named = (pointer && nodesOfPointer(tree, pointer)) ?? [];
  if (spans.length === 0) return named.slice(0, 1);
  return spans.flatMap(
    (span) => named.find((node) => !isEmpty(node) && node.firstWord === span.start) ?? nodesOfSpan(tree, span)[0] ?? [],
  );
}

function isUnsure({ confidence = 1 }: Argument, settings: Settings): boolean {
  return confidence < settings["roles.unsureBelow"];
}

/** Such as "ARG0 buyer", or for a suggestion that is unsure "ARG2 seller? 54%". */
function chipText(argument: Argument, roleset: Roleset | undefined, settings: Settings): string {
  const { role, confidence = 1 } = argument;
  const isDefined = settings["roles.meanings"] && isNumbered(role) && roleset?.roles.some((own) => own.role === role);
  // Frames go on to give alternatives and remarks, which the hover has room for.
  const meaning = (isDefined ? (roleMeaning(role, roleset) ?? "") : "").split(/[,;:(]/)[0].trim();
  const short = meaning.length > MAX_MEANING ? `${meaning.slice(0, MAX_MEANING - 1).trimEnd()}…` : meaning;
  return `${role} ${short}`.trim() + (isUnsure(argument, settings) ? `? ${percent(confidence)}` : "");
}

export function percent(probability: number): string {
  return `${Math.round(100 * probability)}%`;
}

export function markFocus({ sentence, word }: Focused, settings: Settings): MarkedDocument[] {
  const predicate = sentence.predicateAt(word);
  if (!predicate || settings["roles.show"] === "off") return [];
  const { uri, version } = sentence.pairing.trees;
  const inTrees = { uri, version, marks: treeMarks(sentence, predicate, settings) };
  const { saved } = predicate;
  return saved?.document.has(saved.record) ? [inTrees, annotationMarks(saved)] : [inTrees];
}

function treeMarks(sentence: Sentence, { proposition }: Predicate, settings: Settings): RoleMark[] {
  const { tree, segment, pairing } = sentence;
  const roleset = rolesetOf(sentence.resources, proposition);
  const wordRange = ({ wordStart: start, word = "" }: TreeNode): Range =>
    pairing.trees.rangeOf({ start, end: start + word.length }, segment);
  // Roles that nobody has reviewed look like the suggestions that they are, even in the companion.
  const isReviewed = statusOf(sentence, proposition.word) === "reviewed";
  const draft = draftOf(sentence, proposition) ?? { decided: [] };
  const firm =
    isReviewed || settings["suggestions.blind"] ? proposition.args : settledArguments(tree, proposition, draft);
  const mark = (role: string, label: string, node: TreeNode, spans: readonly Span[], saved: boolean): RoleMark => ({
    label,
    colour: roleKind(role),
    saved,
    chip: pairing.trees.positionAt(segment.offset + node.start),
    tints: spans.flatMap(({ start, end }) => tree.words.slice(start, end).map(wordRange)),
  });
  const marks = proposition.args.flatMap((argument) =>
    leadingNodes(tree, argument).map((node, piece) => {
      const label = piece === 0 ? chipText(argument, roleset, settings) : `C-${argument.role}`;
      return mark(argument.role, label, node, argument.spans.slice(piece, piece + 1), firm.includes(argument));
    }),
  );
  const marked = sentence.markAt(proposition.word);
  const name = targetOf(proposition) + (marked ? ` (${MARK_NAMES[marked.kind]})` : "");
  return [mark(PREDICATE_ROLE, name, tree.words[proposition.word], proposition.rel, isReviewed), ...marks];
}

/** Cells and pointers name their roles themselves, and chips would push the columns out of line. */
function annotationMarks({ proposition, document, record, source }: Saved): MarkedDocument {
  const mark = (role: string, ranges: readonly TextRange[]): RoleMark => {
    const tints = ranges.map((range) => document.rangeOf(range, record));
    return { label: "", colour: roleKind(role), saved: true, chip: document.positionAt(record.offset), tints };
  };
  const marks = source.args.flatMap((argument, at) => {
    const role = proposition.args.at(at)?.role;
    return role ? mark(role, document.format === "prop" ? [argument] : argument.pieces) : [];
  });
  marks.push(mark(PREDICATE_ROLE, source.rel ? [source.predicate, source.rel] : [source.predicate]));
  return { uri: document.uri, version: document.version, marks };
}

/** The hints of the predicates that `isShown` picks. It yields after each tree, so that it can be run in slices. */
export function* roleHints(
  pairing: Pairing,
  range: TextRange,
  settings: Settings,
  isShown: (predicate: Focused) => boolean,
): Generator<void, InlayHint[]> {
  const inRange = pairing.trees.segmentsIn(range).filter(({ counts }) => counts);
  const centre = inRange.findIndex(({ offset, text }) => offset + text.length > pairing.trees.attention);
  const first = Math.max(0, Math.min(centre - MAX_HINTED_TREES / 2, inRange.length - MAX_HINTED_TREES));
  const hints: InlayHint[] = [];
  for (const segment of inRange.slice(first, first + MAX_HINTED_TREES)) {
    const sentence = sentenceOf(pairing, segment);
    for (const predicate of sentence.predicates()) {
      if (isShown({ sentence, word: predicate.proposition.word }))
        hints.push(...hintsOf(sentence, predicate, settings));
    }
    yield;
  }
  return hints;
}

/** Each names its predicate, and a suggestion's starts with "~". */
function hintsOf(sentence: Sentence, predicate: Predicate, settings: Settings): InlayHint[] {
  const [, ...args] = treeMarks(sentence, predicate, settings);
  const isReviewed = statusOf(sentence, predicate.proposition.word) === "reviewed";
  const prefix = `${isReviewed ? "" : "~"}${predicate.proposition.lemma}: `;
  const kind = InlayHintKind.Parameter;
  return args.map(({ chip, label }) => ({ position: chip, label: prefix + label, kind, paddingRight: true }));
}
