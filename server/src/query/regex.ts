// Translates a regular expression from Java's syntax, which Tregex's patterns use, into JavaScript's.
import { MAX_NESTING, PatternError } from "./pattern";
import {
  type CharacterSet,
  characterRange,
  escapedSet,
  intersectionOf,
  negationOf,
  propertySet,
  sourceOf,
  unionOf,
} from "./regex-sets";

export interface JavaRegex {
  readonly source: string;
  readonly expression: RegExp;
  /** For each of Java's group numbers, the one in `expression`, which has further groups of its own. */
  readonly groups: readonly number[];
}

const WORD = "[\\p{L}\\p{Nd}_]";
const ASSERTIONS: Readonly<Record<string, string>> = {
  A: "^",
  G: "^",
  z: "$",
  Z: "$",
  b: `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`,
  B: `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`,
};
const CONTROLS: Readonly<Record<string, number>> = { t: 9, n: 10, r: 13, f: 12, a: 7, e: 27 };

/** `offset` is where the source starts in its pattern, for the place of a `PatternError`. */
export function translateRegex(source: string, offset = 0): JavaRegex {
  return new RegexTranslator(source, offset).translate();
}

class RegexTranslator {
  private at = 0;
  private depth = 0;
  private flags = "";
  /** Inside `\Q...\E`. */
  private quoting = false;
  private groupCount = 0;
  private atomicCount = 0;
  private readonly groupNames = new Map<string, number>();
  private ignoresCase = false;

  constructor(
    private readonly source: string,
    private readonly offset: number,
  ) {}

