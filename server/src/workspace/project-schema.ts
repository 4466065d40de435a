// What rolecall.json may say. scripts/project-schema.ts tells editors the same.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import * as v from "valibot";
import { RULE_CODES, SEVERITIES } from "../lint/rules";
import { InputError } from "../treebank/problem";
import { ancestors, isInside } from "./files";
import { placeOf, placeText } from "./place";
import type { Project } from "./project";

/** Its return type is left to be inferred, so that the compiler checks the schema against `Project`. */
export function settingsSchema(root: string) {
  const anyPath = v.pipe(
    v.string(),
    v.transform((written) => path.resolve(root, written.replaceAll("\\", "/"))),
  );
  // Trees and companions are written to, so a project file from elsewhere must not be able to aim at other files.
  const innerPath = v.pipe(
    anyPath,
    v.check((file) => isInside(realpathSync(root), realPath(file)), "It must be inside the project file's folder."),
  );
  return v.strictObject({
    $schema: v.optional(v.string()),
    rules: v.optional(v.record(v.picklist(RULE_CODES), v.picklist([...SEVERITIES, "off"])), {}),
    frames: v.optional(anyPath),
    model: v.optional(anyPath),
    encoding: v.optional(v.string()),
    companions: v.optional(v.array(v.strictObject({ trees: innerPath, annotation: innerPath })), []),
    newCompanion: v.optional(v.picklist(["auto", "prop", "props"]), "auto"),
    scheme: v.optional(
      v.strictObject({
        predicates: v.optional(v.pipe(v.array(v.picklist(["verb", "noun", "adjective"])), v.nonEmpty())),
        labels: v.optional(v.picklist(["unified", "propbank-1"])),
      }),
      {},
    ),
  });
}

/** Where a path leads through its links, though its last parts may not exist yet. */
function realPath(file: string): string {
  const existing = [...ancestors(file)].find((folder) => existsSync(folder)) ?? file;
  return path.join(realpathSync(existing), path.relative(existing, file));
}

export function parseProject(file: string, text: string): Project {
  const fault = (offset: number, message: string): InputError =>
    new InputError(`${placeText(placeOf(file, text, offset))}: ${message}`);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
    throw fault(errors[0].offset, `This is not JSON: ${cause.toLowerCase()}.`);
  }
  const root = path.dirname(file);
  const result = v.safeParse(settingsSchema(root), tree ? getNodeValue(tree) : {});
  if (result.success) return { ...result.output, root };
  const [issue] = result.issues;
  const keys = issue.path?.map(({ key }) => key as string | number) ?? [];
  const isUnknown = issue.path?.at(-1)?.origin === "key" && issue.received !== "undefined";
  const message = isUnknown ? `There is no such ${keys[0] === "rules" ? "rule" : "setting"}.` : issue.message;
  const node = tree && (findNodeAtLocation(tree, keys) ?? findNodeAtLocation(tree, keys.slice(0, -1)));
  throw fault(node?.offset ?? 0, keys.length > 0 ? `"${keys.join(".")}": ${message}` : message);
}
