// Completion in columns and pointer lines: the rolesets of the word, and the roles of the roleset.
import { CompletionItemKind } from "vscode-languageserver";
import { isBlock, parseRecord } from "../propbank/annotation";
import { type Block, ConllColumn, wordsOfRows } from "../propbank/block";
import type { FrameExample, Roleset } from "../propbank/frames";
import { roleMeaning } from "../propbank/frames-meanings";
import type { PointerLine } from "../propbank/pointer-line";
import { type Proposition, parseTarget } from "../propbank/proposition";
import { isNumbered, lemmaOf, shortRole } from "../propbank/roles";
import { adaptToScheme } from "../propbank/scheme";
import { styleOf } from "../propbank/style";
import { escapeMarkdown } from "../render/escape";
import { lemmaCandidates } from "../treebank/lemma";
import { isEmpty, type Tree, type TreeNode, wordOf } from "../treebank/tree";
import type { AnnotationDocument } from "./annotation";
import { type Choice, type Completion, textAround } from "./completion";
import { cellAt } from "./mentions";
import type { Resources } from "./pairing";
import { rolesetOf } from "./roles";
import { type Spot, touches } from "./spot";
import { basisOf } from "./word-hints";

/** The commonest first. */
const ADJUNCTS = "TMP ADV MOD DIS ADJ LOC MNR NEG EXT PRP CAU DIR PRD PRR LVB GOL COM CXN REC DSP"
  .split(" ")
  .map((name) => `ARGM-${name}`);
