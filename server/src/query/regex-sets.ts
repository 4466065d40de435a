// The character classes of Java's regular expressions, written in JavaScript's.

/** Either what goes between `[` and `]`, or, for what that cannot say, an expression that matches one character. */
export type CharacterSet = { readonly members: string } | { readonly expression: string };

/** Java's POSIX classes: in ASCII, and under the flag `(?U)` or after `Is`. */
const POSIX: Readonly<Record<string, readonly [ascii: string, unicode: string]>> = {
  Lower: ["a-z", "\\p{Lowercase}"],
  Upper: ["A-Z", "\\p{Uppercase}"],
  Alpha: ["a-zA-Z", "\\p{Alphabetic}"],
  Digit: ["0-9", "\\p{Nd}"],
  Alnum: ["a-zA-Z0-9", "\\p{Alphabetic}\\p{Nd}"],
  Punct: ["!-\\/:-@\\[-`\\{-~", "\\p{P}"],
  Graph: ["!-~", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}"],
  Print: [" -~", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}\\p{Zs}"],
  Blank: [" \\t", "\\p{Zs}\\t"],
  Cntrl: ["\\x00-\\x1f\\x7f", "\\p{Cc}"],
  XDigit: ["0-9a-fA-F", "\\p{Nd}\\p{Hex_Digit}"],
  Space: [" \\t-\\r", "\\p{White_Space}"],
  Word: ["\\w", "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}"],
};

/** Java's own names, and the blocks of the scripts that have large treebanks. JavaScript knows no blocks. */
const NAMED: Readonly<Record<string, string>> = {
  javalowercase: "\\p{Lowercase}",
  javauppercase: "\\p{Uppercase}",
  javaletter: "\\p{L}",
  javadigit: "\\p{Nd}",
  javaletterordigit: "\\p{L}\\p{Nd}",
  javaalphabetic: "\\p{Alphabetic}",
  javaideographic: "\\p{Ideographic}",
  javawhitespace: "\\p{White_Space}",
  inbasiclatin: "\\x00-\\x7f",
  inlatin1supplement: "\\x80-\\xff",
  ingreek: "\\u0370-\\u03ff",
  incyrillic: "\\u0400-\\u04ff",
  inhebrew: "\\u0590-\\u05ff",
  inarabic: "\\u0600-\\u06ff",
  indevanagari: "\\u0900-\\u097f",
  inhiragana: "\\u3040-\\u309f",
  inkatakana: "\\u30a0-\\u30ff",
  incjkunifiedideographs: "\\u4e00-\\u9fff",
  inhangulsyllables: "\\uac00-\\ud7af",
};

const ESCAPED: Readonly<Record<string, readonly [ascii: string, unicode?: string]>> = {
  d: POSIX.Digit,
  s: POSIX.Space,
  w: POSIX.Word,
  h: ["\\p{Zs}\\t\\u180e"],
  v: ["\\n-\\r\\x85\\u2028\\u2029"],
};

/** Classes of one case, which hold both when case is ignored. */
const CASED = /^(?:a-z|A-Z|\\p\{(?:L[ult]|(?:Lower|Upper)case)\})$/;

export function sourceOf(set: CharacterSet): string {
  if ("expression" in set) return set.expression;
  return /^\w$/.test(set.members) ? set.members : `[${set.members}]`;
}

export function negationOf(set: CharacterSet): CharacterSet {
  return { expression: "members" in set ? `[^${set.members}]` : `(?:(?!${set.expression})[^])` };
}

export function unionOf(sets: readonly CharacterSet[]): CharacterSet {
  if (sets.every((set) => "members" in set)) return { members: sets.map((set) => set.members).join("") };
  return { expression: `(?:(?=${sets.map(sourceOf).join("|")})[^])` };
}

export function intersectionOf(sets: readonly CharacterSet[]): CharacterSet {
  return sets.length === 1 ? sets[0] : { expression: `(?:${sets.map((set) => `(?=${sourceOf(set)})`).join("")}[^])` };
}

function member(code: number): string {
  return /\w/.test(String.fromCodePoint(code)) ? String.fromCodePoint(code) : `\\u{${code.toString(16)}}`;
}

/** Node 20 has no flags for a part of an expression, so under `(?i)` both cases are spelt out. */
export function characterRange(low: number, high: number, flags: string): CharacterSet {
  let members = low === high ? member(low) : `${member(low)}-${member(high)}`;
  // Java folds only ASCII unless it is told otherwise. Unicode's last cased letter is U+1E943.
  const last = flags.includes("i") ? Math.min(high, /u/i.test(flags) ? 0x1e943 : 0x7f) : -1;
  for (let code = low; code <= last; code++) {
    const character = String.fromCodePoint(code);
    for (const other of [character.toLowerCase(), character.toUpperCase()]) {
      const otherCode = other.codePointAt(0) ?? code;
      if ([...other].length === 1 && (otherCode < low || otherCode > high)) members += member(otherCode);
    }
  }
  return { members };
}

/** `\d`, `\W` and their kin. */
export function escapedSet(letter: string, flags: string): CharacterSet | undefined {
  const forms = ESCAPED[letter.toLowerCase()];
  if (!forms) return undefined;
  const set = { members: (flags.includes("U") && forms[1]) || forms[0] };
  return letter === letter.toLowerCase() ? set : negationOf(set);
}

/** The class `\p{name}`. */
export function propertySet(name: string, flags: string): CharacterSet | undefined {
  const members = propertyMembers(name, flags.includes("U"));
  if (members === undefined) return undefined;
  if (!flags.includes("i") || !CASED.test(members)) return { members };
  return { members: members.length === 3 ? "a-zA-Z" : "\\p{Cased}" };
}

function propertyMembers(name: string, unicode: boolean): string | undefined {
  const bare = name.replace(/^(?:Is|(?:script|sc|general_category|gc)=)/, "");
  if (Object.hasOwn(POSIX, bare)) return POSIX[bare][unicode || bare !== name ? 1 : 0];
  const key = name
    .replace(/^(?:block|blk)=/, "In")
    .replace(/[-_ ]/g, "")
    .toLowerCase();
  if (Object.hasOwn(NAMED, key)) return NAMED[key];
  if (!/^\w+$/.test(bare)) return undefined;
  const capitalised = bare.toLowerCase().replace(/(?:^|_)[a-z]/g, (initial) => initial.toUpperCase());
  return [bare, capitalised, `Script=${capitalised}`].map((property) => `\\p{${property}}`).find(isKnown);
}

function isKnown(property: string): boolean {
  try {
    return Boolean(new RegExp(property, "u"));
  } catch {
    return false;
  }
}
