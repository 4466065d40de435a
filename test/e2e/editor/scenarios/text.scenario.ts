// How users' text looks in the real editor: coloured by the grammar, and shown as typed in hovers.
import assert from "node:assert/strict";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";

export async function halfTypedTreeKeepsItsColoursToItself(editor: Editor): Promise<void> {
  const tree = "( (S (NP-SBJ-1 (NNS Owls)) (VP (VBP hunt) (NP (-NONE- *T*-1)))))";
  await editor.workspace({ "owls.mrg": [tree, '( (S (NP (DT "half (NN', tree, "(NP (NN early)))))", tree].join("\n") });
  await editor.open("owls.mrg");
  await eventually(async () => {
    // By character, since the cursor's decorations cut one line into more spans.
    const lines = await editor.text
      .locator(".view-line", { hasText: "Owls" })
      .evaluateAll((all) =>
        all.map((line) =>
          [...line.querySelectorAll("span > span")].flatMap((span) =>
            [...span.textContent].map(() => getComputedStyle(span).color),
          ),
        ),
      );
    assert(new Set(lines[0]).size >= 5, "the first tree is not coloured");
    assert.deepEqual(lines, [lines[0], lines[0], lines[0]]);
  });
  await editor.screenshot("grammar");
}

export async function hoversShowTokensAsTyped(editor: Editor): Promise<void> {
  const tokens = ["<b>", "[a](x)", "&amp;", "$(zap)", "$(sync~spin)", "*a*", "`b`", "www.owl.test"];
  const terminals = tokens.map((token) => `(NN ${token.replace(/[()]/g, "\\$&")})`);
  const rows = tokens.map((_, at) => `-\t${at === 0 ? "(A1*" : at === tokens.length - 1 ? "*)" : "*"}\n`);
  await editor.workspace({
    "odd.mrg": `( (S (VP (VB Type) (NP ${terminals.join(" ")}))))\n`,
    "odd.props": `type.01\t(V*)\n${rows.join("")}\n`,
  });
  await editor.open("odd.mrg");
  await editor.cursor("Type");
  const hover = await editor.hover("type.01");
  const sentence = hover.locator("p", { hasText: "[V Type]" });
  assert.equal(await sentence.innerText(), `[V Type] [ARG1 ${tokens.join(" ")}]`);
  assert.equal(await sentence.locator("a, b, em, code, .codicon").count(), 0);
}
