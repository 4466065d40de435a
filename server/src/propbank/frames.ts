// Rolesets as the frame files define them, whatever their dialect.
import { lemmaOf } from "./roles";

export interface FrameRole {
  /** In long form: `ARG0`, `ARGM-LOC`. */
  readonly role: string;
  /** Such as "buyer". */
  readonly description: string;
  /** Such as `PAG`, `PPT` or `GOL`; empty where the frames have none. */
  readonly functionLabel: string;
  /** VerbNet's names for the role, in lower case, such as `agent`. */
  readonly thematicRoles: readonly string[];
}

export interface FrameAlias {
  /** Such as `buy`, `buyer` or `buy_up`. */
  readonly lemma: string;
  /** `v`, `n`, `j`, or `l` for a light-verb phrase. */
  readonly partOfSpeech: string;
}

export interface FrameExample {
  readonly text: string;
  /** `rel` is among the roles. */
  readonly args: readonly { readonly role: string; readonly text: string }[];
}

export interface Roleset {
  /** Such as `buy.01`. */
  readonly id: string;
  /** Its meaning, such as "purchase". */
  readonly name: string;
  /** The name of its frame file, without `.xml`. */
  readonly file: string;
  readonly aliases: readonly FrameAlias[];
  readonly roles: readonly FrameRole[];
  readonly verbNetClasses: readonly string[];
  readonly examples: readonly FrameExample[];
  /** Set when its XML is ill-formed: the roleset exists, but its roles are not known. */
  readonly unreadable?: true;
}

export interface Frames {
  /** What messages call these frames, such as "PropBank 3.1". */
  readonly name: string;
  roleset(id: string): Roleset | undefined;
  /** The rolesets that have this lemma as an alias, with or without a particle. */
  rolesetsOf(lemma: string): readonly Roleset[];
  all(): Iterable<Roleset>;
}

/** The lemmas under which `Frames.rolesetsOf` finds a roleset, in lower case. */
export function lemmasOf({ id, aliases }: Roleset): Set<string> {
  const lemmas = new Set<string>();
  for (const { lemma, partOfSpeech } of [...aliases, { lemma: lemmaOf(id), partOfSpeech: "" }]) {
    lemmas.add(lemma.toLowerCase());
    // The first word of a light-verb phrase is not the predicate: `take_care` is no sense of `take`.
    if (partOfSpeech !== "l") lemmas.add(lemma.toLowerCase().split("_")[0]);
  }
  return lemmas;
}

/** Indexes rolesets by id and by alias. Of two with the same id, the first that is readable counts. */
export function indexFrames(name: string, rolesets: Iterable<Roleset>): Frames {
  const byId = new Map<string, Roleset>();
  for (const roleset of rolesets) {
    const known = byId.get(roleset.id);
    if (!known || known.unreadable) byId.set(roleset.id, roleset);
  }
  const byLemma = new Map<string, Roleset[]>();
  for (const roleset of byId.values()) {
    for (const lemma of lemmasOf(roleset)) {
      if (!byLemma.get(lemma)?.push(roleset)) byLemma.set(lemma, [roleset]);
    }
  }
  return {
    name,
    roleset: (id) => byId.get(id),
    rolesetsOf: (lemma) => byLemma.get(lemma.toLowerCase()) ?? [],
    all: () => byId.values(),
  };
}
