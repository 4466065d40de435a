// Frames as sorted lines of `key TAB JSON`. A look-up is a binary search in the bytes, so opening costs nothing.
import { type Frames, lemmasOf, type Roleset } from "./frames";

const TAB = 9;
const NEWLINE = 10;

function keyOf(kind: "name" | "roleset" | "lemma", name = ""): string {
  return `${kind} ${JSON.stringify(name)}`;
}

export function packFrames(frames: Frames): Buffer {
  const entries = new Map<string, unknown>([[keyOf("name"), frames.name]]);
  for (const roleset of frames.all()) {
    entries.set(keyOf("roleset", roleset.id), roleset);
    for (const lemma of lemmasOf(roleset)) {
      const ids = frames.rolesetsOf(lemma).map(({ id }) => id);
      entries.set(keyOf("lemma", lemma), ids);
    }
  }
  const lines = Array.from(entries, ([key, value]) => Buffer.from(`${key}\t${JSON.stringify(value)}\n`));
  return Buffer.concat(lines.sort(Buffer.compare));
}

export class PackedFrames implements Frames {
  readonly name: string;
  private readonly rolesets = new Map<string, Roleset>();
  private readonly lemmas = new Map<string, readonly Roleset[]>();

  constructor(private readonly pack: Buffer) {
    this.name = this.lookUp(keyOf("name")) ?? "";
  }

  roleset(id: string): Roleset | undefined {
    const roleset = this.rolesets.get(id) ?? this.lookUp<Roleset>(keyOf("roleset", id));
    if (roleset) this.rolesets.set(roleset.id, roleset);
    return roleset;
  }

  rolesetsOf(lemma: string): readonly Roleset[] {
    const key = keyOf("lemma", lemma.toLowerCase());
    const rolesets = this.lemmas.get(key) ?? this.lookUp<string[]>(key)?.flatMap((id) => this.roleset(id) ?? []);
    if (rolesets) this.lemmas.set(key, rolesets);
    return rolesets ?? [];
  }

  *all(): Generator<Roleset> {
    for (const line of this.pack.toString().split("\n")) {
      if (line.startsWith("roleset ")) yield JSON.parse(line.slice(line.indexOf("\t")));
    }
  }

  private lookUp<Value>(key: string): Value | undefined {
    const { pack } = this;
    const wanted = Buffer.from(key);
    for (let low = 0, high = pack.length; low < high; ) {
      const end = pack.indexOf(NEWLINE, (low + high) >>> 1);
      if (end < 0) break;
      const start = pack.lastIndexOf(NEWLINE, end - 1) + 1;
      const tab = pack.indexOf(TAB, start);
      const order = wanted.compare(pack, start, tab);
      if (order === 0) return JSON.parse(pack.toString("utf8", tab, end));
      if (order < 0) high = start;
      else low = end + 1;
    }
    return undefined;
  }
}
