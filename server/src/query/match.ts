// Compiles a pattern into a backtracking matcher that never tries the same dead end twice in one tree.
import { basicCategory, type Description, predicateOf } from "./description";
import { Nodes } from "./nodes";
import type { Constraint, NodePattern, NodeTest, Pattern, VariableGroup } from "./pattern";
import { NO_ROLES, type NodeRoles } from "./roles";

/**
 * A register holds the tree node that a pattern node is at, a named node, or a variable's text.
 * Its key is that pattern node, `=name` or `%variable`.
 */
type Key = NodePattern | string;

interface Register {
  value: number | string | undefined;
}

/** The rest of a match from some point on. Its result depends only on the tree and the registers in `reads`. */
interface Step {
  readonly run: () => boolean;
  readonly reads: ReadonlySet<Key>;
}

const DONE: Step = { run: () => true, reads: new Set() };
/** Past this many dead ends at one step they are forgotten, which costs time but bounds memory. */
const MAX_DEAD_ENDS = 200_000;

export class Matcher {
  readonly nodes = new Nodes();
  private roles = NO_ROLES;
  private treeNumber = 0;
  private readonly registers = new Map<Key, Register>();
  /** The names and variables now bound, in order, so that backtracking can unbind them. */
  private readonly trail: Register[] = [];
  private readonly alone = new Map<Constraint, Step>();
  private readonly visits: readonly ((node: number) => boolean)[];

  constructor(pattern: Pattern) {
    this.visits = pattern.alternatives.map((node) => this.visitOf(node, DONE).visit);
  }

  /** Calls `onMatch` for each matching node of the tree in `nodes`, while its first match's bindings are in place. */
  run(roles: NodeRoles, onMatch: (node: number) => void): void {
    this.roles = roles;
    this.treeNumber++;
    const { visits } = this;
    for (let node = 0; node < this.nodes.count; node++) {
      for (let alternative = 0; alternative < visits.length; alternative++) {
        if (!visits[alternative](node)) continue;
        onMatch(node);
        this.unbind(0);
        break;
      }
    }
  }

  /** The named nodes, by their numbers, and the variables' texts. */
  *bindings(): Generator<[name: string, value: number | string]> {
    for (const [key, { value }] of this.registers) {
      if (typeof key === "string" && value !== undefined) yield [key.slice(1), value];
    }
  }

  private visitOf(pattern: NodePattern, next: Step): { visit: (node: number) => boolean; reads: Set<Key> } {
    const rest = pattern.constraint ? this.stepOf(pattern.constraint, pattern, next) : next;
    const reads = new Set(rest.reads);
    reads.delete(pattern);
    if (pattern.name !== undefined) reads.delete(`=${pattern.name}`);
    const { test } = pattern;
    for (const key of test.kind === "description" ? variablesOf(test) : [`=${test.name}`]) reads.add(key);

    const fits = this.testOf(test);
    const place = this.register(pattern);
    const named = pattern.name === undefined ? undefined : this.register(`=${pattern.name}`);
    const { run } = rest;
    const { trail } = this;
    if (!named && variablesOf(test).length === 0) {
      if (rest === DONE) return { visit: fits, reads };
      const visit = (node: number): boolean => {
        if (!fits(node)) return false;
        place.value = node;
        return run();
      };
      return { visit, reads };
    }
    const visit = (node: number): boolean => {
      const mark = trail.length;
      if (!fits(node)) return this.unbind(mark);
      place.value = node;
      if (named) this.bind(named, node);
      return run() || this.unbind(mark);
    };
    return { visit, reads };
  }

  private testOf(test: NodeTest): (node: number) => boolean {
    const { nodes } = this;
    if (test.kind === "description") {
      if (test.groups.length > 0) return this.capturingTest(test.description, test.groups);
      const fits = predicateOf(test.description);
      return (node) => fits(nodes, node);
    }
    const other = this.register(`=${test.name}`);
    if (test.kind === "backreference") return (node) => node === other.value;
    return (node) =>
      typeof other.value === "number" && this.textOf(node, test.basic) === this.textOf(other.value, test.basic);
  }

  /** Without a regular expression, any group's number stands for the whole label. */
  private capturingTest(description: Description, groups: readonly VariableGroup[]): (node: number) => boolean {
    const fits = predicateOf({ ...description, negated: false });
    const regex = description.labels.kind === "regex" ? description.labels.regex : undefined;
    const captures = groups.map(({ group, variable }) => ({ group, register: this.register(`%${variable}`) }));
    const capture = (node: number): boolean => {
      if (!fits(this.nodes, node)) return false;
      const text = this.textOf(node, description.basic);
      const match = regex?.expression.exec(text);
      return captures.every(({ group, register }) => {
        const captured = regex ? match?.[regex.groups[group]] : text;
        if (register.value !== undefined) return register.value === captured;
        if (captured !== undefined) this.bind(register, captured);
        return true;
      });
    };
    return description.negated ? (node) => !this.probe(() => capture(node)) : capture;
  }

