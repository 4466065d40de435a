// A parsed search pattern, and the limits on its size.
import { InputError, type TextRange } from "../treebank/problem";
import type { Description } from "./description";
import type { Relation } from "./relations";
import type { RoleCondition } from "./roles";

export const MAX_PATTERN_LENGTH = 100_000;
export const MAX_NESTING = 100;
export const MAX_PATTERN_NODES = 500;

/** A fault in a pattern, with its offsets there. */
export class PatternError extends InputError {
  readonly range: TextRange;

  constructor(message: string, { start, end }: TextRange) {
    super(message);
    this.range = { start, end };
  }
}

/** A part of a pattern that does not mean what it seems to, but is accepted because Tregex accepts it. */
export interface PatternWarning extends TextRange {
  readonly message: string;
}

/** The `#1%index` after a regular expression. */
export interface VariableGroup {
  readonly group: number;
  readonly variable: string;
}

/** What a node must be: of some description, the named node (`=name`), or labelled as that one is (`~name`). */
export type NodeTest =
  | { readonly kind: "description"; readonly description: Description; readonly groups: readonly VariableGroup[] }
  | { readonly kind: "backreference"; readonly name: string }
  | { readonly kind: "link"; readonly name: string; readonly basic: boolean };

export interface NodePattern {
  readonly test: NodeTest;
  readonly name: string | undefined;
  readonly constraint: Constraint | undefined;
}

/** What must hold of a node's surroundings. */
export type Constraint =
  | { readonly kind: "relation"; readonly relation: Relation; readonly target: NodePattern }
  | { readonly kind: "role"; readonly holds: RoleCondition }
  | { readonly kind: "and" | "or"; readonly parts: readonly Constraint[] }
  | { readonly kind: "not" | "optional"; readonly part: Constraint };

export interface Pattern {
  /** A node matches if it fits any of these. */
  readonly alternatives: readonly NodePattern[];
  /** Whether it asks about roles or rolesets, and so needs the trees' annotation. */
  readonly usesRoles: boolean;
  readonly warnings: readonly PatternWarning[];
}
