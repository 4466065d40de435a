// Hovers on predicates and arguments, in the trees and in the annotation alike.
import { type Hover, MarkupKind } from "vscode-languageserver";
import type { Roleset } from "../propbank/frames";
import { roleMeaning } from "../propbank/frames-meanings";
import { type Argument, type Proposition, targetOf } from "../propbank/proposition";
import { escapeMarkdown, markdownCodeBlock, markdownImage } from "../render/escape";
import { pafSvg, pafText } from "../render/paf";
import type { Theme } from "../render/palette";
import { sentenceMarkdown } from "../render/sentence";
import { NO_ROLE, type RoleChoice } from "../srl/api";
import type { TextRange } from "../treebank/problem";
import { dominates, isEmpty, type Tree, type TreeNode } from "../treebank/tree";
import { nodesOf } from "./corrections";
import { type Focused, predicateWordAt } from "./focus";
import { describeMark } from "./marks";
import type { Resources } from "./pairing";
import { statusOf } from "./review";
import { percent, rolesetOf } from "./roles";
import { type Predicate, type Sentence, targetFor } from "./sentence";
import { openingOf, type Spot, touches, wordAt } from "./spot";

const RUNNERS_UP = 3;
/** Below this, an alternative is not worth the reader's time. */
const NOTABLE = 0.01;
const EXAMPLES = 2;
const SEPARATOR = " · ";

export interface HoverOptions {
  readonly focus: Focused | undefined;
  readonly resources: Resources;
  /** Absent for a client that shows no pictures, which gets a text tree. */
  readonly theme: Theme | undefined;
}

/** Says how the word at the spot is marked, even if that is as not a predicate. */
export function markHoverAt(spot: Spot): Hover | undefined {
  const mark = spot.sentence?.markAt(wordAt(spot) ?? -1);
  return mark && { contents: { kind: MarkupKind.Markdown, value: `Marked as ${escapeMarkdown(describeMark(mark))}` } };
}

export function hoverAt(spot: Spot, options: HoverOptions): Hover | undefined {
  const found = spot.saved ? annotationHover(spot, options) : treeHover(spot, options);
  if (!found) return undefined;
  const value = found.paragraphs.filter(Boolean).join("\n\n");
  return { contents: { kind: MarkupKind.Markdown, value }, range: spot.document.rangeOf(found.range, spot.segment) };
}

interface Found {
  readonly range: TextRange;
  readonly paragraphs: readonly string[];
}

function treeHover(spot: Spot, options: HoverOptions): Found | undefined {
  const { sentence, node } = spot;
  if (!sentence || !node) return undefined;
  const range = openingOf(node);
  const word = predicateWordAt(spot);
  const own = word === undefined ? undefined : sentence.predicateAt(word);
  const focused = options.focus && sentence.predicateAt(options.focus.word);
  const holder = focused && holderAmong([focused], sentence.tree, node);
  if (own) {
    const role = holder && holder.predicate.proposition.word !== word ? roleLine(holder, options.resources) : "";
    return { range, paragraphs: [role && `In ${role}`, ...describePredicate(own, sentence, options.resources)] };
  }
  const nearest = holder ?? holderAmong(sentence.predicates(), sentence.tree, node);
  return nearest && { range, paragraphs: describeArgument(nearest, sentence, options) };
}

function annotationHover({ saved, sentence, offset }: Spot, options: HoverOptions): Found | undefined {
  if (!saved) return undefined;
  const { proposition, source } = saved;
  const predicate = { proposition, saved };
  const name = [source.predicate, source.rel].find((range) => range && touches(range, offset));
  if (name) return { range: name, paragraphs: describePredicate(predicate, sentence, options.resources) };
  for (const [at, argument] of proposition.args.entries()) {
    const range = source.args[at] && [source.args[at], ...source.args[at].pieces].find((own) => touches(own, offset));
    if (!range) continue;
    const node = sentence && nodesOf(sentence.tree, argument)[0];
    if (!sentence || !node) return { range, paragraphs: [roleLine({ predicate, argument }, options.resources)] };
    return { range, paragraphs: describeArgument({ predicate, argument, node }, sentence, options) };
  }
  return undefined;
}

/** An argument of a predicate, and the one of its nodes that is meant. */
interface Holder {
  readonly predicate: Predicate;
  readonly argument: Argument;
  readonly node: TreeNode;
}

/** The smallest argument around the node and, where predicates share it, the nearest predicate's. */
function holderAmong(predicates: readonly Predicate[], tree: Tree, inner: TreeNode): Holder | undefined {
  const holders = predicates.flatMap((predicate) =>
    predicate.proposition.args.flatMap((argument) =>
      nodesOf(tree, argument)
        .filter((node) => dominates(node, inner))
        .map((node) => ({ predicate, argument, node })),
    ),
  );
  const distance = ({ predicate }: Holder): number => Math.abs(predicate.proposition.word - inner.firstWord);
  return holders.sort((a, b) => b.node.id - a.node.id || distance(a) - distance(b))[0];
}

