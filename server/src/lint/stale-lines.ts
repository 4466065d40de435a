// Finds the pointer lines that have lost their trees, and the trees that they were written for.
import type { PlacedRecord } from "../propbank/annotation";
import { type Fit, fitOfLine, fitOfWord, targetsOf } from "../propbank/follow/fit";
import { groupBy, range } from "../propbank/follow/sequence";
import { type LineHeader, type PointerLine, parsePointerLine } from "../propbank/pointer-line";
import { plural, quote } from "../propbank/source";
import type { TextEdit } from "../treebank/text-edit";
import { isDamaged, type Tree, wordOf } from "../treebank/tree";
import type { StaleCause, TreeList } from "./stale";
import { realignTerminals } from "./stale-terminals";

export interface Line extends PointerLine {
  readonly header: LineHeader;
  readonly record: PlacedRecord;
}

/** The lines that name one tree. Whatever happened to that tree happened to them all. */
interface Group {
  readonly sentence: number;
  readonly lines: readonly Line[];
  /** Against the tree that they name. */
  readonly fit: Fit;
  /** The tree that they were written for, once that is certain. */
  home?: number;
}

/** How many trees on either side are searched for a group's home. Longer shifts are found from neighbours. */
const REACH = { misfit: 500, possible: 3 };
/** How many searches may fail before a file is taken to be annotation of some other text. */
const MAX_FAILURES = 200;
/** These are in so many sentences that one of them alone proves nothing. */
const COMMON = /^(?:be|have|do|say)\b/;

export function staleLines(records: readonly PlacedRecord[], trees: TreeList, fits: readonly Fit[]): StaleCause[] {
  if (fits.every((fit) => fit === "named")) return [];
  const groups = [...groupBy(records.keys(), (row) => records[row].tree)].flatMap(([sentence, rows]): Group[] => {
    let lines: Line[] | undefined;
    const group = {
      sentence: sentence ?? 0,
      fit: together(rows.map((row) => fits[row])),
      get lines(): Line[] {
        lines ??= rows.flatMap((row) => lineOf(records[row]) ?? []);
        return lines;
      },
    };
    return sentence === undefined || (isSuspect(group) && group.lines.length === 0) ? [] : [group];
  });
  groups.sort((a, b) => a.sentence - b.sentence);
  findHomes(groups, trees);
  return causesOf(groups, trees);
}

function lineOf(record: PlacedRecord): Line | undefined {
  const line = parsePointerLine(record.text);
  return line.header && { ...line, header: line.header, record };
}

function fitOfGroup(lines: readonly Line[], tree: Tree | undefined): Fit {
  return tree ? together(lines.map((line) => fitOfLine(line, tree))) : "misfit";
}

function together(fits: readonly Fit[]): Fit {
  if (fits.includes("misfit")) return "misfit";
  const named = fits.filter((fit) => fit === "named").length;
  return 2 * named > fits.length || (2 * named === fits.length && named > 1) ? "named" : "possible";
}

function isSuspect({ fit }: Group): boolean {
  return fit !== "named";
}

function shiftOf(group: Group | undefined): number | undefined {
  return group?.home === undefined ? undefined : group.home - group.sentence;
}

function findHomes(groups: readonly Group[], trees: TreeList): void {
  const fitsAt = (group: Group, home: number): boolean =>
    home >= 0 && fitOfGroup(group.lines, trees.at(home)) === "named";
  const candidates = new Map<Group, number[]>();
  let failures = 0;
  let shift = 0;
  for (const [at, group] of groups.entries()) {
    if (group.fit === "named") group.home = group.sentence;
    else if (shift !== 0 && fitsAt(group, group.sentence + shift)) group.home = group.sentence + shift;
    else if (
      failures < MAX_FAILURES &&
      (group.fit === "misfit" || group.lines.length > 1 || isSuspect(groups[at + 1] ?? group))
    ) {
      const near = Math.min(group.sentence + shift, trees.length);
      const reach = REACH[group.fit];
      const found = range(Math.max(0, near - reach), Math.min(trees.length, near + reach)).filter((home) =>
        fitsAt(group, home),
      );
      candidates.set(group, found);
      if (found.length === 1 && isTelling(group)) group.home = found[0];
      else if (group.fit === "misfit") failures++;
    }
    shift = shiftOf(group) ?? shift;
  }
  // Weaker evidence counts where a neighbour moved by as much.
  for (const order of [groups, groups.toReversed()]) {
    for (const [at, group] of order.entries()) {
      const neighbour = shiftOf(order[at - 1]);
      if (!neighbour) continue;
      const home = group.sentence + neighbour;
      const next = order[at + 1];
      const isEnclosed = shiftOf(next) === neighbour;
      // A line such as "0 1 be.01" can fit its old number by chance.
      const isChance = group.home === group.sentence && (isEnclosed || (!next && order === groups));
      if ((group.home === undefined || isChance) && fitsAt(group, home)) group.home = home;
      else if (group.home === undefined && isEnclosed && fitOfGroup(group.lines, trees.at(home)) !== "misfit")
        group.home = home;
    }
  }
  // Two weak groups that each fit one tree, the same distance away, bear each other out.
  for (const [at, group] of groups.entries()) {
    const next = groups[at + 1];
    if (group.home !== undefined || !next || next.home !== undefined) continue;
    const agreed = candidates
      .get(group)
      ?.filter((home) => candidates.get(next)?.includes(home + next.sentence - group.sentence));
    if (agreed?.length === 1) [group.home, next.home] = [agreed[0], agreed[0] + next.sentence - group.sentence];
  }
  for (const [home, rivals] of groupBy(groups, (group) => group.home)) {
    if (rivals.length > 1) for (const rival of rivals) if (rival.sentence !== home) rival.home = undefined;
  }
}

