// The content of the Compare Annotations page: one disagreement, with each side's roles on the tree.
import type { Choice } from "../propbank/adjudicate";
import { type AgreementFigures, type Disagreement, describeSide } from "../propbank/diff";
import { type Proposition, targetOf } from "../propbank/proposition";
import { plural } from "../propbank/source";
import type { ComparisonAction, ComparisonView } from "../protocol/health";
import { type Tree, wordOf } from "../treebank/tree";
import { grouped, html, Markup, markedSentence } from "./html";
import { sentenceText } from "./sentence";
import type { Size } from "./svg";
import { treeSvg } from "./tree";
import { foldsToFit, nodesWithRole } from "./tree-figure";

export interface DisputeScene {
  /** The tree file's name, and the tree's number in it. */
  readonly name: string;
  readonly number: number;
  readonly tree: Tree;
  /** Among all the disagreements, from 0. */
  readonly position: number;
  readonly disagreement: Disagreement;
  readonly choice: Choice | undefined;
  /** All the disagreements about its proposition. */
  readonly relatives: readonly (Pick<DisputeScene, "disagreement" | "choice"> & { readonly isCurrent: boolean })[];
  /** What the proposition comes to. Undefined when it is decided away. */
  readonly result: Proposition | "undecided" | undefined;
  readonly warnings: readonly string[];
}

export interface ComparisonScene {
  /** Without `b`, that side is the model. */
  readonly names: { readonly a: string; readonly b?: string; readonly result: string };
  readonly agreement: AgreementFigures;
  readonly total: number;
  readonly undecided: number;
  readonly isUnwritten: boolean;
  /** What has just happened. */
  readonly message: string | undefined;
  /** What has been left out of the comparison. */
  readonly notices: readonly string[];
  readonly dispute: DisputeScene | undefined;
}

const QUESTIONS: Readonly<Record<Disagreement["kind"], string>> = {
  predicate: "Is it a predicate?",
  roleset: "Which roleset?",
  rel: "Which words are the predicate?",
  role: "Which role?",
  span: "Which words?",
  argument: "Is it an argument?",
  nodes: "Which nodes?",
  links: "Which links?",
};

const KEYS: readonly (readonly [ComparisonAction, string, string])[] = [
  ["previous", "←", "previous"],
  ["next", "→", "next"],
  ["nextUndecided", "N", "next undecided"],
  ["takeAllA", "Shift+A", "A for the predicate"],
  ["takeAllB", "Shift+B", "B for the predicate"],
  ["undecide", "Delete", "leave undecided"],
  ["undo", "Z", "undo"],
];

const SIDES = ["a", "b"] as const;
const CONTEXT_WORDS = 14;

export function comparisonView(scene: ComparisonScene, room: Size): ComparisonView {
  const { names, total, undecided, dispute, isUnwritten } = scene;
  const finished = total > 0 ? "All are decided." : "The two agree everywhere.";
  const message = scene.message ?? (undecided === 0 ? `${finished} Press W to write the result.` : "");
  const content = html`<header>
  <p><progress max="${total || 1}" value="${total ? total - undecided : 1}"></progress> ${grouped(total - undecided)} of ${grouped(total)} decided</p>
  ${figures(scene)}
</header>
${scene.notices.map((notice) => html`<p class="warning">${notice}</p>`)}
${dispute ? disputeMarkup(scene, dispute, room) : html`<div id="sides"></div>`}
<div id="state"><p id="message">${message}</p><button data-action="write" class="${isUnwritten || undecided === 0 ? "primary" : ""}" tabindex="-1"><kbd>W</kbd> Write ${names.result}</button></div>
<footer>${KEYS.map(([action, key, title]) => html`<button data-action="${action}" tabindex="-1"><kbd>${key}</kbd> ${title}</button>`)}</footer>`;
  const spoken = [message, ...(dispute ? [...dispute.warnings, speech(dispute, total)] : [])];
  return { html: content.source, spoken: spoken.join(" ").trim(), isUnwritten };
}

