// Serves the tree panel's drawings and the exports.
import { drawSentence, exportSentence } from "../ide/panel";
import { DrawingRequest, ExportRequest } from "../protocol/panel";
import type { ServerContext } from "./context";

export function registerPanel(context: ServerContext): void {
  context.onRequest(DrawingRequest, async (shown) => {
    // The tree does not wait for the model: the client is told when that has loaded, and asks again.
    const sentence = (await context.spotAt(shown.cursor, false))?.sentence;
    return sentence && drawSentence(sentence, shown, context.settings);
  });
  context.onRequest(ExportRequest, async (shown) => {
    const sentence = (await context.spotAt(shown.cursor))?.sentence;
    return sentence && exportSentence(sentence, shown, context.settings);
  });
}
