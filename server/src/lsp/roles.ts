// Serves the roles: as the focus's marks, as inlay hints and in hovers.
import type { Focused } from "../ide/focus";
import { hoverAt, markHoverAt } from "../ide/hover";
import { markFocus, roleHints } from "../ide/roles";
import { FocusRequest, RefreshNotification, ThemeRequest } from "../protocol";
import type { ServerContext } from "./context";

function isSame(a: Focused | undefined, b: Focused | undefined): boolean {
  return a?.word === b?.word && a?.sentence.segment === b?.sentence.segment;
}

export function registerRoles(context: ServerContext): void {
  const { connection, documents, focus, library } = context;
  // Other clients have no cursor to tell of, and show all roles.
  const hasHints = (): boolean => context.settings["roles.show"] === "all" || !context.isExtended;
  const refreshHints = (): void => {
    if (context.client.workspace?.inlayHint?.refreshSupport) void connection.languages.inlayHint.refresh();
  };

  context.onRequest(FocusRequest, async (cursor) => {
    const spot = await context.spotAt(cursor, false);
    const before = focus.current();
    const focused = focus.moveTo(spot);
    if (spot) context.problems.afterMove(spot.document);
    if (hasHints() && !isSame(before, focused)) refreshHints();
    return focused ? markFocus(focused, context.settings) : [];
  });

  context.inlayHints.push(async (document, range) => {
    if (!hasHints() || context.settings["roles.show"] === "off") return [];
    await context.resources.loaded();
    const pairing = library.pairingOf(document, undefined);
    if (!pairing) return [];
    const drawn = context.isExtended ? focus.current() : undefined;
    const job = roleHints(pairing, range, context.settings, (own) => !isSame(own, drawn));
    const { version } = pairing.trees;
    return context.background.run(job, () => pairing.trees.version !== version);
  });

  const refresh = (): void => {
    if (context.isExtended) void connection.sendNotification(RefreshNotification);
    refreshHints();
  };
  library.onChange(refresh);
  context.events.review.event(refresh);
  documents.onChange(({ document }) => {
    // The client sees for itself when an open document changes, but not that other documents' hints change with it.
    if (document.version === null || (hasHints() && !library.pairingOf(document, undefined))) refresh();
  });
}

export function registerHover(context: ServerContext): void {
  context.onRequest(ThemeRequest, ({ theme }) => {
    context.theme = theme;
    return null;
  });
  context.hovers.push((spot) => {
    // In other clients a hover is asked for at the cursor, and is all that is heard of it.
    const focus = context.isExtended ? context.focus.within(spot.sentence) : context.focus.moveTo(spot);
    const resources = spot.sentence?.resources ?? context.resources.of(spot.document);
    return hoverAt(spot, { focus, resources, theme: context.theme });
  }, markHoverAt);
}
