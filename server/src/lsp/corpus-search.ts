// Search Trees: checks a pattern as it is typed, and searches the workspace for it in a thread of its own.
import type { CancellationToken } from "vscode-languageserver";
import { quote } from "../propbank/source";
import { type Hit, type PatternFault, PatternRequest, PrepareSearchRequest } from "../protocol/corpus";
import { parsePattern } from "../query/parse";
import { PatternError } from "../query/pattern";
import type { TextRange } from "../treebank/problem";
import type { Answer } from "../workspace/corpus-index";
import { uriOf } from "../workspace/scope";
import type { SearchHit } from "../workspace/search";
import { SearchThread } from "../workspace/search-thread";
import type { ServerContext } from "./context";
import { editorsOf, foldersOf } from "./corpus-scope";

export class TreeSearch {
  /** It lists the files while the user writes the pattern. */
  private prepared: Promise<SearchThread> | undefined;

  constructor(private readonly context: ServerContext) {
    context.onRequest(PatternRequest, ({ pattern }) => faultOf(pattern));
    context.onRequest(PrepareSearchRequest, ({ isWriting }) => {
      void this.prepared?.then((thread) => thread.end());
      this.prepared = isWriting ? this.start() : undefined;
      return null;
    });
  }

  async *find(pattern: string, token: CancellationToken): AsyncGenerator<Answer> {
    const starting = this.prepared ?? this.start();
    this.prepared = undefined;
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    const [thread, editors] = await Promise.all([starting, editorsOf(this.context)]);
    for await (const { hits, problems } of thread.search({ pattern, editors }, controller.signal)) {
      yield { hits: hits.map(toHit), problems };
    }
  }

  private async start(): Promise<SearchThread> {
    return new SearchThread(await foldersOf(this.context));
  }
}

function toHit({ file, line, column, endLine, endColumn, before, match, after }: SearchHit): Hit {
  const start = { line: line - 1, character: column - 1 };
  const end = { line: endLine - 1, character: endColumn - 1 };
  return { uri: uriOf(file), range: { start, end }, before, match, after };
}

function faultOf(pattern: string): PatternFault | undefined {
  const placed = ({ start }: TextRange, message: string): string => {
    const rest = pattern.slice(start).trim();
    return `Column ${start + 1}, at ${rest ? quote(rest) : "the end"}: ${message}`;
  };
  try {
    const [warning] = parsePattern(pattern).warnings;
    return warning && { message: placed(warning, warning.message), isError: false };
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    return { message: placed(error.range, error.message), isError: true };
  }
}
