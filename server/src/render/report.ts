// The report on a corpus, as one page of HTML that runs no script and loads nothing.
import { createHash } from "node:crypto";
import { baseRole, isNumbered } from "../propbank/roles";
import type { Hit, LabelQuery } from "../protocol/corpus";
import { EXAMPLES_COMMAND } from "../protocol/health";
import { type Content, grouped, html, Markup } from "./html";
import { type Ink, roleKind } from "./palette";
import { HEATS, REPORT_STYLE } from "./report-style";

export interface FileCounts {
  readonly file: string;
  readonly sentences: number;
  readonly propositions: number;
  /** Those of the propositions that are still the model's. */
  readonly unreviewed: number;
  /** The main verbs that have no proposition. */
  readonly unlabelled: number;
}

type Counts = readonly (readonly [name: string, count: number])[];

/** The lists have the commonest first. */
export interface CorpusFigures {
  readonly files: readonly FileCounts[];
  readonly roles: Counts;
  readonly rolesets: Counts;
  readonly transitions: readonly (readonly [earlier: string, later: string, count: number])[];
  /** What could not be read, and so is not counted. */
  readonly problems: readonly string[];
}

export interface Example extends Pick<Hit, "before" | "match" | "after" | "note"> {
  readonly place: string;
}

export type ExamplesOf = (earlier: string, later: string) => readonly Example[];

/** A chart's further rows are folded away. */
const SHOWN_ROWS = { files: 12, labels: 20 };
/** No scheme has as many roles, so any more are mistakes, which lint reports. */
const MAX_MATRIX_ROLES = 60;
export const MAX_PROBLEMS = 20;

/** With `examplesOf` the page stands alone and holds its examples. Without, its labels ask the editor for them. */
export function reportPage(figures: CorpusFigures, title: string, examplesOf?: ExamplesOf): string {
  const { files, roles, rolesets, problems } = figures;
  const sum = (count: (file: FileCounts) => number): number => files.reduce((total, file) => total + count(file), 0);
  const all = {
    file: "All files",
    sentences: sum(({ sentences }) => sentences),
    propositions: sum(({ propositions }) => propositions),
    unreviewed: sum(({ unreviewed }) => unreviewed),
    unlabelled: sum(({ unlabelled }) => unlabelled),
  };
  const totals = {
    files: files.length,
    trees: all.sentences,
    propositions: all.propositions,
    arguments: roles.reduce((total, [, count]) => total + count, 0),
    rolesets: rolesets.length,
  };
  const name = (text: string, query: LabelQuery): Content => (examplesOf ? text : link(text, query));
  const hash = createHash("sha256").update(REPORT_STYLE).digest("base64");
  return html`<!DOCTYPE html>
<html lang="en" class="${examplesOf && "alone"}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}: corpus report</title>
<style>${new Markup(REPORT_STYLE)}</style>
</head>
<body><main>
<h1>${title}</h1>
<dl>${Object.entries(totals).map(([noun, count]) => html`<div><dt>${count === 1 ? noun.slice(0, -1) : noun}</dt><dd>${grouped(count)}</dd></div>`)}</dl>
${problems.length > 0 && problemList(problems)}
${progress(all, files)}
<div class="pair">
<section><h2>Roles</h2>${frequencies(roles, "roles", roleKind, (role) => name(role, { kind: "role", role }))}</section>
<section><h2>Rolesets</h2>${frequencies(
    rolesets,
    "rolesets",
    () => "predicate",
    (roleset) => name(roleset, { kind: "roleset", roleset }),
  )}</section>
</div>
<h2>Role transitions</h2>
${matrix(figures, examplesOf)}
</main></body>
</html>
`.source;
}

function link(text: string, query: LabelQuery, title?: string): Markup {
  const address = `command:${EXAMPLES_COMMAND}?${encodeURIComponent(JSON.stringify([query]))}`;
  return html`<a href="${address}" title="${title ?? `Examples of ${text}`}">${text}</a>`;
}

function problemList(problems: readonly string[]): Markup {
  const items = problems.slice(0, MAX_PROBLEMS).map((problem) => html`<li>${problem}</li>`);
  return html`<details><summary>⚠ The counts may be short: not everything could be read. Lint lists all the faults.</summary><ul>${items}</ul></details>`;
}

/** Parts of a bar, side by side. Their sizes are shares of its length. */
function bar(parts: readonly (readonly [Ink, number])[]): Markup {
  let start = 0;
  const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
  const rectangles = parts.map(([ink, share]) => {
    start += share;
    return (
      share > 0 && html`<rect class="${ink}" x="${percent(start - share)}" width="${percent(share)}" height="100%"/>`
    );
  });
  return html`<svg aria-hidden="true">${rectangles}</svg>`;
}

function chart(rows: readonly Markup[], shown: number, noun: string, className = ""): Markup {
  const table = (own: readonly Markup[]): Markup => html`<table class="bars ${className}">${own}</table>`;
  if (rows.length <= shown + 1) return table(rows);
  return html`${table(rows.slice(0, shown))}<details><summary>${grouped(rows.length - shown)} more ${noun}</summary>${table(rows.slice(shown))}</details>`;
}

