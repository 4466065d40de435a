// Rules that hold a proposition against the frames.
import type { Frames, Roleset } from "../propbank/frames";
import { lemmaOf } from "../propbank/roles";
import { isNotLatin, nameOf, nodeOf, replacing } from "./describe";
import type { Fault, Fix, Sentence } from "./finding";

/** Light verbs, errors, duplicates, idioms and rolesets yet to be framed are in no frame file. */
const UNFRAMED = /\.(?:LV|ER|DP|IE|YY|XX)$/i;
const MAX_CHOICES = 8;

export function checkRoleset(sentence: Sentence, at: number, faults: Fault[]): void {
  const { frames } = sentence;
  const { roleset: id, lemma } = sentence.propositions[at];
  if (frames === undefined) return;
  if (id === undefined) {
    checkNumberedRoles(sentence, at, frames.rolesetsOf(lemma), frames, faults);
  } else if (!UNFRAMED.test(id)) {
    const roleset = frames.roleset(id);
    if (roleset) checkNumberedRoles(sentence, at, [roleset], frames, faults);
    else if (!isForeign(id, frames)) faults.push(unknownRoleset(sentence, at, id, frames));
  }
}

/** Whether the roleset is in another script than the frames, as a Chinese one is under the English frames. */
function isForeign(id: string, frames: Frames): boolean {
  return isNotLatin(id) && frames.rolesetsOf("be").length > 0;
}

function unknownRoleset({ tree, propositions }: Sentence, at: number, id: string, frames: Frames): Fault {
  const proposition = propositions[at];
  const known = [...new Set([...frames.rolesetsOf(lemmaOf(id)), ...frames.rolesetsOf(proposition.lemma)])];
  const fixes = known.slice(0, MAX_CHOICES).map(
    (roleset): Fix => ({
      title: `Change ${id} to ${roleset.id} (${roleset.name})`,
      basis: "choice",
      changes: replacing(at, { ...proposition, roleset: roleset.id }),
    }),
  );
  return {
    code: "unknown-roleset",
    message: `${id} is not a roleset in ${frames.name}.`,
    place: { proposition: at },
    node: tree?.words[proposition.word],
    fixes,
  };
}

/** `ARG2` for `ARG2`, `R-ARG2`, `ARG2-on` and `ARG2-DSP`. Any roleset may take `ARGA`, so that has no number. */
function numberOf(role: string): string | undefined {
  return /^(?:[RC]-)*(ARG\d+)/.exec(role)?.[1];
}

function checkNumberedRoles(
  { tree, propositions }: Sentence,
  at: number,
  rolesets: readonly Roleset[],
  frames: Frames,
  faults: Fault[],
): void {
  if (rolesets.length === 0 || rolesets.some(({ unreadable }) => unreadable)) return;
  const proposition = propositions[at];
  const { args } = proposition;
  args.forEach(({ role }, argument) => {
    const number = numberOf(role);
    if (number === undefined || rolesets.some(({ roles }) => roles.some((known) => known.role === number))) return;
    // A reference is wrong only because its base is.
    if (role.startsWith("R-") && args.some((other) => `R-${other.role}` === role)) return;
    const name = nameOf(proposition);
    const allowed = [...new Set(rolesets.flatMap(({ roles }) => roles.flatMap((known) => numberOf(known.role) ?? [])))];
    const has = allowed.length > 0 ? allowed.sort().join(", ") : "no numbered role";
    faults.push({
      code: "unknown-role",
      message: proposition.roleset
        ? `${name} has no ${number} in ${frames.name}: it has ${has}.`
        : `No roleset of "${name}" has ${number} in ${frames.name}: they have ${has}.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, args[argument]),
    });
  });
}
