// The one table of rules. The readers' problems are in it too, and the pages under docs/lint are made from it.

export const SEVERITIES = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function isAtLeast(severity: Severity, minimum: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(minimum);
}

export interface Rule {
  readonly severity: Severity;
  readonly summary: string;
  /** Markdown: why it matters, and what is exempt. */
  readonly explanation: string;
  /** What the quick fix does, where there is one. */
  readonly fix?: string;
  /** Files that together show the fault, by name. */
  readonly example: Readonly<Record<string, string>>;
}

const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS voles)) (PP (IN at) (NP (NN dusk))))) )";
const MICE = "( (S (NP-SBJ (NNS Mice)) (VP (VP (VBP eat)) (CC and) (VP (VBP sleep)) (PP (IN at) (NP (NN noon))))) )";

function owls(...lines: string[]): Rule["example"] {
  return { "owls.mrg": OWLS, "owls.prop": lines.map((line) => `owls.mrg 0 1 gold hunt ${line}`).join("\n") };
}

const TABLE = {
  "tree-syntax": {
    severity: "error",
    summary: "A tree is ill-formed",
    explanation:
      "A bracket is missing or closes nothing, a node is empty, or a word has no tag. The damage stays inside that tree: " +
      "later trees keep their numbers, and its annotation is not checked until it is mended.",
    example: { "owls.mrg": "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt)) )" },
  },
  "failed-parse": {
    severity: "info",
    summary: "A tree is empty",
    explanation: "Parsers write `(())` for a sentence that they could not parse. It keeps its number.",
    example: { "owls.mrg": "(())" },
  },
  "missing-tags": {
    severity: "info",
    summary: "The words of a tree have no tags",
    explanation: "A skeletal tree can be read and searched, but the model needs tags to suggest roles.",
    example: { "owls.mrg": "( (S (NP Owls) (VP hunt (NP voles))) )" },
  },
  "too-large": {
    severity: "error",
    summary: "A sentence is past the limits of size",
    explanation:
      "A tree with thousands of terminals or hundreds of levels is not read, and the message names the limit. " +
      "It is nearly always many trees inside one stray pair of brackets, or many sentences of columns with no blank line between them.",
    example: {},
  },
  "dangling-trace": {
    severity: "warning",
    summary: "A trace has no antecedent",
    explanation:
      "A null element such as `*T*-1` stands for the constituent with the same index, and the tree has none. " +
      "Null elements without an index are exempt, as are trees whose labels were stripped of all function tags and indices.",
    example: { "owls.mrg": "( (S (NP-SBJ (NNS Voles)) (VP (VBP are) (VP (VBN hunted) (NP (-NONE- *-1))))) )" },
  },
  "unreadable-file": {
    severity: "error",
    summary: "A file cannot be read",
    explanation:
      "The file cannot be opened, or its bytes are not text in the encoding in use: `--encoding` names another. " +
      "The other files are still checked.",
    example: {},
  },
  "annotation-syntax": {
    severity: "error",
    summary: "A cell or a pointer line is ill-formed",
    explanation:
      "In columns, a cell cannot be read or its brackets do not pair. In a pointer file, a line lacks its header " +
      "fields, or has an item that is not a pointer with a label, such as `0:1*4:1-ARG0`.",
    example: { "owls.props": "-     (A0*\nhunt  (V*)" },
  },
  "column-count": {
    severity: "error",
    summary: "Predicates and role columns differ in number",
    explanation: "A sentence needs one role column for each predicate, in order, and every row needs every column.",
    example: { "owls.props": "-     (A0*)\nhunt  (V*)\n-     *\nfeed  *" },
  },
  "missing-trees": {
    severity: "info",
    summary: "Pointers name tree files that are absent",
    explanation:
      "One pointer file may serve a corpus of which only a part is at hand. It gets one notice, " +
      "and those lines get only the checks that need no tree.",
    example: { "owls.prop": "elsewhere.mrg 0 1 gold hunt hunt.01 ----- 0:1-ARG0 1:0-rel" },
  },
  "stale-annotation": {
    severity: "error",
    summary: "The annotation no longer fits its trees",
    explanation:
      "Trees or terminals were added or removed after annotation, so that pointers name the wrong nodes, or rows the " +
      "wrong words. It is reported once for each cause, and the propositions concerned get no other check. So is each line of a companion's `.aside` file, where the editor keeps annotation that could not follow an edit.",
    fix: "Realigns the annotation, where that is certain.",
    example: {
      "owls.mrg": `( (INTJ (UH Hush)) )\n${OWLS}`,
      "owls.prop": "owls.mrg 0 1 gold hunt hunt.01 ----- 0:1-ARG0 1:0-rel",
    },
  },
  "frame-syntax": {
    severity: "warning",
    summary: "A frame file is ill-formed",
    explanation: "The file is not well-formed XML. Its rolesets are not reported as unknown.",
    example: { "hunt.xml": '<frameset><predicate lemma="hunt"><roleset id="hunt.01"></predicate></frameset>' },
  },
  "duplicate-predicate": {
    severity: "warning",
    summary: "A predicate is annotated twice",
    explanation:
      "Two propositions have the same word as their predicate. `.DP` rolesets, which are duplicates by design, are exempt.",
    fix: "Removes the later one. That is certain when it is an exact copy.",
    example: owls("hunt.01 ----- 0:1-ARG0 1:0-rel", "hunt.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1"),
  },
  "duplicate-role": {
    severity: "warning",
    summary: "A numbered role occurs twice",
    explanation:
      "A predicate has each numbered role at most once. Write the parts of one argument as pieces (`0:1,4:1`, or `C-A1` " +
      "in columns). Adjuncts may repeat, and `R-` roles, `.DP` rolesets and the Chinese `-PSR`, `-PSE` and `-CRD` are exempt.",
    fix: "Removes an exact copy, which is certain. Otherwise it offers to join the two as pieces, or to remove the later one.",
    example: owls("hunt.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG0"),
  },
  "unknown-roleset": {
    severity: "warning",
    summary: "A roleset is not in the frames",
    explanation:
      "Rolesets differ between releases of the frames, so the message names those in use: `--frames` or the project file " +
      "names others. `.LV`, `.ER`, `.DP`, `.IE`, `.YY` and `.XX` are exempt, as are rolesets whose frame file cannot be read, and those in another script under the English frames.",
    fix: "Offers the lemma's other rolesets.",
    example: owls("hunt.99 ----- 0:1-ARG0 1:0-rel"),
  },
  "unknown-role": {
    severity: "warning",
    summary: "A numbered role is not in its roleset",
    explanation:
      "The frames do not give this roleset that number. `ARGA` is always allowed, `-DSP` and prepositions (`ARG2-on`) " +
      "are ignored, and a bare lemma allows the roles of all its rolesets.",
    example: owls("hunt.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG5"),
  },
  "unknown-label": {
    severity: "warning",
    summary: "A label is no role",
    explanation:
      "The label is neither a numbered role nor a known adjunct, and is most likely mistyped. PropBank I's `ARGM-with`, " +
      "NomBank's `Support` and the labels of predicates in other scripts are exempt.",
    fix: "Offers the roles that differ from it by a slip of the keys.",
    example: owls("hunt.01 ----- 0:1-ARG0 1:0-rel 3:1-ARGM-TPM"),
  },
  "orphan-reference": {
    severity: "warning",
    summary: "An R- role has no base",
    explanation:
      "`R-A0` marks a relative pronoun that stands for the predicate's `A0`, which may come before or after it.",
    fix: "Drops the `R-`.",
    example: { "owls.props": "-     (R-A0*)\nhunt  (V*)" },
  },
  "orphan-continuation": {
    severity: "warning",
    summary: "A C- role continues nothing",
    explanation:
      "`C-A1` is a further piece of an earlier `A1`. Without one it is read, and scored, as `A1`. `C-V` is exempt.",
    fix: "Drops the `C-`, which is certain since it changes no reading. If the role follows, it offers to join the two.",
    example: { "owls.props": "-     (A0*)\nhunt  (V*)\n-     (C-A1*)" },
  },
  "unanchored-link": {
    severity: "warning",
    summary: "A link has no anchor",
    explanation:
      "A link such as `LINK-SLC` ties a node of one of the predicate's arguments to another node. This one names no such node.",
    fix: "Removes the link.",
    example: owls("hunt.01 ----- 0:1-ARG0 1:0-rel 2:1*4:1-LINK-PRO"),
  },
  "light-verb": {
    severity: "warning",
    summary: "A light verb lacks ARGM-PRR, or another predicate has it",
    explanation:
      'In "take a walk", `take.LV` marks the true predicate, "walk", as `ARGM-PRR`. No other roleset takes that role.',
    fix: "Changes the roleset of a predicate that has `ARGM-PRR` to `.LV`.",
    example: owls("hunt.01 ----- 0:1-ARG0 1:0-rel 2:0-ARGM-PRR"),
  },
  "overlapping-arguments": {
    severity: "warning",
    summary: "Arguments overlap, or hold their predicate",
    explanation:
      "A word belongs to at most one argument of a predicate, and the predicate to none. Direct speech (`-DSP`), " +
      "null elements, links and `*ICH*` pieces (`;`, or `C-` in columns) are exempt.",
    example: owls("hunt.01 ----- 0:1-ARG0 1:0-rel 3:1-ARGM-TMP 4:1-ARG1"),
  },
  "role-transition": {
    severity: "warning",
    summary: "A shared argument's roles do not go together",
    explanation:
      "One constituent is an argument of several predicates, with roles that are hardly ever seen together, such as a " +
      "time for one and a place for the other. It is reported at the role that the model doubts more, with a link to the other.",
    fix: "Offers the model's best consistent roles. That is a guess, so fix-all and `--fix` never apply it.",
    example: {
      "mice.mrg": MICE,
      "mice.prop":
        "mice.mrg 0 1 gold eat eat.01 ----- 0:1-ARG0 1:0-rel 4:1-ARGM-TMP\n" +
        "mice.mrg 0 3 gold sleep sleep.01 ----- 0:1-ARG0 3:0-rel 4:1-ARGM-CAU",
    },
  },
  "unlikely-role": {
    severity: "info",
    summary: "The model confidently rejects a saved role",
    explanation:
      "It is worth a second look, and no more: the model is wrong at times. The editor computes it in the background.",
    fix: "Offers the model's role. That is a guess, so fix-all and `--fix` never apply it.",
    example: owls("hunt.01 ----- 0:1-ARGM-TMP 1:0-rel 2:1-ARG1"),
  },
} satisfies Record<string, Rule>;

export type RuleCode = keyof typeof TABLE;
export const RULES: Readonly<Record<RuleCode, Rule>> = TABLE;
export const RULE_CODES = Object.keys(RULES) as RuleCode[];

/** A project's changes to the default severities. */
export type Severities = Readonly<Partial<Record<RuleCode, Severity | "off">>>;

export function severityOf(code: RuleCode, severities: Severities): Severity | "off" {
  return severities[code] ?? RULES[code].severity;
}

/** The rule's page, from the root of the project and of the installed extension alike. */
export function rulePage(code: RuleCode): string {
  return `docs/lint/${code}.md`;
}
