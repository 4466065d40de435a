// The editor's settings, with the manifest's defaults for whatever a client leaves out or gets wrong.
import { contributes } from "../../../package.json";

const { properties } = contributes.configuration;
type Key = keyof typeof properties;

/** By their names in the manifest, without `rolecall.`. */
export type Settings = {
  readonly [Name in Key as Name extends `rolecall.${infer Rest}` ? Rest : never]: (typeof properties)[Name]["default"];
};

/** Reads the `rolecall` section of a client's configuration, which is nested: `{ roles: { show: "all" } }`. */
export function readSettings(section: unknown): Settings {
  const entries = Object.entries(properties).map(([key, schema]) => {
    const [, ...path] = key.split(".");
    const value = path.reduce((within, name) => Object(within)[name], section);
    const isValid = typeof value === typeof schema.default && (!("enum" in schema) || schema.enum.includes(`${value}`));
    return [path.join("."), isValid ? value : schema.default];
  });
  return Object.fromEntries(entries);
}
