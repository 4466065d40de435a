// Rolesets as the frame files define them, whatever their dialect.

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
}

export interface Frames {
  /** What messages call these frames, such as "PropBank 3.1". */
  readonly name: string;
  roleset(id: string): Roleset | undefined;
  /** The rolesets that have this lemma as an alias, with or without a particle. */
  rolesetsOf(lemma: string): readonly Roleset[];
  all(): Iterable<Roleset>;
}
