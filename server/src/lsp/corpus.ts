// Answers questions about the whole workspace: searches, precedents, references to labels, and roleset symbols.
import { type CancellationToken, SymbolKind, WorkspaceSymbolRequest } from "vscode-languageserver";
import { argumentAt, labelAt } from "../ide/corpus-questions";
import { plural, quote } from "../propbank/source";
import type { Cursor } from "../protocol";
import { type CorpusQuery, type Findings, FindRequest, HitsNotification } from "../protocol/corpus";
import { InputError } from "../treebank/problem";
import { spanOf, textOf, wordOf } from "../treebank/tree";
import type { RolesetUse } from "../workspace/concordance";
import type { Answer } from "../workspace/corpus-index";
import type { ServerContext } from "./context";
import { indexOf } from "./corpus-index";
import { registerQueue } from "./corpus-queue";
import { fileNameOf } from "./corpus-scope";
import { TreeSearch } from "./corpus-search";

/** As many as VS Code's own search shows. */
const MAX_HITS = 20_000;
const MAX_PROBLEMS = 100;
const PRECEDENTS = 30;
const MAX_SYMBOLS = 200;
/** Symbols are asked for at each key, and one look at the files serves for a whole word. */
const SYMBOLS_FRESH_MS = 1_500;

export function registerCorpus(context: ServerContext): void {
  const search = new TreeSearch(context);

  async function* answersTo(
    query: CorpusQuery,
    token: CancellationToken,
  ): AsyncGenerator<Answer & Pick<Findings, "title">> {
    if (query.kind === "pattern") yield* search.find(query.pattern, token);
    else if (query.kind === "similar") yield await similarArguments(context, query.cursor);
    else yield await indexOf(context).ask("labels", { query, limit: MAX_HITS + 1 });
  }

  context.onRequest(FindRequest, async ({ id, query }, token): Promise<Findings> => {
    const problems: string[] = [];
    let title: string | undefined;
    let room = MAX_HITS;
    try {
      for await (const answer of answersTo(query, token)) {
        const hits = answer.hits.slice(0, room);
        if (token.isCancellationRequested) break;
        if (hits.length > 0) await context.connection.sendNotification(HitsNotification, { id, hits });
        problems.push(...answer.problems.slice(0, MAX_PROBLEMS - problems.length));
        title = answer.title;
        room -= answer.hits.length;
        if (room < 0) return { problems, notice: "There are more, which are not shown." };
      }
      return { title, problems };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { problems, notice: error.message };
    }
  });

  context.references.push(async (spot) => {
    const query = labelAt(spot);
    if (!query) return undefined;
    const { hits } = await indexOf(context).ask("labels", { query, limit: MAX_HITS + 1 });
    if (hits.length > MAX_HITS) context.tell(`Only the first ${MAX_HITS.toLocaleString("en")} references are shown.`);
    return hits.slice(0, MAX_HITS).map(({ uri, range }) => ({ uri, range }));
  });

  registerSymbols(context);
  registerQueue(context);
}

async function similarArguments(context: ServerContext, cursor: Cursor): Promise<Answer & Pick<Findings, "title">> {
  const spot = await context.spotAt(cursor);
  const { sentence, word, node } = argumentAt(spot, context.focus.within(spot?.sentence));
  const { tree, segment, pairing } = sentence;
  const file = fileNameOf(pairing.trees) ?? "";
  const answer = await indexOf(context).ask("similar", {
    argument: { file, number: segment.number, text: tree.text, word, node: node.id },
    count: PRECEDENTS,
    model: context.resources.modelOf(pairing.trees).source,
  });
  const [words, predicate] = [textOf(tree, spanOf(node)), wordOf(tree.words[word])].map(quote);
  return { ...answer, title: `Like ${words} for ${predicate}` };
}

function registerSymbols(context: ServerContext): void {
  let rolesets: Promise<readonly RolesetUse[]> | undefined;
  const forgetSoon = (): unknown =>
    setTimeout(() => {
      rolesets = undefined;
    }, SYMBOLS_FRESH_MS);
  context.offer({ workspaceSymbolProvider: true });
  context.onRequest(WorkspaceSymbolRequest.type, async ({ query }) => {
    rolesets ??= indexOf(context).ask("rolesets", undefined).finally(forgetSoon);
    const wanted = query.trim().toLowerCase();
    const position = ({ roleset }: RolesetUse): number => roleset.toLowerCase().indexOf(wanted);
    return (await rolesets)
      .filter((use) => position(use) >= 0)
      .sort((a, b) => position(a) - position(b))
      .slice(0, MAX_SYMBOLS)
      .map(({ roleset, count, first }) => ({
        name: roleset,
        kind: SymbolKind.Function,
        containerName: plural(count, "instance"),
        location: first,
      }));
  });
}
