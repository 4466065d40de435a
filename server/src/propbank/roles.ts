// The spellings and kinds of role labels.

/** `A0` as `ARG0`, `R-AM-TMP` as `R-ARGM-TMP`. Long labels are returned as they are. */
export function longRole(label: string): string {
  return label.replace(/^((?:[RC]-)*)A(?=[\dAM](?:-|$))/, "$1ARG");
}

/** `ARG0` as `A0`, `R-ARGM-TMP` as `R-AM-TMP`. */
export function shortRole(role: string): string {
  return role.replace(/^((?:[RC]-)*)ARG/, "$1A");
}

/** Whether the role is one of a roleset's own (`ARG0` to `ARG6`, `ARGA`), rather than an adjunct or a reference. */
export function isNumbered(role: string): boolean {
  return /^ARG[\dA]/.test(role);
}

/** The role that an `R-` or `C-` label refers to. */
export function baseRole(label: string): string {
  return label.replace(/^(?:[RC]-)+/, "");
}

/** `buy` for `buy.01`, and for a bare `buy`. */
export function lemmaOf(target: string): string {
  return target.replace(/\.(?:\d+|[A-Za-z]{2}|[A-Z]{3})$/, "");
}
