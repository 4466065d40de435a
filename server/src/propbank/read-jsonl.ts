// Reads one line of a JSON Lines file, as jsonl.ts writes it. It never throws.
import * as v from "valibot";
import { MAX_TERMINALS } from "../treebank/limits";
import type { Span } from "../treebank/tree";
import { parsePointer } from "./pointer";
import { type Pointer, type Proposition, parseTarget } from "./proposition";
import { longRole } from "./roles";
import type { AnnotationProblem } from "./source";

export interface JsonSentence {
  readonly file: string | undefined;
  readonly number?: number;
  readonly tokens: readonly string[];
  readonly propositions: readonly Proposition[];
  readonly problems: readonly AnnotationProblem[];
}

/** Tools that pass objects through a table write null for what was absent. */
function omissible<Value>(schema: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Value | undefined> {
  return v.pipe(
    v.nullish(schema, null),
    v.transform((value) => value ?? undefined),
  );
}

const MAX_ITEMS = 200;
const index = v.pipe(v.number(), v.integer(), v.minValue(0));
const name = v.pipe(v.string(), v.regex(/^\S+$/, "Expected a name without spaces"));
const label = v.pipe(v.string(), v.regex(/^[^\s()*]+$/, "Expected a label such as ARG0"));
const spans = v.pipe(
  v.array(
    v.pipe(
      v.strictTuple([index, index]),
      v.check(([start, end]) => start < end, "Expected a span that ends after its start"),
    ),
  ),
  v.maxLength(MAX_ITEMS),
  v.transform((list): Span[] => list.map(([start, end]) => ({ start, end })).sort((a, b) => a.start - b.start)),
);
const pointer = v.pipe(
  v.string(),
  v.transform(parsePointer),
  v.nonOptional(
    v.custom<Pointer | undefined>(() => true),
    "Expected a pointer such as 0:1",
  ),
);
const argument = v.object({
  role: label,
  preposition: v.nullish(label),
  spans,
  pointer: v.nullish(pointer),
  confidence: v.nullish(v.number()),
});
const proposition = v.object({
  word: index,
  lemma: v.string(),
  roleset: v.nullish(name),
  rel: v.nullish(v.object({ spans, pointer: v.nullish(pointer) })),
  arguments: v.pipe(v.array(argument), v.maxLength(MAX_ITEMS)),
  links: v.nullish(v.pipe(v.array(v.object({ label, pointer })), v.maxLength(MAX_ITEMS))),
  annotator: omissible(name),
  frameFile: omissible(name),
  inflection: omissible(name),
});
const sentence = v.object({
  file: omissible(v.string()),
  sentence: omissible(index),
  tokens: v.pipe(v.array(v.string()), v.maxLength(MAX_TERMINALS)),
  propositions: v.pipe(v.array(proposition), v.maxLength(MAX_TERMINALS)),
});

export function parseJsonLine(text: string): JsonSentence {
  const refuse = (message: string): JsonSentence => {
    const range = { start: text.length - text.trimStart().length, end: text.trimEnd().length };
    return {
      file: undefined,
      tokens: [],
      propositions: [],
      problems: [{ code: "annotation-syntax", message, ...range }],
    };
  };
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch {
    return refuse("This line is not JSON. Each line must hold one whole object.");
  }
  const result = v.safeParse(sentence, json, { abortEarly: true });
  if (!result.success) return refuse(`${v.getDotPath(result.issues[0]) ?? "This line"}: ${result.issues[0].message}.`);
  const { file, tokens } = result.output;
  const propositions = result.output.propositions.map(toProposition);
  const past = ({ end }: Span): boolean => end > tokens.length;
  if (
    propositions.some(
      ({ word, rel, args }) => word >= tokens.length || rel.some(past) || args.some((one) => one.spans.some(past)),
    )
  ) {
    return refuse(`A predicate or a span lies past this sentence's ${tokens.length} tokens.`);
  }
  return { file, number: result.output.sentence, tokens, propositions, problems: [] };
}

function toProposition(json: v.InferOutput<typeof proposition>): Proposition {
  const { word, annotator, frameFile, inflection } = json;
  return {
    word,
    ...(json.roleset ? { lemma: json.lemma, roleset: json.roleset } : parseTarget(json.lemma)),
    rel: json.rel?.spans.length ? json.rel.spans : [{ start: word, end: word + 1 }],
    relPointer: json.rel?.pointer ?? undefined,
    args: json.arguments.map((one) => ({
      role: longRole(one.role),
      spans: one.spans,
      preposition: one.preposition ?? undefined,
      pointer: one.pointer ?? undefined,
      confidence: one.confidence ?? undefined,
    })),
    links: json.links ?? undefined,
    annotator,
    frameFile,
    inflection,
  };
}
