// Builds the lexicon from the frames and from what the training data shows.
import { ABSENT } from "../../learn/features";
import { hashText } from "../../learn/hash";
import type { Roleset } from "../../propbank/frames";
import { baseRole, isNumbered } from "../../propbank/roles";
import type { PredicateKind } from "../languages/language";
import {
  type Alias,
  type PackedLexicon,
  packTable,
  type RoleEntry,
  type RolesetEntry,
  unpackTable,
  wordsOfName,
} from "../lexicon";

const KINDS: Readonly<Record<string, PredicateKind>> = { v: "verb", n: "noun", j: "adjective" };
/** Only these words of an example are read: the examples quote corpora that the model may be tested on. */
const MARKERS = new Set(
  "about across after against among around as at between by for from if in into like of off on onto out over that through to toward towards under until up upon whether with".split(
    " ",
  ),
);

function hashOrAbsent(text: string | undefined): number {
  return text ? hashText(text.toLowerCase()) : ABSENT;
}

export function entryOf({ id, roles, verbNetClasses, aliases, examples }: Roleset): RolesetEntry {
  const args = examples.flatMap((example) => example.args);
  return {
    id,
    roles: roles
      .filter(({ role }) => isNumbered(role))
      .map(({ role, functionLabel, thematicRoles, description }): RoleEntry => {
        const firstWords = args
          .filter((arg) => arg.role === role)
          .map(({ text }) => text.trim().toLowerCase().split(" ")[0]);
        const described = description.toLowerCase().match(/\p{L}+/gu) ?? [];
        return {
          role,
          functionLabel: hashOrAbsent(functionLabel),
          thematicRole: hashOrAbsent(thematicRoles[0]),
          descriptionWords: described.slice(0, 2).map(hashText),
          markers: [...new Set([...firstWords, ...described].filter((word) => MARKERS.has(word)))].map(hashText),
        };
      }),
    verbClass: hashOrAbsent(verbNetClasses[0]?.match(/\d+(\.\d+)?/)?.[0]),
    lightVerbs: aliases
      .filter((alias) => alias.partOfSpeech === "l")
      .map(({ lemma }) => hashText(wordsOfName(lemma)[0])),
  };
}

export class LexiconBuilder {
  /** By the hash of the id, and of the alias's first word. */
  private readonly rolesets: Map<number, RolesetEntry>;
  private readonly aliases: Map<number, Alias[]>;

  constructor(from?: PackedLexicon) {
    this.rolesets = unpackTable(from?.rolesets);
    this.aliases = unpackTable(from?.aliases);
  }

  addFramed(roleset: Roleset): void {
    const { id, file, aliases } = roleset;
    this.rolesets.set(hashText(id), entryOf(roleset));
    for (const { lemma, partOfSpeech } of aliases) {
      if (partOfSpeech !== "l") this.addAlias(wordsOfName(lemma), id, KINDS[partOfSpeech] ?? "verb", true);
    }
    this.addAlias(wordsOfName(id), id, undefined, true);
    this.addAlias([file.toLowerCase(), ...wordsOfName(id).slice(1)], id, undefined, true);
  }

  /** Records a use of a roleset. `lemmas` is empty for a masked word. */
  addSeen(id: string, roles: readonly string[], lemmas: readonly string[], kind: PredicateKind | undefined): void {
    const name = wordsOfName(id);
    this.addAlias(name, id, undefined, false);
    const evokes = (lemma: string): boolean | undefined =>
      this.aliases.get(hashText(lemma))?.some((alias) => alias.roleset === id && alias.kind === kind);
    if (lemmas.length > 0 && !lemmas.some(evokes)) this.addAlias([lemmas[0], ...name.slice(1)], id, kind, false);
    for (const role of roles.map((label) => baseRole(label).slice(0, 4)).filter(isNumbered)) {
      const entry = this.rolesets.get(hashText(id));
      if (!entry?.roles || entry.roles.some((known) => known.role === role)) continue;
      const added = { role, functionLabel: ABSENT, thematicRole: ABSENT, descriptionWords: [], markers: [] };
      this.rolesets.set(hashText(id), { ...entry, roles: [...entry.roles, added] });
    }
  }

  pack(): PackedLexicon {
    return { rolesets: packTable(this.rolesets), aliases: packTable(this.aliases) };
  }

  private addAlias(
    [lemma, ...particles]: readonly string[],
    roleset: string,
    kind: PredicateKind | undefined,
    framed: boolean,
  ): void {
    const known = this.aliases.get(hashText(lemma)) ?? [];
    const hashes = particles.map(hashText);
    const isSame = (alias: Alias): boolean => alias.kind === kind && alias.particles.join() === hashes.join();
    if (known.some((alias) => alias.roleset === roleset && (kind === undefined || isSame(alias)))) return;
    this.aliases.set(hashText(lemma), [...known, { roleset, kind, particles: hashes, framed }]);
  }
}