const NUMBERED = ["ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"];
const LINKS = ["LINK-SLC", "LINK-PRO", "LINK-PCR", "LINK-PSV"];
const EXAMPLES = 3;
/** Longer than any pointer or cell. */
const LOOK_BACK = 500;
const ROLESET_REST = /^(?:-|[\p{L}\d_.]*)(?!\S)/u;
const ROLE_REST = /^[A-Za-z\d-]*(?![^\s*(])/;

interface Request {
  readonly spot: Spot;
  readonly resources: Resources;
  readonly tree: Tree | undefined;
  /** The cell or field, up to the cursor. */
  readonly token: string;
}

export function completeAnnotation(
  spot: Spot,
  document: AnnotationDocument,
  resources: Resources,
): Completion | undefined {
  const { segment, offset, sentence } = spot;
  const token =
    segment.text
      .slice(Math.max(0, offset - LOOK_BACK), offset)
      .split(/\s/)
      .at(-1) ?? "";
  // With a letter at the cursor, a field that is still empty has its place in the record.
  const record = parseRecord(document.format, `${segment.text.slice(0, offset)}x${segment.text.slice(offset)}`);
  const request = { spot, resources, token, tree: basisOf(sentence?.pairing, document, segment) };
  return isBlock(record) ? completeCell(record, request) : completeField(record, request);
}

function completeCell({ grid, layout, propositions, sources }: Block, request: Request): Completion | undefined {
  const { spot, tree, token } = request;
  const cell = cellAt(grid, spot.offset);
  if (!cell) return undefined;
  // CoNLL-2012 has a lemma in one column and a number in the next, and so no roleset to complete.
  if (cell.column === layout.target && layout.name !== "conll-2012") {
    const terminal = tree?.words[wordsOfRows(tree, grid.rows)?.[cell.row] ?? -1];
    const written = layout.name === "props" ? [] : [grid.cell(cell.row, ConllColumn.lemma)];
    const choices = rolesetChoices(request, terminal, written);
    return { typed: token, isPlaceholder: token === "-", rest: ROLESET_REST, choices };
  }
  const typed = /\((?:[RC]-)*([\w-]*)$/.exec(token)?.[1];
  if (typed === undefined || cell.column < layout.firstRole) return undefined;
  const own = propositions.find((_, at) => sources[at].column === cell.column - layout.firstRole);
  const { before, after } = textAround(spot);
  // The label being typed is no evidence of how the file spells them.
  const sample = before.slice(0, before.length - token.length) + after;
  const { longLabels } = styleOf(layout.name === "props" ? "props" : "conll", sample);
  const choices = roleChoices(own, request, ["V"]);
  return {
    typed,
    rest: ROLE_REST,
    choices: longLabels ? choices : choices.map((own) => ({ ...own, label: shortRole(own.label) })),
  };
}

function completeField({ header }: PointerLine, request: Request): Completion | undefined {
  const { spot, resources, tree, token } = request;
  if (!header) return undefined;
  const { roleset } = header.fields;
  if (touches(roleset, spot.offset)) {
    return { typed: token, rest: ROLESET_REST, choices: rolesetChoices(request, tree?.terminals[header.terminal], []) };
  }
  const typed = /^\d+:[\d:*,;]+-(.*)$/.exec(token)?.[1];
  if (typed === undefined) return undefined;
  const links = resources.scheme?.labels === "propbank-1" ? [] : LINKS;
  return { typed, rest: ROLE_REST, choices: roleChoices(parseTarget(roleset.text), request, ["rel", ...links]) };
}

/** In the model's order, and then whatever else the frames have for the word or for what has been typed. */
function rolesetChoices(request: Request, terminal: TreeNode | undefined, lemmas: readonly string[]): Choice[] {
  const { resources, tree, token } = request;
  const { frames, labeller } = resources;
  const word = terminal && !isEmpty(terminal) ? terminal : undefined;
  const candidates = [...lemmas, ...(word ? lemmaCandidates(wordOf(word), word.label.category) : [])];
  const framed = [...candidates, lemmaOf(token).replace(/\.\d*$/, "")].flatMap(
    (lemma) => frames?.rolesetsOf(lemma) ?? [],
  );
  const ranked =
    tree && word && labeller?.understands(tree)
      ? labeller.label(tree, [{ word: word.firstWord }], { scheme: { frames } })
      : [];
  const likely = ranked
    .flatMap(({ rolesets }) => rolesets.map(({ roleset }) => roleset))
    .filter((id) => framed.length === 0 || frames?.roleset(id));
  return Array.from(new Set([...likely, ...framed.map(({ id }) => id)]), (id) => {
    const roleset = frames?.roleset(id);
    const notes = roleset && [roleList(roleset), ...roleset.examples.slice(0, EXAMPLES).map(quoted)];
    return { label: id, meaning: roleset?.name ?? "", kind: CompletionItemKind.Function, notes };
  });
}

/** The roleset's own roles, the adjuncts of the corpus's scheme, and then the format's other labels. */
function roleChoices(
  target: Pick<Proposition, "lemma" | "roleset"> | undefined,
  { resources, tree }: Request,
  others: readonly string[],
): Choice[] {
  const { scheme } = resources;
  const blank = { word: 0, lemma: "", rel: [], args: [], ...target };
  const roleset = rolesetOf(resources, blank);
  const own = roleset && !roleset.unreadable ? roleset.roles.map(({ role }) => role) : NUMBERED;
  const all = { ...blank, args: [...own, ...ADJUNCTS].map((role) => ({ role, spans: [] })) };
  const roles = (scheme && tree ? adaptToScheme(tree, all, scheme) : all).args.map(({ role }) => role);
  return Array.from(new Set([...roles, ...others]), (role) => ({
    label: role,
    meaning: roleMeaning(role, roleset) ?? "",
    kind: isNumbered(role) ? CompletionItemKind.Field : CompletionItemKind.Property,
    notes: roleset && examplesOf(role, roleset),
  }));
}

function roleList({ roles }: Roleset): string {
  return roles.map(({ role, description }) => `- ${labelled(role, description)}`).join("\n");
}

/** The examples that have the role, each with that role alone. */
function examplesOf(role: string, { examples }: Roleset): string[] {
  return examples
    .map(({ text, args }) => ({ text, args: args.filter((argument) => argument.role === role) }))
    .filter(({ args }) => args.length > 0)
    .slice(0, EXAMPLES)
    .map(quoted);
}

function quoted({ text, args }: FrameExample): string {
  const lines = [escapeMarkdown(text), ...args.map((argument) => labelled(argument.role, argument.text))];
  return `> ${lines.join("  \n> ")}`;
}

function labelled(role: string, text: string): string {
  return `**${escapeMarkdown(role)}** ${escapeMarkdown(text)}`;
}
