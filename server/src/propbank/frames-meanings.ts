// What a role means: for one roleset where the frames say so, and in general otherwise.
import type { Roleset } from "./frames";
import { baseRole } from "./roles";

const GENERAL_MEANINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    V: "the predicate",
    rel: "the predicate",
    ARG0: "who acts, causes or experiences",
    ARG1: "what is affected or described",
    ARG2: "recipient, instrument or attribute",
    ARG3: "starting point, beneficiary or attribute",
    ARG4: "end point",
    ARG5: "a further participant, often a direction",
    ARG6: "a further participant",
    ARGA: "who makes the agent act",
    ARGM: "a modifier",
    "ARGM-ADJ": "modifier of a noun predicate",
    "ARGM-ADV": "modifier of the whole clause",
    "ARGM-BNF": "for whom",
    "ARGM-CAU": "cause: why",
    "ARGM-CND": "condition",
    "ARGM-COM": "companion: with whom",
    "ARGM-CXN": "part of a construction, such as a comparison",
    "ARGM-DGR": "degree",
    "ARGM-DIR": "direction: which way",
    "ARGM-DIS": "discourse marker or address",
    "ARGM-DSP": "quoted speech around the predicate",
    "ARGM-EXT": "extent: how much",
    "ARGM-FRQ": "frequency: how often",
    "ARGM-GOL": "goal: to where or for whom",
    "ARGM-LOC": "place: where",
    "ARGM-LVB": "the light verb of a noun predicate",
    "ARGM-MNR": "manner: how",
    "ARGM-MOD": "modal verb",
    "ARGM-NEG": "negation",
    "ARGM-PNC": "purpose, not cause",
    "ARGM-PRD": "secondary predication: in what state",
    "ARGM-PRP": "purpose: what for",
    "ARGM-PRR": "the true predicate of a light verb",
    "ARGM-PRX": "part of the predicating expression",
    "ARGM-REC": "reflexive or reciprocal",
    "ARGM-TMP": "time: when, how long or how often",
    "ARGM-TPC": "topic",
    "LINK-SLC": "ties a relative pronoun to the phrase that it stands for",
    "LINK-PRO": "ties an unspoken subject to its referent",
    "LINK-PCR": "ties a null element to the referent that the context implies",
    "LINK-PSV": "ties a passive's trace to its subject",
  }),
);

/** The meaning of a role in long form, such as "buyer" for ARG0 of buy.01. Undefined for a label that is not known. */
export function roleMeaning(label: string, roleset?: Roleset): string | undefined {
  // What follows a numbered role, such as a preposition or -DSP, does not change its meaning.
  const role = baseRole(label).replace(/^(ARG[\dA])-.*/, "$1");
  const meaning = roleset?.roles.find((own) => own.role === role)?.description || GENERAL_MEANINGS.get(role);
  if (meaning === undefined) return undefined;
  if (label.startsWith("R-")) return `refers to: ${meaning}`;
  return label.startsWith("C-") ? `continues: ${meaning}` : meaning;
}