function describePredicate(predicate: Predicate, sentence: Sentence | undefined, resources: Resources): string[] {
  const { proposition } = predicate;
  const roleset = rolesetOf(resources, proposition);
  const title = `**${escapeMarkdown(targetOf(proposition))}** ${escapeMarkdown(roleset?.name ?? "")}`.trim();
  const senses = predicate.saved ? [] : predicate.proposition.rolesets;
  const others = senses
    .filter(({ roleset: id, probability }) => id !== proposition.roleset && probability >= NOTABLE)
    .slice(0, RUNNERS_UP)
    .map(({ roleset: id, probability }) => {
      const name = resources.frames?.roleset(id)?.name;
      return `${escapeMarkdown(name ? `${id} (${name})` : id)} ${percent(probability)}`;
    });
  const isUnreviewed = sentence && statusOf(sentence, proposition.word) === "unreviewed";
  const state = predicate.saved ? `saved${isUnreviewed ? ", not reviewed" : ""}` : "*suggested*";
  return [
    [title, state, ...others.map((other) => `or ${other}`)].join(SEPARATOR),
    sentence ? sentenceMarkdown(sentence.tree, proposition) : "",
    ...(roleset ? describeRoleset(roleset) : []),
  ];
}

function describeRoleset({ roles, examples }: Roleset): string[] {
  const list = (items: readonly (readonly [string, string])[]): string =>
    items.map(([role, text]) => `**${escapeMarkdown(role)}** ${escapeMarkdown(text)}`).join(SEPARATOR);
  const shown = examples.slice(0, EXAMPLES).map(({ text, args }) => {
    const parts = list(args.map(({ role, text }) => [role, text]));
    return `> ${escapeMarkdown(text)}${parts && `  \n> ${parts}`}`;
  });
  return ["---", list(roles.map(({ role, description }) => [role, description])), ...shown];
}

function roleLine({ predicate, argument }: Omit<Holder, "node">, resources: Resources): string {
  const meaning = roleMeaning(argument.role, rolesetOf(resources, predicate.proposition));
  const role = `**${escapeMarkdown(argument.role)}** of ${escapeMarkdown(targetOf(predicate.proposition))}`;
  return meaning ? role + SEPARATOR + escapeMarkdown(meaning) : role;
}

function describeArgument(holder: Holder, sentence: Sentence, { resources, theme }: HoverOptions): string[] {
  const { tree, labeller } = sentence;
  const { predicate, argument } = holder;
  const { word } = predicate.proposition;
  const node = isEmpty(holder.node) ? nodesOf(tree, argument)[0] : holder.node;
  const model = isEmpty(node) || dominates(node, tree.words[word]) ? undefined : labeller;
  const suggested = predicate.saved ? undefined : predicate.proposition.args.find((own) => own === argument);
  const ranking = suggested?.runnersUp ?? model?.rankRoles(tree, targetFor(predicate.proposition), node) ?? [];
  const agreement = ranking.find(({ role }) => role === argument.role)?.probability;
  const state = suggested
    ? `*suggested*, ${percent(suggested.confidence)}`
    : `saved${agreement === undefined ? "" : `, the model gives it ${percent(agreement)}`}`;
  const notes = [runnersUp(ranking, argument.role), otherRoles(sentence, predicate.proposition, node)];
  const paf = model?.paf(tree, word, node);
  const picture = paf && (theme ? markdownImage(pafSvg(paf, theme), "PAF tree") : markdownCodeBlock(pafText(paf)));
  const lines = [roleLine(holder, resources) + SEPARATOR + state, notes.filter(Boolean).join(SEPARATOR)];
  return [lines.filter(Boolean).join("  \n"), picture ?? ""];
}

function runnersUp(ranking: readonly RoleChoice[], chosen: string): string {
  const others = ranking
    .filter(({ role, probability }) => role !== chosen && probability >= NOTABLE)
    .slice(0, RUNNERS_UP)
    .map(({ role, probability }) => `${role === NO_ROLE ? "no role" : escapeMarkdown(role)} ${percent(probability)}`);
  return others.length > 0 ? `Otherwise ${others.join(", ")}` : "";
}

function otherRoles(sentence: Sentence, own: Proposition, node: TreeNode): string {
  const roles = sentence.predicates().flatMap(({ proposition, saved }) =>
    proposition.args
      .filter((argument) => proposition.word !== own.word && nodesOf(sentence.tree, argument).includes(node))
      .map(({ role }) => `**${escapeMarkdown(role)}** of ${escapeMarkdown(targetOf(proposition))}`)
      .map((text) => (saved ? text : `${text} (*suggested*)`)),
  );
  return roles.length > 0 ? `Also ${roles.join(", ")}` : "";
}
