// Stage 6 (Yang and Zong 2014, section 4): reranks the joint assignments of a constituent that predicates share.
import { hashText, mix } from "../learn/hash";
import { type Option, optionScores } from "../learn/maxent";
import { argmax } from "../learn/probability";
import type { Weights } from "../learn/weights";
import type { RoleOption } from "./base";
import type { Predicate } from "./predicate";
import { NONE } from "./roles";
import type { Constituent } from "./sentence";
import type { Decision } from "./sequence";
import type { JointTemplate } from "./settings";
import type { Transitions } from "./transitions";

export interface JointWeights {
  readonly weights: Weights;
  /** The words that head temporal and locative adjuncts in the training data. */
  readonly timeWords: Int32Array;
  readonly locationWords: Int32Array;
}

/** A predicate that may have the constituent as an argument. A saved role is its only option. */
export interface Claim {
  readonly predicate: Predicate;
  readonly options: readonly RoleOption[];
}

export interface Assignment extends Option {
  /** A class per claim. */
  readonly roles: readonly number[];
}

/** A saved role, which the reranker takes as it is. */
export interface Evidence {
  readonly predicate: Predicate;
  readonly constituent: Constituent;
  readonly role: number;
}

const ASSIGNMENTS = 10;
/** A predicate has a claim on a constituent that is at least this likely to be its argument. */
const CLAIM = 0.02;

export class JointReranker {
  private readonly timeWords: ReadonlySet<number>;
  private readonly locationWords: ReadonlySet<number>;

  constructor(
    /** Without weights, the most likely assignment stands. */
    private readonly saved: JointWeights | undefined,
    private readonly templates: readonly JointTemplate[],
    private readonly transitions: Transitions,
  ) {
    this.timeWords = new Set(saved?.timeWords);
    this.locationWords = new Set(saved?.locationWords);
  }

  /** Settles each shared constituent in turn, in the decisions. */
  rerank(decisions: readonly Decision[], evidence: readonly Evidence[]): void {
    for (const { constituent, claims, settle } of sharedConstituents(decisions, evidence)) {
      const assignments = this.assignments(constituent, claims);
      const best = argmax(this.scores(assignments));
      if (best > 0) settle(assignments[best].roles);
    }
  }

  scores(assignments: readonly Assignment[]): number[] {
    return this.saved ? optionScores(this.saved.weights, assignments) : assignments.map(({ prior }) => prior);
  }

  /** The most likely by the claims' own probabilities, best first. The claims are in the order of their predicates. */
  assignments(constituent: Constituent, claims: readonly Claim[], count = ASSIGNMENTS): Assignment[] {
    let best = [{ roles: [] as number[], prior: 0 }];
    for (const { options } of claims) {
      best = best
        .flatMap(({ roles, prior }) =>
          options.map(({ role, probability }) => ({ roles: [...roles, role], prior: prior + Math.log(probability) })),
        )
        .sort((a, b) => b.prior - a.prior)
        .slice(0, count);
    }
    return best.map(({ roles, prior }) => {
      const features: number[] = [];
      for (let at = 1; at < claims.length; at++) {
        for (const template of this.templates) {
          const values = this.valuesOf(
            template,
            constituent,
            claims[at - 1].predicate,
            claims[at].predicate,
            roles[at - 1],
            roles[at],
          );
          const name = hashText(template);
          for (const [part, value] of values.entries()) features.push(mix(name + part, value));
        }
      }
      return { roles, prior, features };
    });
  }

  /** A template's features for two neighbouring claims: the paper's own first, then any that back off from it. */
  private valuesOf(
    template: JointTemplate,
    shared: Constituent,
    first: Predicate,
    second: Predicate,
    firstRole: number,
    secondRole: number,
  ): number[] {
    const roles = mix(firstRole, secondRole);
    switch (template) {
      case "RT":
        return [Math.round(Math.log(this.transitions.affinity(firstRole, secondRole))), roles];
      case "RPS":
        return [mix(mix(roles, first.lemma), second.lemma), mix(roles, first.lemma), mix(roles, second.lemma)];
      case "RPSWR": {
        const ordered = mix(mix(roles, orderOf(shared, first)), orderOf(shared, second));
        return [mix(mix(ordered, first.lemma), second.lemma), ordered];
      }
      case "RPTS":
        return [mix(roles, shared.type)];
      case "RHWS":
        return [mix(roles, shared.head.form)];
      case "RHWPS":
        return [mix(roles, shared.head.tag)];
      case "TLC": {
        const { lemma } = shared.content.head;
        return [mix(roles, Number(this.timeWords.has(lemma)) + 2 * Number(this.locationWords.has(lemma)))];
      }
      case "GOV": {
        const level = second.site.levelOf(first.site.terminal);
        const link = mix(mix(level.foldedPath, hashText(first.site.voice)), hashText(second.site.voice));
        const agreement = mix(firstRole, secondRole === NONE ? 0 : secondRole === firstRole ? 1 : 2);
        return [
          mix(roles, link),
          mix(mix(agreement, level.foldedPath), first.roleset),
          mix(mix(agreement, link), shared.type),
        ];
      }
    }
  }
}

/** Whether the constituent precedes the predicate, reversed for a passive. */
function orderOf(shared: Constituent, { site }: Predicate): number {
  return Number(shared.start < site.position !== (site.voice === "passive"));
}

export interface SharedConstituent {
  readonly constituent: Constituent;
  readonly claims: readonly Claim[];
  /** Imposes a class per claim. */
  settle(roles: readonly number[]): void;
}

/** The constituents with several claims, one of them in doubt. Each is read only when the last has been settled. */
export function* sharedConstituents(
  decisions: readonly Decision[],
  evidence: readonly Evidence[],
): Generator<SharedConstituent> {
  const places = new Map<Constituent, { decision: Decision; at: number }[]>();
  for (const decision of decisions) {
    for (const [at, { constituent }] of decision.candidates.entries()) {
      places.set(constituent, [...(places.get(constituent) ?? []), { decision, at }]);
    }
  }
  for (const [constituent, candidates] of places) {
    const saved = evidence.filter((each) => each.constituent === constituent);
    if (candidates.length + saved.length < 2) continue;
    const claims: (Claim & { settle?: (role: number) => void })[] = [
      ...saved.map(({ predicate, role }) => ({ predicate, options: [{ role, probability: 1 }] })),
      ...candidates
        .map(({ decision, at }) => ({
          predicate: decision.predicate,
          options: decision.marginals(at, true),
          settle: (role: number) => decision.settle(at, role),
        }))
        .filter(({ options }) => options.some(({ role, probability }) => role !== NONE && probability >= CLAIM)),
    ].sort((a, b) => a.predicate.site.position - b.predicate.site.position);
    if (claims.length < 2 || claims.every(({ options }) => options.length === 1)) continue;
    const settle = (roles: readonly number[]): void => {
      for (const [at, claim] of claims.entries()) claim.settle?.(roles[at]);
    };
    yield { constituent, claims, settle };
  }
}