  /** Matches the constraint at `subject`, and then `next`, trying other matches only if `next` could tell them apart. */
  private stepOf(constraint: Constraint, subject: NodePattern, next: Step): Step {
    if (next === DONE) return this.stepAlone(constraint, subject);
    const affectsNext = boundBy(constraint).some((key) => next.reads.has(key));
    // Tregex keeps to the first match of a single optional relation.
    const keepsFirst = constraint.kind === "optional" && constraint.part.kind === "relation";
    if (affectsNext && !keepsFirst) return this.backtrackingStep(constraint, subject, next);
    const first = this.stepAlone(constraint, subject);
    const run = (): boolean => {
      const mark = this.trail.length;
      return first.run() && (next.run() || this.unbind(mark));
    };
    return { run, reads: union(first, next) };
  }

  private stepAlone(constraint: Constraint, subject: NodePattern): Step {
    const step = this.alone.get(constraint) ?? this.backtrackingStep(constraint, subject, DONE);
    this.alone.set(constraint, step);
    return step;
  }

  private backtrackingStep(constraint: Constraint, subject: NodePattern, next: Step): Step {
    const { nodes } = this;
    const place = this.register(subject);
    switch (constraint.kind) {
      case "relation": {
        const { relation } = constraint;
        const { visit, reads } = this.visitOf(constraint.target, next);
        return this.remembering(subject, reads, (node) => relation(nodes, node, visit, this.roles));
      }
      case "role": {
        const run = (): boolean => constraint.holds(this.roles, Number(place.value)) && next.run();
        return { run, reads: new Set([subject, ...next.reads]) };
      }
      case "and":
        return constraint.parts.reduceRight((rest, part) => this.stepOf(part, subject, rest), next);
      case "or": {
        const steps = constraint.parts.map((part) => this.stepOf(part, subject, next));
        return { run: () => steps.some((step) => step.run()), reads: union(...steps) };
      }
      case "not": {
        const part = this.stepAlone(constraint.part, subject);
        return { run: () => !this.probe(part.run) && next.run(), reads: union(part, next) };
      }
      case "optional": {
        const part = this.stepAlone(constraint.part, subject);
        if (next === DONE) return { run: () => part.run() || true, reads: part.reads };
        const through = this.stepOf(constraint.part, subject, next);
        return { run: () => (this.probe(part.run) ? through.run() : next.run()), reads: union(through, next) };
      }
    }
  }

  /** Remembers where `attempt` fails, by its subject and by whatever else it reads. This keeps matching polynomial. */
  private remembering(subject: NodePattern, reads: ReadonlySet<Key>, attempt: (node: number) => boolean): Step {
    const place = this.register(subject);
    const others = [...reads].filter((key) => key !== subject).map((key) => this.register(key));
    let failedIn = new Int32Array(0);
    const runPlain = (): boolean => {
      const node = place.value as number;
      if (node >= failedIn.length) failedIn = new Int32Array(2 * this.nodes.count);
      if (failedIn[node] === this.treeNumber) return false;
      if (attempt(node)) return true;
      failedIn[node] = this.treeNumber;
      return false;
    };
    const deadEnds = new Set<string>();
    let treeNumber = 0;
    const runBound = (): boolean => {
      if (others.every(({ value }) => value === undefined)) return runPlain();
      if (treeNumber !== this.treeNumber || deadEnds.size > MAX_DEAD_ENDS) deadEnds.clear();
      treeNumber = this.treeNumber;
      // No label holds a line break or a tab.
      let state = `${place.value}`;
      for (const { value } of others) state += `\n${value ?? "\t"}`;
      if (deadEnds.has(state)) return false;
      if (attempt(place.value as number)) return true;
      deadEnds.add(state);
      return false;
    };
    return { run: others.length === 0 ? runPlain : runBound, reads: new Set([subject, ...reads]) };
  }

  private textOf(node: number, basic: boolean): string {
    return basic ? basicCategory(this.nodes.values[node]) : this.nodes.values[node];
  }

  private register(key: Key): Register {
    const register = this.registers.get(key) ?? { value: undefined };
    this.registers.set(key, register);
    return register;
  }

  private bind(register: Register, value: number | string): void {
    register.value = value;
    this.trail.push(register);
  }

  /** Returns false, as the step that backtracks does. */
  private unbind(mark: number): false {
    const { trail } = this;
    while (trail.length > mark) (trail.pop() as Register).value = undefined;
    return false;
  }

  /** Whether `run` succeeds, keeping nothing that it binds. */
  private probe(run: () => boolean): boolean {
    const mark = this.trail.length;
    const found = run();
    this.unbind(mark);
    return found;
  }
}

function union(...steps: Step[]): Set<Key> {
  return new Set(steps.flatMap((step) => [...step.reads]));
}

function variablesOf(test: NodeTest): string[] {
  return test.kind === "description" ? test.groups.map(({ variable }) => `%${variable}`) : [];
}

/** The names and variables that a match of the constraint can leave bound. */
function boundBy(constraint: Constraint | undefined): string[] {
  switch (constraint?.kind) {
    case "relation": {
      const { test, name } = constraint.target;
      return [
        ...(name === undefined ? [] : [`=${name}`]),
        ...variablesOf(test),
        ...boundBy(constraint.target.constraint),
      ];
    }
    case "and":
    case "or":
      return constraint.parts.flatMap(boundBy);
    case "optional":
      return boundBy(constraint.part);
    default:
      return [];
  }
}
