// The bundled samples, as files for a scenario's workspace.
import { readFileSync } from "node:fs";
import { installedPath } from "../../../../server/src/workspace/installation";

export function sample(name: string): string {
  return readFileSync(installedPath("client/media/samples", name), "utf8");
}
