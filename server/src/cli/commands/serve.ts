// `rolecall serve --stdio`: the language server, for any LSP client.
import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("serve")
    .description("run the language server")
    .option("--stdio", "talk over standard input and output, as it always does")
    .option("--clientProcessId <pid>", "end when this process does")
    .action(async () => (await import("../../lsp/server")).serveStandardStreams());
}
