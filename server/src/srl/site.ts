// Where a predicate stands in its tree: its voice, its sisters, and what lies on the way up to each ancestor.
import { ABSENT } from "../learn/features";
import { hashText, mix } from "../learn/hash";
import type { PredicateKind } from "./languages/language";
import type { Constituent, Sentence } from "./sentence";
import type { Word } from "./words";

/** A verb or noun above the predicate whose arguments the predicate may borrow, as "try" is above "try to go". */
export interface Governor {
  readonly terminal: Constituent;
  /** The hash of its voice, of whether it has an object before the path, and of the phrase that holds the path. */
  readonly construction: number;
}

/** An ancestor of the predicate, and what the path passes on its way there. */
export interface Level {
  readonly ancestor: Constituent;
  /** The ancestor's child that holds the predicate. */
  readonly below: Constituent;
  readonly path: number;
  /** The path without the predicate's tag, and with repeats folded. */
  readonly foldedPath: number;
  readonly clauses: number;
  readonly subjects: number;
  readonly nominals: number;
  /** Verbs passed that have an object before the path. */
  readonly objects: number;
  readonly coordinations: number;
  readonly governors: number;
  /** The hash of all the governors' constructions. */
  readonly constructions: number;
  /** Clauses passed that open with a wh-phrase. */
  readonly relatives: number;
  /** The highest one at or below this level. */
  readonly governor: Governor | undefined;
  /** The first word of the highest prepositional phrase or subordinate clause passed. */
  readonly marker: number;
}

export function subjectBefore(child: Constituent): Constituent | undefined {
  if (child.parent?.kind !== "clause") return undefined;
  return child.parent.children.findLast((sister) => sister.position < child.position && sister.kind === "nominal");
}

export class Site {
  readonly terminal: Constituent;
  readonly word: Word;
  readonly kind: PredicateKind;
  /** A verb's voice; otherwise the predicate's kind. */
  readonly voice: string;
  /** The children of its parent, itself included. */
  readonly sisters: readonly Constituent[];
  /** The noun phrases among its later sisters. */
  readonly objects: readonly Constituent[];
  /** From its parent up to the root. */
  readonly levels: Level[] = [];
  /** The overt subject of its own clause. */
  readonly subject: Constituent | undefined;
  /** The nearest. */
  readonly governor: Governor | undefined;

  constructor(
    readonly sentence: Sentence,
    readonly position: number,
  ) {
    this.terminal = sentence.terminals[position];
    this.word = sentence.words[position];
    this.kind = sentence.language.predicateKinds.get(this.terminal.category) ?? "verb";
    this.voice = this.kind === "verb" ? sentence.language.voice(this.terminal) : this.kind;
    this.sisters = this.terminal.parent?.children ?? [];
    this.objects = this.sisters.filter((sister) => sister.start > position && sister.kind === "nominal");
    for (let below = this.terminal; below.parent; below = below.parent) {
      this.levels.push(this.levelAbove(below, below.parent));
    }
    const clause = this.levels.find((level) => level.ancestor.kind === "clause");
    this.subject = clause && subjectBefore(clause.below);
    this.governor = this.levels.find((level) => level.governor)?.governor;
  }

  /** The lowest ancestor of the predicate that lies above the constituent too. */
  levelOf(constituent: Constituent): Level {
    let ancestor = constituent.parent;
    while (ancestor?.parent && !ancestor.contains(this.terminal)) ancestor = ancestor.parent;
    return this.levels[this.terminal.depth - 1 - (ancestor?.depth ?? 0)];
  }

  /** The hash of its sisters' categories, with its own place marked. `describe` may say more of a sister. */
  subcategorisation(describe: (sister: Constituent) => number = (sister) => sister.type): number {
    let hash = this.terminal.parent?.type ?? 1;
    for (const sister of this.sisters) {
      if (sister.kind !== "punctuation") hash = mix(hash, sister === this.terminal ? 1 : describe(sister));
    }
    return hash;
  }

  private levelAbove(below: Constituent, ancestor: Constituent): Level {
    const last: Level | undefined = this.levels[this.levels.length - 1];
    const passed = (count: number | undefined, adds: unknown): number => (count ?? 0) + (adds ? 1 : 0);
    const governor = last && this.governorAt(below, ancestor);
    const marks = (below.kind === "prepositional" || below.kind === "subordinate") && below.start < this.position;
    const hasObject = below.children.some((child) => child.kind === "nominal" && child.end <= (last?.below.start ?? 0));
    return {
      ancestor,
      below,
      path: mix(last?.path ?? below.type, ancestor.type),
      foldedPath: last && ancestor.type === below.type ? last.foldedPath : mix(last?.foldedPath ?? 1, ancestor.type),
      clauses: passed(last?.clauses, below.kind === "clause"),
      subjects: passed(last?.subjects, last && subjectBefore(last.below)),
      nominals: passed(last?.nominals, below.kind === "nominal" && ancestor.kind !== "nominal"),
      objects: passed(last?.objects, below.kind === "verbal" && hasObject),
      coordinations: passed(last?.coordinations, below.coordinated),
      governors: passed(last?.governors, governor),
      constructions: governor ? mix(last.constructions, governor.construction) : (last?.constructions ?? 1),
      relatives: passed(last?.relatives, below.children[0]?.kind === "wh"),
      governor: governor ?? last?.governor,
      marker:
        marks && below.children[0] !== last?.below ? this.sentence.words[below.start].form : (last?.marker ?? ABSENT),
    };
  }

  /** Auxiliaries and conjuncts govern nothing. */
  private governorAt(below: Constituent, ancestor: Constituent): Governor | undefined {
    const { headChild, headTerminal: terminal } = ancestor;
    if (headChild === below || !this.sentence.language.predicateKinds.has(terminal.category)) return undefined;
    if (ancestor.kind === "verbal" ? below.kind === "verbal" : ancestor.kind !== "nominal" && ancestor.kind !== "other")
      return undefined;
    if (ancestor.coordinated && below.type === headChild?.type) return undefined;
    const hasObject = ancestor.children.some(
      (child) => child.kind === "nominal" && child !== headChild && child.end <= below.start,
    );
    const voice = ancestor.kind === "verbal" ? hashText(this.sentence.language.voice(terminal)) : ancestor.type;
    return { terminal, construction: mix(mix(voice, Number(hasObject)), below.type) };
  }
}
