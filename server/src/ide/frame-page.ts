// A lemma's rolesets as a page of plain text, for frames that have no file to open.
import type { FrameExample, Frames, Roleset } from "../propbank/frames";
import { escapeTerminal } from "../render/escape";

const PARTS_OF_SPEECH: Readonly<Record<string, string>> = { v: "verb", n: "noun", j: "adjective", l: "light verb" };

export interface FramePage {
  readonly text: string;
  /** The line of each roleset's heading. */
  readonly headings: ReadonlyMap<string, number>;
}

export function framePage(frames: Frames, lemma: string): FramePage {
  const lines = [`The rolesets of “${lemma}” in ${frames.name}`];
  const headings = new Map<string, number>();
  for (const roleset of frames.rolesetsOf(lemma)) {
    lines.push("", "");
    headings.set(roleset.id, lines.length);
    lines.push(...section(roleset));
  }
  return { text: `${lines.map((line) => escapeTerminal(line).trimEnd()).join("\n")}\n`, headings };
}

function section({ id, name, aliases, verbNetClasses, roles, examples, unreadable }: Roleset): string[] {
  const heading = `${id}  ${name}`;
  const forms = aliases.map(({ lemma, partOfSpeech }) => `${lemma} (${PARTS_OF_SPEECH[partOfSpeech] ?? partOfSpeech})`);
  const described = roles.map(({ role, description, functionLabel, thematicRoles }) => {
    const notes = [functionLabel, ...thematicRoles].filter(Boolean).join(", ");
    return { role, text: notes ? `${description}  [${notes}]` : description };
  });
  return [
    heading,
    "─".repeat(Math.min(80, heading.length)),
    ...(forms.length > 0 ? [`Forms: ${forms.join(", ")}`] : []),
    ...(verbNetClasses.length > 0 ? [`VerbNet: ${verbNetClasses.join(", ")}`] : []),
    "",
    ...(unreadable ? ["Its roles are not known: its frame file is ill-formed."] : table(described, 2)),
    ...examples.flatMap(({ text, args }) => ["", `  ${text}`, ...table(args, 6)]),
  ];
}

function table(rows: FrameExample["args"], indent: number): string[] {
  const width = rows.reduce((widest, { role }) => Math.max(widest, role.length), 0);
  return rows.map(({ role, text }) => `${" ".repeat(indent)}${role.padEnd(width)}  ${text}`);
}
