// Reads one frame file: PropBank I, 3.1, 3.4 or Chinese. It never throws, and it ignores the DOCTYPE.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import type { Problem, TextRange } from "../treebank/problem";
import type { FrameAlias, FrameExample, FrameRole, Roleset } from "./frames";
import { lemmaOf } from "./roles";

/** The largest published frame file has about 100,000 characters. */
export const MAX_FRAME_FILE_LENGTH = 10_000_000;

export interface FrameFile {
  /** Each with the range of its opening tag. */
  readonly rolesets: readonly (TextRange & { readonly roleset: Roleset })[];
  readonly problems: readonly Problem<"frame-syntax">[];
}

interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly Element[];
  readonly text: string;
}

/** A node as fast-xml-parser gives it when it preserves order: its name is its one key besides ":@". */
type OrderedNode = Record<string, OrderedNode[]> & { ":@"?: Record<string, string>; "#text"?: string };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
});

const DOCTYPE = /<!DOCTYPE[^[>]*(?:\[[\s\S]*?(?:\]\s*>|$)|>|$)/g;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

/** `file` is the file's name without `.xml`. */
export function readFrameFile(source: string, file: string): FrameFile {
  if (source.length > MAX_FRAME_FILE_LENGTH) {
    const message = `This frame file is not read: it has more than ${MAX_FRAME_FILE_LENGTH} characters.`;
    return { rolesets: [], problems: [{ code: "frame-syntax", message, start: 0, end: 1 }] };
  }
  // Without its DOCTYPE a file declares no entity, so there is nothing to fetch or expand.
  const xml = source.replace(DOCTYPE, blank);
  const fault = faultOf(xml);
  const text = xml.replace(COMMENT, blank);
  const verb = /<verb\b[^<>]*>\s*<id>([^<]*)</.exec(text)?.[1].trim();
  const name = verb === undefined ? "roleset" : "frameset";
  // Each roleset is read apart, so that a fault in one leaves the others whole.
  const tags = [...text.matchAll(new RegExp(`<${name}\\s[^<>]*>?`, "g"))];
  const rolesets = tags.flatMap((tag, at) => {
    const written = /\sid\s*=\s*["']?([^"'\s>]+)/.exec(tag[0])?.[1];
    if (written === undefined) return [];
    const rest = text.slice(tag.index, tags[at + 1]?.index);
    const body = tag[0].endsWith("/>") ? tag[0] : `${rest.split(`</${name}`, 1)[0]}</${name}>`;
    const element = fault && faultOf(body) ? undefined : parseElement(body);
    // The Chinese PropBank's annotation calls the frameset "f1" of a verb "verb.01".
    const id = verb === undefined ? written : `${verb}.${written.replace(/^f/, "").padStart(2, "0")}`;
    return { roleset: rolesetOf(element, id, file), start: tag.index, end: tag.index + tag[0].length };
  });
  return { rolesets, problems: fault ? [fault] : [] };
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

function faultOf(xml: string): Problem<"frame-syntax"> | undefined {
  const result = XMLValidator.validate(xml);
  if (result === true) return undefined;
  const { line, col = 1, msg } = result.err;
  const lineStart = xml.split("\n", line - 1).reduce((offset, { length }) => offset + length + 1, 0);
  const start = Math.max(0, Math.min(lineStart + col - 1, xml.length - 1));
  const message = `This frame file is not well-formed XML: ${msg.replace(/\s+/g, " ").slice(0, 200)}`;
  return { code: "frame-syntax", message, start, end: Math.min(start + 1, xml.length) };
}

function parseElement(xml: string): Element | undefined {
  try {
    return elementOf(parser.parse(xml)[0]);
  } catch {
    // The parser has limits of its own, on nesting above all.
    return undefined;
  }
}

function elementOf(node: OrderedNode): Element {
  const name = Object.keys(node).find((key) => key !== ":@") ?? "";
  const content = node[name];
  return {
    name,
    attributes: node[":@"] ?? {},
    children: content.filter((child) => child["#text"] === undefined).map(elementOf),
    text: tidy(content.map((child) => child["#text"] ?? "").join("")),
  };
}

function tidy(text = ""): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The elements of these names below `element`, in order. */
function find(element: Element | undefined, ...names: string[]): Element[] {
  return element?.children.flatMap((child) => (names.includes(child.name) ? child : find(child, ...names))) ?? [];
}

function distinct(values: readonly (string | undefined)[]): string[] {
  return [...new Set(values.map(tidy))].filter((value) => value !== "" && value !== "-");
}

function verbNetLinks(element: Element | undefined): Element[] {
  return find(element, "vnrole", "rolelink", "lexlink").filter(
    ({ name, attributes }) => name === "vnrole" || attributes.resource === "VerbNet",
  );
}

function rolesetOf(element: Element | undefined, id: string, file: string): Roleset {
  const { name, edef, cdef, vncls } = element?.attributes ?? {};
  const aliases: FrameAlias[] = find(element, "alias")
    .filter(({ text }) => text !== "")
    .map(({ text, attributes }) => ({ lemma: text.replaceAll(" ", "_"), partOfSpeech: attributes.pos ?? "v" }));
  const classes = verbNetLinks(element).map(({ attributes }) => attributes.vncls ?? attributes.class);
  // Releases before 3.0 have no aliases, and keep nouns and adjectives in files such as `buying-n.xml`.
  const partOfSpeech = /-([nj])$/.exec(file)?.[1] ?? "v";
  return {
    id,
    name: tidy(name) || distinct([cdef, edef]).join("; "),
    file,
    aliases: aliases.length > 0 ? aliases : [{ lemma: lemmaOf(id), partOfSpeech }],
    roles: find(element, "role").map(roleOf),
    // 3.4 writes `get-13.5.1` where earlier releases write `13.5.1`.
    verbNetClasses: distinct([...(vncls?.split(" ") ?? []), ...classes].map((name) => name?.replace(/^\D+-/, ""))),
    examples: find(element, "example").map(exampleOf),
    ...(element ? {} : { unreadable: true }),
  };
}

function labelOf({ attributes: { type, n, argnum, f } }: Element): string {
  const label = tidy(type ?? `ARG${tidy(n ?? argnum)}`).toUpperCase();
  return label === "ARGM" && f ? `ARGM-${tidy(f).toUpperCase()}` : label;
}

function roleOf(role: Element): FrameRole {
  const { descr, argrole, f } = role.attributes;
  return {
    role: labelOf(role),
    description: tidy(descr ?? argrole),
    functionLabel: tidy(f).toUpperCase(),
    thematicRoles: distinct(
      verbNetLinks(role).map(({ attributes, text }) => (attributes.vntheta ?? text).toLowerCase()),
    ),
  };
}

function exampleOf(example: Element): FrameExample {
  // A Chinese example has a tree where others have a text.
  const words = find(example, "parse")[0]?.text.match(/(?<=\((?!-NONE-)[^\s()]+ )[^\s()]+(?= ?\))/g);
  return {
    text: find(example, "text")[0]?.text ?? words?.join(" ") ?? "",
    args: find(example, "arg", "rel", "V").map((arg) => ({
      role: arg.name === "arg" ? labelOf(arg) : "rel",
      text: arg.text,
    })),
  };
}
