// Keeps users' text as text in Markdown, XML, LaTeX and terminals.

/** Control characters, lone surrogates, non-characters, line separators, and the marks that reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** One line that cannot move the cursor or change colours: an escape character reads `\x1b`, a line break `\x0a`. */
export function escapeTerminal(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `\\u${hex}` : `\\x${hex.padStart(2, "0")}`;
  });
}

/** Nearly every attribute of a drawing is printable ASCII that needs no escape. */
const PLAIN_XML = /^[ !#-%(-;=?-~]*$/;

/** For an element's content or a quoted attribute, in SVG and HTML alike. */
export function escapeXml(text: string): string {
  if (PLAIN_XML.test(text)) return text;
  return escapeTerminal(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Inline syntax; what would start a list, heading or rule; and what would turn an address into a link. */
const MARKDOWN_SYNTAX = /[\\`*_[\]<>&~|#@]|\$(?!\()|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./gi;

/** For running text and table cells, not for code spans. */
export function escapeMarkdown(text: string): string {
  // VS Code looks for $(icon) after it has rendered the Markdown, when backslashes are gone but entities are not.
  return escapeTerminal(text.trim()).replace(MARKDOWN_SYNTAX, "\\$&").replaceAll("$(", "&#36;(");
}

/** A fenced block that no line of `text` can close. VS Code draws no icons in one. */
export function markdownCodeBlock(text: string, language = "text"): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function markdownImage(svg: string, description: string): string {
  return `![${escapeMarkdown(description)}](data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")})`;
}

const LATEX_COMMANDS: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\textasciigrave{}",
  "'": "\\textquotesingle{}",
  // LaTeX's default text font has no straight double quote.
  '"': "\\texttt{\\char34}",
  "-": "-{}",
  ",": ",{}",
};

/** For text mode. Pairs such as `--` and `''` stay two characters. */
export function escapeLatex(text: string): string {
  return escapeTerminal(text).replace(
    /[\\~^<>|`'"#$%&_{}]|([-,])(?=\1)/g,
    (character) => LATEX_COMMANDS[character] ?? `\\${character}`,
  );
}
