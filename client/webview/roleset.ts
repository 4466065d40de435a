// Shows the roleset in focus: its roles with the words that fill them, the adjuncts' keys, and the frames' examples.
import type { Drawing, Example, RoleEntry } from "../../server/src/protocol/panel";
import type { ArgumentState, PredicateState } from "../../server/src/protocol/workbench";
import { button, type Content, element, fill, keyCap, part } from "./dom";
import { send } from "./host";
import { bindingOf } from "./keys";

export function showRoleset(predicate: PredicateState | undefined, selected: number, drawing: Drawing): void {
  if (!predicate) {
    const advice = [
      "Choose a predicate: click its row, or press ",
      keyCap("]"),
      ". ",
      keyCap("V"),
      " makes the selected word one.",
    ];
    fill(part("roleset"), element("p", { class: "muted" }, ...advice));
    return;
  }
  const { meaning, roles, examples } = drawing;
  const fillersOf = ({ role }: RoleEntry): ArgumentState[] =>
    predicate.args.filter((argument) => argument.role === role);
  const listed = roles.filter((entry) => entry.defined || fillersOf(entry).length > 0);
  const adjuncts = roles.filter(({ key, colour }) => key && colour === "adjunct");
  const choose = bindingOf("R");
  fill(
    part("roleset"),
    element(
      "h2",
      { class: "name" },
      button({ title: choose.title }, choose.run, keyCap("R"), element("b", {}, predicate.roleset)),
      element("span", {}, meaning ?? "has no entry in the frames"),
    ),
    element("ul", { class: "roles" }, ...listed.map((entry) => roleItem(entry, fillersOf(entry), predicate, selected))),
    element("h2", {}, "Adjuncts"),
    element(
      "div",
      { class: "adjuncts" },
      ...adjuncts
        .sort((a, b) => a.role.localeCompare(b.role))
        .map((entry) => setter(entry, entry.role.replace("ARGM-", ""))),
    ),
    examples.length > 0 && element("h2", {}, "Examples"),
    ...examples.map(exampleBlock),
  );
}

function setter({ role, key, meaning }: RoleEntry, face: Content): HTMLElement {
  const run = (): void => send({ kind: "act", action: { kind: "setRole", role } });
  return button(
    { title: `${role}: ${meaning}` },
    run,
    key ? keyCap(key.toUpperCase()) : element("i", { class: "no-key" }),
    face,
  );
}

function roleItem(
  entry: RoleEntry,
  fillers: readonly ArgumentState[],
  { status }: PredicateState,
  selected: number,
): HTMLElement {
  const state = fillers.length === 0 ? "unused" : status === "suggested" ? "suggested" : "saved";
  const filler = ({ text, nodes, confidence }: ArgumentState): HTMLElement =>
    button(
      { class: "filler", title: text, "aria-current": String(nodes.includes(selected)) },
      () => send({ kind: "act", action: { kind: "select", node: nodes[0] } }),
      element("span", {}, text),
      confidence !== undefined && element("small", {}, `${Math.round(100 * confidence)}%`),
    );
  return element(
    "li",
    { class: entry.colour },
    setter(entry, element("span", { class: `chip ${state}` }, entry.role)),
    element("span", { class: "muted" }, entry.meaning),
    ...fillers.map(filler),
  );
}

function exampleBlock({ text, args }: Example): HTMLElement {
  const parts = args.map(({ role, text, colour }) =>
    element("span", { class: colour }, element("b", {}, role), ` ${text} `),
  );
  return element(
    "blockquote",
    { class: "example" },
    element("p", {}, text),
    element("p", { class: "muted" }, ...parts),
  );
}
