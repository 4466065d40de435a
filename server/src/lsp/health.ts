// Registers the features about a corpus as a whole: Compare Annotations, Lint Workspace and the report.
import path from "node:path";
import { formatOfName } from "../propbank/records";
import { AnnotationFilesRequest, ReportRequest } from "../protocol/health";
import { InputError } from "../treebank/problem";
import { isInside, kindOfFile } from "../workspace/files";
import { filesOf } from "../workspace/scope";
import { registerComparison } from "./compare";
import type { ServerContext } from "./context";
import { indexOf } from "./corpus-index";
import { foldersOf } from "./corpus-scope";
import { registerWorkspaceLint } from "./lint-workspace";

export function registerHealth(context: ServerContext): void {
  registerComparison(context);
  registerWorkspaceLint(context);

  context.onRequest(AnnotationFilesRequest, async () => {
    const found: string[] = [];
    for (const file of await filesOf({ folders: await foldersOf(context) })) {
      if (formatOfName(file) && (await kindOfFile(file))) found.push(file);
    }
    return found;
  });

  context.onRequest(ReportRequest, async () => {
    const [census, { reportPage }] = await Promise.all([
      indexOf(context).ask("census", undefined),
      import("../render/report"),
    ]);
    if (census.files.length === 0) throw new InputError("There are no trees in this workspace.");
    const { root } = context;
    const nameOf = (file: string): string => (root && isInside(root, file) ? path.relative(root, file) : file);
    const files = census.files.map((counts) => ({ ...counts, file: nameOf(counts.file) }));
    return reportPage({ ...census, files }, root ? path.basename(root) : "Open files");
  });
}