/** Whether fitting just one tree is too much to be chance. */
function isTelling({ lines, fit }: Group): boolean {
  return lines.length > 1 || (fit === "misfit" && !COMMON.test(lines[0].header.fields.roleset.text));
}

/** A lone line that fits, on a word such as "sale" for sell.01, proves nothing by the lemma's also standing nearby. */
function isOddlySpelt({ lines, fit }: Group, tree: Tree): boolean {
  if (fit !== "possible" || lines.length !== 1) return false;
  const { terminal, fields } = lines[0].header;
  return wordOf(tree.terminals[terminal])[0].toLowerCase() === fields.roleset.text[0];
}

function causesOf(groups: readonly Group[], trees: TreeList): StaleCause[] {
  const causes: StaleCause[] = [];
  const taken = new Set(groups.map(({ home }) => home));
  const placed = groups.filter(({ home }) => home !== undefined);
  const runs: Group[][] = [];
  for (const group of placed) {
    const run = runs.at(-1);
    if (run && shiftOf(run[0]) === shiftOf(group)) run.push(group);
    else runs.push([group]);
  }
  for (const run of runs) if (shiftOf(run[0]) !== 0) causes.push(shiftCause(run));

  let next = 0;
  let lost: Group[] = [];
  const endLost = (): void => {
    if (lost.length > 0)
      causes.push(
        lostCause(
          lost.flatMap(({ lines }) => lines),
          trees,
        ),
      );
    lost = [];
  };
  for (const group of groups) {
    if (group.home !== undefined) {
      next++;
      endLost();
      continue;
    }
    const shifts = new Set(
      [next > 0 ? shiftOf(placed[next - 1]) : 0, shiftOf(placed[next])].filter((shift) => shift !== undefined),
    );
    const isInStep = shifts.has(0) && !taken.has(group.sentence);
    const own = trees.at(group.sentence);
    if (isInStep && own && (isDamaged(own) || isOddlySpelt(group, own))) continue;
    const homes = [...shifts].map((shift) => group.sentence + shift).filter((home) => home >= 0 && !taken.has(home));
    const found = homes.flatMap((home) => terminalCause(group, home, trees.at(home)) ?? []);
    if (found.length === 1) causes.push(found[0]);
    else if (!isInStep || !own) lost.push(group);
    else if (group.fit === "misfit") {
      // Lines that name their predicates show that this is their tree, and are sound.
      const isHome = group.lines.some((line) => fitOfLine(line, own) === "named");
      lost.push({ ...group, lines: group.lines.filter((line) => !isHome || fitOfLine(line, own) === "misfit") });
    }
  }
  endLost();
  return causes;
}

function cause(lines: readonly Line[], message: string, repair: readonly TextEdit[]): StaleCause {
  const { record, header } = lines[0];
  const [start, end] = [record.offset + header.fields.tree.start, record.offset + header.fields.terminal.end];
  return { code: "stale-annotation", message, start, end, records: lines.map((line) => line.record), repair };
}

function renumber({ record, header }: Line, home: number): TextEdit[] {
  const { start, end } = header.fields.tree;
  return home === header.tree ? [] : [{ start: record.offset + start, end: record.offset + end, text: `${home}` }];
}

function treesNamed(first: number, last: number): string {
  return first === last ? `tree ${first}` : `trees ${first} to ${last}`;
}

function shiftCause(run: readonly Group[]): StaleCause {
  const [first, last] = [run[0].sentence, run[run.length - 1].sentence];
  const shift = shiftOf(run[0]) ?? 0;
  const lines = run.flatMap((group) => group.lines);
  const message =
    `Trees were added, removed or moved after they were annotated: the annotation of ${treesNamed(first, last)} ` +
    `(${plural(lines.length, "proposition")}) belongs to ${treesNamed(first + shift, last + shift)}.`;
  return cause(
    lines,
    message,
    lines.flatMap((line) => renumber(line, line.header.tree + shift)),
  );
}

function terminalCause({ lines }: Group, home: number, tree: Tree | undefined): StaleCause | undefined {
  const found = tree && !isDamaged(tree) ? realignTerminals(lines, tree) : undefined;
  if (!found) return undefined;
  const change = `${found.shift > 0 ? "gained" : "lost"} ${plural(Math.abs(found.shift), "terminal")}`;
  const message = `Tree ${home} has ${change} since it was annotated, so these pointers name the wrong nodes.`;
  if (!found.edits) return cause(lines, `${message} Where it changed is not certain: correct them by hand.`, []);
  return cause(lines, message, [...found.edits, ...lines.flatMap((line) => renumber(line, home))]);
}

function lostCause(lines: readonly Line[], trees: TreeList): StaleCause {
  const [line] = lines;
  const { tree: sentence, terminal, fields } = line.header;
  const tree = trees.at(sentence);
  const word = tree?.terminals[terminal];
  let evidence = `the file has only ${plural(trees.length, "tree")}`;
  if (tree && !word) evidence = `it has only ${plural(tree.terminals.length, "terminal")}`;
  else if (word && fitOfWord(targetsOf(line), word) !== "named")
    evidence = `terminal ${terminal} is ${quote(wordOf(word))}`;
  else if (word) evidence = "its pointers do not name that tree's nodes";
  const others = lines
    .slice(1)
    .map(({ header }) => `${header.fields.roleset.text} (${header.tree} ${header.terminal})`);
  const listed = others.length > 10 ? [...others.slice(0, 10), `${others.length - 10} more`] : others;
  const message =
    `${quote(fields.roleset.text)} does not fit tree ${sentence}: ${evidence}. It cannot be realigned with certainty` +
    `${others.length > 0 ? `, nor can ${listed.join(", ")}` : ""}.`;
  return cause(lines, message, []);
}