  translate(): JavaRegex {
    const { source } = this;
    const body = this.alternation();
    if (this.at < source.length) this.fail("This bracket closes no group.", this.at);
    const groups = [0];
    for (const [index, [, kind]] of [...body.matchAll(/\(\?<([ga])\d+>/g)].entries()) {
      if (kind === "g") groups.push(index + 1);
    }
    try {
      const expression = new RegExp(body, this.ignoresCase ? "iu" : "u");
      // The engine compiles on first use, and only then finds an expression too large.
      expression.test("");
      return { source, expression, groups };
    } catch (error) {
      this.at = source.length;
      return this.fail(`This regular expression cannot be used: ${String(error).split(": ").at(-1)}.`, 0);
    }
  }

  private alternation(): string {
    let result = "";
    for (this.skipIgnored(); this.at < this.source.length; this.skipIgnored()) {
      if (!this.quoting && this.source[this.at] === ")") break;
      result += !this.quoting && this.eat(/\|/y) ? "|" : this.quantified(this.atom());
    }
    return result;
  }

  private quantified(atom: string): string {
    this.skipIgnored();
    const start = this.at;
    const found = this.quoting || atom === "" ? undefined : this.eat(/([*+?]|\{(\d+)(?:,(\d*))?\})([?+]?)/y);
    if (!found) return atom;
    const [, count, least, most, mode] = found;
    if (most && Number(most) < Number(least)) this.fail("These counts are in the wrong order.", start);
    return mode === "+" ? this.atomic(`(?:${atom})${count}`) : `(?:${atom})${count}${mode}`;
  }

  /** JavaScript never backtracks into a lookahead, which makes one an atomic group. */
  private atomic(body: string): string {
    const name = `a${++this.atomicCount}`;
    return `(?=(?<${name}>${body}))\\k<${name}>`;
  }

  private atom(): string {
    const start = this.at;
    if (!this.quoting) {
      if (this.eat(/\(/y)) return this.nested(start, () => this.group(start));
      if (this.eat(/[.^$]/y)) return this.source[start];
      if (this.eat(/[*+?{]/y))
        this.fail(`There is nothing to repeat. For the character, write \\${this.source[start]}.`, start);
      const assertion = this.eat(/\\([AGzZbB])/y);
      if (assertion) return ASSERTIONS[assertion[1]];
      if (/^\\[1-9k]/.test(this.source.slice(start, start + 2))) return this.backreference();
    }
    const item = this.classItem();
    return sourceOf(typeof item === "number" ? characterRange(item, item, this.flags) : item);
  }

  private backreference(): string {
    const start = this.at;
    const [, name, digit] = this.eat(/\\(?:k<(\w+)>|(\d))/y) ?? this.fail("Write a reference as \\k<name>.", start);
    let group = name ? (this.groupNames.get(name) ?? this.fail(`No group is named "${name}".`, start)) : Number(digit);
    // Java takes further digits only while they still name a group.
    while (
      digit &&
      /\d/.test(this.source[this.at] ?? "") &&
      group * 10 + Number(this.source[this.at]) <= this.groupCount
    ) {
      group = group * 10 + Number(this.source[this.at++]);
    }
    if (group > this.groupCount) this.fail(`There is no group ${group} before this.`, start);
    if (this.flags.includes("i")) {
      if (!/^\^?\(\?[a-zU]*i[a-zU]*\)(?!.*\(\?[a-zU]*-)/.test(this.source)) {
        this.fail("A reference can ignore case only when the whole expression does: start it with (?i).", start);
      }
      this.ignoresCase = true;
    }
    return `\\k<g${group}>`;
  }

  private group(start: number): string {
    const outerFlags = this.flags;
    const flags = this.eat(/\?([idmsuxU]*)(?:-([idmsuxU]*))?([:)])/y);
    if (flags) {
      this.flags = [...outerFlags, ...flags[1]].filter((flag) => !flags[2]?.includes(flag)).join("");
      if (flags[3] === ")") return "";
    }
    let opening = flags ? "?:" : this.eat(/\?(?:<?[=!]|>)/y)?.[0];
    if (opening === undefined) {
      const name = this.eat(/\?<([A-Za-z][A-Za-z\d]*)>/y)?.[1];
      if (!name && this.eat(/\?/y)) this.fail("Java has no such kind of group.", start);
      if (name && this.groupNames.has(name)) this.fail(`Another group is named "${name}".`, start);
      opening = `?<g${++this.groupCount}>`;
      if (name) this.groupNames.set(name, this.groupCount);
    }
    const body = this.alternation();
    if (!this.eat(/\)/y)) this.fail('This group lacks its closing ")".', start, start + 1);
    this.flags = outerFlags;
    return opening === "?>" ? this.atomic(body) : `(${opening}${body})`;
  }

  private characterClass(start: number): CharacterSet {
    const negated = this.eat(/\^/y);
    const operands: CharacterSet[][] = [[]];
    for (let first = true; ; first = false) {
      this.skipIgnored();
      if (this.at >= this.source.length) this.fail('This class lacks its closing "]".', start, start + 1);
      if (!this.quoting && !first && this.eat(/\]/y)) break;
      if (!this.quoting && this.eat(/&&/y)) operands.push([]);
      else operands[operands.length - 1].push(this.classRange());
    }
    const set = intersectionOf(operands.filter((items) => items.length > 0).map(unionOf));
    return negated ? negationOf(set) : set;
  }

  private classRange(): CharacterSet {
    const start = this.at;
    const low = this.classItem();
    if (typeof low !== "number") return low;
    const high = !this.quoting && this.eat(/-(?=[^[\]])/y) ? this.classItem() : low;
    if (typeof high !== "number" || high < low) this.fail("This is not a range of characters.", start);
    return characterRange(low, high, this.flags);
  }

  /** One character's code, or a set of characters. */
  private classItem(): number | CharacterSet {
    const start = this.at;
    if (!this.quoting && this.eat(/\[/y)) return this.nested(start, () => this.characterClass(start));
    if (this.quoting || !this.eat(/\\/y)) return this.character(start);
    const property = this.eat(/([pP])(?:\{([^}]*)\}|([A-Z]))/y);
    if (property) {
      const name = property[2] ?? property[3];
      const set = propertySet(name, this.flags) ?? this.fail(`The property "${name}" is not supported.`, start);
      return property[1] === "P" ? negationOf(set) : set;
    }
    const code = this.escapedCode();
    if (code !== undefined) return code <= 0x10ffff ? code : this.fail("Unicode has no such character.", start);
    const letter = this.eat(/[A-Za-z\d]/y)?.[0];
    if (!letter) return this.character(start);
    return CONTROLS[letter] ?? escapedSet(letter, this.flags) ?? this.fail(`\\${letter} is not supported here.`, start);
  }

  private escapedCode(): number | undefined {
    const pair = this.eat(/u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})/iy);
    if (pair) return String.fromCharCode(Number.parseInt(pair[1], 16), Number.parseInt(pair[2], 16)).codePointAt(0);
    const hex = this.eat(/x([\da-fA-F]{2})|x\{([\da-fA-F]+)\}|u([\da-fA-F]{4})/y);
    if (hex) return Number.parseInt(hex[1] ?? hex[2] ?? hex[3], 16);
    const octal = this.eat(/0([0-3][0-7]{2}|[0-7]{1,2})/y);
    if (octal) return Number.parseInt(octal[1], 8);
    const control = this.eat(/c(.)/y);
    return control && control[1].charCodeAt(0) ^ 64;
  }

  private character(start: number): number {
    return this.eat(/[\s\S]/uy)?.[0].codePointAt(0) ?? this.fail("Nothing follows this backslash.", start);
  }

  /** Passes the marks that open and close a quotation and, under `(?x)`, space and comments. */
  private skipIgnored(): void {
    for (;;) {
      if (this.eat(this.quoting ? /\\E/y : /\\Q/y)) this.quoting = !this.quoting;
      else if (this.quoting || !this.flags.includes("x") || !this.eat(/\s+|#.*/y)) return;
    }
  }

  private nested<Result>(start: number, parse: () => Result): Result {
    if (++this.depth > MAX_NESTING) this.fail(`A regular expression can nest at most ${MAX_NESTING} deep.`, start);
    const result = parse();
    this.depth--;
    return result;
  }

  private eat(form: RegExp): RegExpExecArray | undefined {
    form.lastIndex = this.at;
    const found = form.exec(this.source) ?? undefined;
    if (found) this.at = form.lastIndex;
    return found;
  }

  private fail(message: string, start: number, end = Math.max(this.at, start + 1)): never {
    throw new PatternError(message, { start: this.offset + start, end: this.offset + end });
  }
}
