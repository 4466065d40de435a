// Keeps one document's problems, unit by unit, so that after an edit only what it touched is checked again.
import { type Diagnostic, DiagnosticSeverity, type Location } from "vscode-languageserver";
import type { RuleCode, Severity } from "../lint/rules";
import type { Segment } from "./document";
import { checkUnit, type Depth, type Issue, isSameUnit, type Site, type Unit } from "./issues";

export class ProblemStore {
  /** By the first segment of each unit that has any. */
  private readonly found = new Map<Segment, readonly Issue[]>();
  private readonly checked = new WeakMap<Segment, { readonly unit: Unit; readonly depth: Depth }>();

  /** Returns whether the problems may have changed. */
  check(unit: Unit, depth: Depth): boolean {
    const [first] = unit.segments;
    const known = this.checked.get(first);
    if (known && known.depth >= depth && isSameUnit(known.unit, unit)) return false;
    const issues = checkUnit(unit, depth);
    const hadIssues = this.forget(unit.segments);
    this.checked.set(first, { unit, depth });
    if (issues.length > 0) this.found.set(first, issues);
    return hadIssues || issues.length > 0;
  }

  /** Returns whether any of them had problems. */
  forget(segments: readonly Segment[]): boolean {
    const { size } = this.found;
    for (const segment of segments) {
      this.found.delete(segment);
      this.checked.delete(segment);
    }
    return this.found.size < size;
  }

  issues(): Issue[] {
    return [...this.found.values()].flat();
  }
}

const SEVERITY: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** An issue at one of the places where it is shown. */
export interface Shown {
  readonly issue: Issue;
  readonly at: Site;
}

export function offsetOf({ segment, range }: Site): number {
  return segment.offset + range.start;
}

/** At most `limit`, the gravest and then the nearest to `attention`, but always those right there. */
export function mostPressing(shown: readonly Shown[], attention: number, limit: number): readonly Shown[] {
  if (shown.length <= limit) return shown;
  const distance = ({ at }: Shown): number => Math.abs(offsetOf(at) - attention);
  const nearest = shown.toSorted((a, b) => distance(a) - distance(b));
  const gravest = nearest.splice(limit / 4).sort((a, b) => SEVERITY[a.issue.severity] - SEVERITY[b.issue.severity]);
  return nearest.concat(gravest.slice(0, limit - nearest.length));
}

/** The fields that every diagnostic of a rule has. `pageOf` gives the address of the rule's page. */
export function ruleFields(
  code: RuleCode,
  severity: Severity,
  pageOf: (code: RuleCode) => string,
): Omit<Diagnostic, "range" | "message"> {
  return { source: "rolecall", code, codeDescription: { href: pageOf(code) }, severity: SEVERITY[severity] };
}

export function diagnosticOf({ issue, at }: Shown, pageOf: (code: RuleCode) => string): Diagnostic {
  const locationOf = ({ document, segment, range }: Site): Location => ({
    uri: document.uri,
    range: document.rangeOf(range, segment),
  });
  const twin = at === issue.site ? issue.echo : issue.site;
  const message = at === issue.site ? "The constituent" : "The role in question";
  const related = [...(twin ? [{ site: twin, message }] : []), ...issue.related];
  return {
    ...ruleFields(issue.code, issue.severity, pageOf),
    range: locationOf(at).range,
    message: issue.message,
    relatedInformation: related
      .filter(({ site }) => site.document.has(site.segment))
      .map(({ site, message }) => ({ location: locationOf(site), message })),
  };
}
