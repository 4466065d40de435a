// The JSON schema with which editors check and complete rolecall.json. The build writes it to dist/.
import { RULE_CODES, RULES, SEVERITIES } from "../server/src/lint/rules";

function object<Properties>(properties: Properties): {
  type: string;
  additionalProperties: false;
  properties: Properties;
} {
  return { type: "object", additionalProperties: false, properties };
}

function text(description: string): object {
  return { type: "string", description };
}

const rules = RULE_CODES.map((code) => {
  const { severity, summary } = RULES[code];
  return [code, { enum: [...SEVERITIES, "off"], default: severity, markdownDescription: summary }];
});

export const PROJECT_SCHEMA = {
  $schema: "http://json-schema.org/draft-07/schema#",
  description: "Rolecall's settings for the files below this folder. Paths are relative to it.",
  allowComments: true,
  allowTrailingCommas: true,
  ...object({
    $schema: { type: "string" },
    rules: { description: "The severity of each lint rule.", ...object(Object.fromEntries(rules)) },
    frames: text("The frame files: a folder, one XML file or a .tar.gz."),
    model: text("The folder of a model that `rolecall train` made."),
    encoding: text("The encoding of files that are not Unicode, such as gb2312."),
    companions: {
      description: "Where the annotation of tree files is kept.",
      type: "array",
      items: {
        ...object({
          trees: text("A folder of tree files, inside this folder."),
          annotation: text("A folder with the same layout, or one pointer file for them all, inside this folder."),
        }),
        required: ["trees", "annotation"],
      },
    },
    newCompanion: {
      description: "The format of a new companion. With auto it is prop for trees that have traces, otherwise props.",
      enum: ["auto", "prop", "props"],
      default: "auto",
    },
    scheme: {
      description: "The habits that suggestions follow. What is not set here is read from the annotation.",
      ...object({
        predicates: {
          description: "The kinds of word that are predicates.",
          type: "array",
          minItems: 1,
          items: { enum: ["verb", "noun", "adjective"] },
        },
        labels: { description: "The set of role labels.", enum: ["unified", "propbank-1"] },
      }),
    },
  }),
};