function progress(all: FileCounts, files: readonly FileCounts[]): Markup {
  const partsOf = ({ propositions, unreviewed, unlabelled }: FileCounts): [Ink, number, string][] => [
    ["arg1", propositions - unreviewed, "labelled"],
    ["arg2", unreviewed, "labelled by the model, not reviewed"],
    ["muted", unlabelled, "main verbs without a proposition"],
  ];
  const row = (counts: FileCounts): Markup => {
    const [done, total] = [counts.propositions - counts.unreviewed, counts.propositions + counts.unlabelled];
    // Rounded down, so that 100% means that nothing is left.
    const figure =
      total > 0 ? `${grouped(done)} of ${grouped(total)} · ${Math.floor((100 * done) / total)}%` : "no verbs";
    const shares = partsOf(counts).map(([ink, count]) => [ink, count / total] as const);
    return html`<tr><th scope="row" title="${counts.file}">${counts.file}</th><td>${bar(shares)}</td><td>${figure}</td></tr>\n`;
  };
  const left = ({ unreviewed, unlabelled }: FileCounts): number => unreviewed + unlabelled;
  const rows = files.toSorted((a, b) => left(b) - left(a)).map(row);
  return html`<h2>Annotation progress</h2>
<p class="legend">${partsOf(all).map(([ink, count, meaning]) => html`<span><i class="${ink}"></i>${meaning}: ${grouped(count)}</span> `)}</p>
${files.length > 1 && chart([row(all)], 1, "", "progress total")}${chart(rows, SHOWN_ROWS.files, "files, with less left to do", "progress")}`;
}

function frequencies(
  counts: Counts,
  noun: string,
  inkOf: (name: string) => Ink,
  show: (name: string) => Content,
): Markup {
  if (counts.length === 0) return html`<p>There are none yet.</p>`;
  const rows = counts.map(
    ([name, count]) =>
      html`<tr><th scope="row">${show(name)}</th><td>${bar([[inkOf(name), count / counts[0][1]]])}</td><td>${grouped(count)}</td></tr>\n`,
  );
  return chart(rows, SHOWN_ROWS.labels, noun);
}

/** The numbered roles, then the adjuncts, then the references to either. */
function byKind(a: string, b: string): number {
  const rank = (role: string): number => (role !== baseRole(role) ? 2 : isNumbered(role) ? 0 : 1);
  return rank(a) - rank(b) || (a < b ? -1 : 1);
}

function matrix({ transitions }: CorpusFigures, examplesOf: ExamplesOf | undefined): Markup {
  if (transitions.length === 0) return html`<p>No constituent is an argument of two predicates.</p>`;
  const used = [...new Set(transitions.flatMap(([earlier, later, _count]) => [earlier, later]))];
  const roles = used.slice(0, MAX_MATRIX_ROLES).sort(byKind);
  const counts = new Map(transitions.map(([earlier, later, count]) => [`${earlier} ${later}`, count]));
  const [[, , most]] = transitions;
  const popovers: Markup[] = [];
  const cell = (earlier: string, later: string): Markup => {
    const count = counts.get(`${earlier} ${later}`);
    if (!count) return html`<td></td>`;
    const title = `${earlier}, then ${later}`;
    // The counts span several powers of ten.
    const heat = Math.round(((HEATS - 1) * Math.log(count)) / Math.log(Math.max(most, HEATS)));
    const id = `examples-${popovers.length}`;
    if (examplesOf) popovers.push(exampleList(id, title, count, examplesOf(earlier, later)));
    const content = examplesOf
      ? html`<button popovertarget="${id}" title="${title}">${grouped(count)}</button>`
      : link(grouped(count), { kind: "transition", roles: [earlier, later] }, title);
    return html`<td class="heat${heat}">${content}</td>`;
  };
  const rows = roles.map(
    (earlier) => html`<tr><th scope="row">${earlier}</th>${roles.map((later) => cell(earlier, later))}</tr>\n`,
  );
  return html`<p>How often one constituent has the row's role for a predicate, and the column's for a later one. Choose a cell for its examples.${used.length > roles.length && ` The ${grouped(used.length - roles.length)} rarest roles are left out.`}</p>
<div class="scroll"><table class="matrix">
<thead><tr><td></td>${roles.map((role) => html`<th scope="col"><span>${role}</span></th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>
${popovers}`;
}

function exampleList(id: string, title: string, count: number, examples: readonly Example[]): Markup {
  const items = examples.map(
    ({ before, match, after, note, place }) =>
      html`<li>${before}<mark>${match}</mark>${after}<small>${note} · ${place}</small></li>\n`,
  );
  const extent = examples.length < count && html`<p>The first ${examples.length} of ${grouped(count)}.</p>`;
  return html`<section id="${id}" popover><button popovertarget="${id}" popovertargetaction="hide">Close</button><h2>${title}</h2>${extent}<ul>${items}</ul></section>\n`;
}
