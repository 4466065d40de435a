import { stat } from "node:fs/promises";
import { expect, it } from "vitest";
import { Background } from "../../../server/src/lsp/background";

it("lets input in while several jobs take turns", async () => {
  const background = new Background();
  let steps = 0;
  let hasInput = false;
  function* job() {
    // Each step outlasts a slice, so the other job's timer is always due when it ends.
    while (!hasInput && steps < 400) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4);
      if (++steps === 10)
        void stat(".").then(() => {
          hasInput = true;
        });
      yield;
    }
  }
  await Promise.all([job(), job()].map((each) => background.run(each, () => false)));
  expect(steps).toBeLessThan(400);
});