function figures({ agreement, names }: ComparisonScene): Markup {
  const { arguments: args, predicates, rolesets, kappa, roleKappa } = agreement;
  const f1 = ({ correct, missed, excess, f1 }: typeof args): string =>
    correct + missed + excess ? f1.toFixed(2) : "–";
  const figure = (name: string, value: string, meaning: string): Markup =>
    html`<div title="${meaning}"><dt>${name}</dt> <dd>${value}</dd></div>`;
  return html`<dl>${[
    figure("Argument F1", f1(args), "Over the predicates that both sides have"),
    figure("κ", kappa?.toFixed(3) ?? "–", "Cohen's kappa on the spans that either side marked"),
    figure("κ of roles", roleKappa?.toFixed(3) ?? "–", "Cohen's kappa on the spans that both sides marked"),
    names.b !== undefined && figure("Predicate F1", f1(predicates), "Whether the same words are predicates"),
    rolesets.total > 0 &&
      figure("Same roleset", `${grouped(rolesets.same)} of ${grouped(rolesets.total)}`, "Where both sides give one"),
  ]}</dl>`;
}

function headline({ disagreement: { kind, word, a, b }, tree }: DisputeScene): string {
  const proposition = kind === "predicate" || kind === "roleset" ? undefined : (a.proposition ?? b.proposition);
  return `${proposition ? targetOf(proposition) : `"${wordOf(tree.words[word])}"`}: ${QUESTIONS[kind]}`;
}

function speech(dispute: DisputeScene, total: number): string {
  const { disagreement, tree, choice, position } = dispute;
  const claims = SIDES.map(
    (side) => `${side.toUpperCase()}: ${describeSide(disagreement.kind, disagreement[side], tree)}.`,
  );
  const state = choice ? `${choice.toUpperCase()} is taken.` : "Undecided.";
  return `${position + 1} of ${plural(total, "disagreement")}. ${headline(dispute)} ${claims.join(" ")} ${state}`;
}

function disputeMarkup({ names, total }: ComparisonScene, dispute: DisputeScene, room: Size): Markup {
  const { tree, disagreement, choice, relatives, result } = dispute;
  const { kind, word, a, b } = disagreement;
  const nodeOf = (side: Choice): number => {
    const argument = disagreement[side].argument ?? a.argument ?? b.argument;
    return ((argument && nodesWithRole(tree, argument).at(0)) ?? tree.words[word]).id;
  };
  // Folded for both sides' roles at once, so that the two trees have the same shape.
  const both = [a.proposition, b.proposition].filter((proposition) => proposition !== undefined);
  const proposition = { ...both[0], rel: both.flatMap(({ rel }) => rel), args: both.flatMap(({ args }) => args) };
  const folded = foldsToFit(tree, { proposition }, room);

  const sideMarkup = (side: Choice): Markup => {
    const own = disagreement[side];
    const letter = side.toUpperCase();
    const view = { proposition: own.proposition, suggested: names[side] === undefined, selected: nodeOf(side), folded };
    const marked = kind === "rel" ? own.proposition?.rel : own.argument?.spans;
    return html`<section class="${choice === undefined ? "" : choice === side ? "taken" : "passed"}" aria-label="Side ${letter}">
  <button data-action="take${letter}" tabindex="-1"><kbd>${letter}</kbd> <strong>${describeSide(kind, own, tree)}</strong>
    <span class="name">${choice === side && "✓ taken · "}${names[side] ?? "the model"}</span></button>
  <p class="sentence">${markedSentence(tree, marked ?? [], [word], CONTEXT_WORDS)}</p>
  <div class="drawing" aria-hidden="true">${new Markup(treeSvg(tree, view, "classes"))}</div>
</section>`;
  };
  const steps = relatives.map(
    (own) =>
      html`<li aria-current="${String(own.isCurrent)}">${own.disagreement.kind} <b>${own.choice?.toUpperCase() ?? "?"}</b></li>`,
  );
  const outcome =
    result === "undecided"
      ? "undecided"
      : result
        ? `${targetOf(result)}: ${sentenceText(tree, result)}`
        : "no predicate";
  return html`<h1>${headline(dispute)} <span>${dispute.position + 1} of ${grouped(total)} · ${dispute.name}, tree ${dispute.number}</span></h1>
<div id="sides">${SIDES.map(sideMarkup)}</div>
<div id="result"><ol aria-label="This predicate's disagreements">${steps}</ol><p><span class="name">Result</span> ${outcome}</p></div>
${dispute.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}`;
}
