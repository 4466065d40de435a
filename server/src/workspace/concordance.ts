// The index of a workspace's saved labels: where each role, roleset and pair of roles occurs, and how often.
import type { Location } from "vscode-languageserver";
import type { Hit, LabelQuery } from "../protocol/corpus";
import { type Catalogue, type OnProgress, SourceTable } from "./catalogue";
import { Field, Names, Occurrences } from "./occurrences";

export interface Census {
  readonly files: readonly (Occurrences["counts"] & { readonly file: string; readonly sentences: number })[];
  /** These three have the commonest first. */
  readonly roles: readonly (readonly [role: string, count: number])[];
  readonly rolesets: readonly (readonly [roleset: string, count: number])[];
  readonly transitions: readonly (readonly [earlier: string, later: string, count: number])[];
}

export interface RolesetUse {
  readonly roleset: string;
  readonly count: number;
  readonly first: Location;
}

export class Concordance {
  readonly names = new Names();
  private readonly table = new SourceTable<Occurrences>();
  private uses: readonly RolesetUse[] | undefined;

  get files(): readonly Occurrences[] {
    return this.table.entries;
  }

  async update(catalogue: Pick<Catalogue, "sources" | "finder">, onProgress: OnProgress): Promise<void> {
    this.uses = undefined;
    await this.table.update(
      catalogue,
      (source) => Occurrences.read(source, catalogue.finder, this.names),
      (done, total) => onProgress("Indexing", done, total),
    );
  }

  /** In the order of the files. */
  *find(query: LabelQuery): Generator<Hit> {
    const { names } = this;
    if (query.kind === "transition") {
      const [first, second] = query.roles.map((role) => names.find(role));
      for (const [file, earlier, later] of this.transitions()) {
        if (file.get(earlier, Field.role) !== first || file.get(later, Field.role) !== second) continue;
        yield file.hit(earlier, `${file.labelOf(earlier)}, ${file.labelOf(later)}`);
      }
      return;
    }
    const role = names.find(query.kind === "role" ? query.role : "");
    const roleset = query.roleset === undefined ? undefined : names.find(query.roleset);
    for (const file of this.files) {
      for (let row = 0; row < file.size; row++) {
        if (file.get(row, Field.role) !== role) continue;
        if (roleset === undefined || file.get(row, Field.roleset) === roleset) yield file.hit(row);
      }
    }
  }

  /** The commonest first. */
  rolesets(): readonly RolesetUse[] {
    this.uses ??= this.countRolesets();
    return this.uses;
  }

  census(): Census {
    const { all } = this.names;
    const roles = new Map<number, number>();
    const pairs = new Map<number, number>();
    const count = (counts: Map<number, number>, key: number): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);
    const ranked = (counts: Map<number, number>): [number, number][] => [...counts].sort((a, b) => b[1] - a[1]);
    for (const file of this.files) for (let row = 0; row < file.size; row++) count(roles, file.get(row, Field.role));
    roles.delete(this.names.find(""));
    for (const [file, earlier, later] of this.transitions()) {
      count(pairs, file.get(earlier, Field.role) * all.length + file.get(later, Field.role));
    }
    return {
      files: this.files.map(({ source, sentences, counts }) => ({
        file: source.file,
        sentences: sentences.length,
        ...counts,
      })),
      roles: ranked(roles).map(([role, total]) => [all[role], total]),
      rolesets: this.rolesets().map(({ roleset, count: total }) => [roleset, total]),
      transitions: ranked(pairs).map(([pair, total]) => [
        all[Math.floor(pair / all.length)],
        all[pair % all.length],
        total,
      ]),
    };
  }

  private countRolesets(): RolesetUse[] {
    const uses = new Map<number, { roleset: string; count: number; first: Location }>();
    const predicate = this.names.find("");
    for (const file of this.files) {
      for (let row = 0; row < file.size; row++) {
        if (file.get(row, Field.role) !== predicate) continue;
        const roleset = file.get(row, Field.roleset);
        const known = uses.get(roleset);
        if (known) {
          known.count++;
          continue;
        }
        const { uri, range } = file.hit(row);
        uses.set(roleset, { roleset: this.names.all[roleset], count: 1, first: { uri, range } });
      }
    }
    return [...uses.values()].sort((a, b) => b.count - a.count);
  }

  private *transitions(): Generator<readonly [file: Occurrences, earlier: number, later: number]> {
    for (const file of this.files) {
      for (let at = 0; at < file.transitions.length; at += 2)
        yield [file, file.transitions[at], file.transitions[at + 1]];
    }
  }
}
