// Builds a pairing from texts in which `$0` marks the cursor.
import { AnnotationDocument } from "../../../server/src/ide/annotation";
import { Companion } from "../../../server/src/ide/companion";
import { Pairing } from "../../../server/src/ide/pairing";
import { spotAt } from "../../../server/src/ide/spot";
import { TreeDocument } from "../../../server/src/ide/trees";

export function fixture(trees: string, annotation = "", format: "props" | "prop" = "props") {
  const pairing = new Pairing(new TreeDocument("file:///a.mrg", trees.replace("$0", "")));
  const companion = new AnnotationDocument(`file:///a.${format}`, format, annotation.replace("$0", ""));
  pairing.companions = [new Companion(companion)];
  const [document, text] = annotation.includes("$0") ? [companion, annotation] : [pairing.trees, trees];
  return { pairing, spot: spotAt(document, Math.max(0, text.indexOf("$0")), pairing) };
}
