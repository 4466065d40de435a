// What the tests of the language server share: a server per test, and a few invented sentences.
import { expect, onTestFinished } from "vitest";
import { type ClientOptions, TestClient } from "./client";

/** Starts a server in a folder of these files, and opens the first. The test fails if the server logs an error. */
export async function serve(files: Record<string, string>, options?: ClientOptions): Promise<TestClient> {
  const client = await new TestClient(files, options).start();
  onTestFinished(async () => {
    await client.stop();
    expect(client.errors).toEqual([]);
  });
  client.open(Object.keys(files)[0]);
  return client;
}

export function eventually<Value>(look: () => Value) {
  // Each request holds back the server's background work for a while, so asking more often could stop it for good.
  return expect.poll(look, { interval: 200, timeout: 30_000 });
}

export const TREES = `(TOP (S (NP (DT The) (NN baker))
  (VP (VBD bought) (NP (DT a) (NN boat)))
  (. .)))

(TOP (S (NP (NNS Owls)) (VP (VBP eat) (NP (NNS mice))) (. .)))
`;

export const TRACED = `( (S (NP-SBJ-1 (DT The) (NN boat))
  (VP (VBD was) (VP (VBN sold) (NP (-NONE- *-1))))
  (. .)))
`;

export const COORDINATED = `(TOP (S (NP-TMP (NN Yesterday)) (NP (PRP she))
  (VP (VP (VBD bought) (NP (NNS pears))) (CC and) (VP (VBD sold) (NP (NNS plums))))))
`;

/** "Yesterday" is a time for one predicate and a place for the other. */
export const CLASHING = `- (AM-TMP*) (AM-LOC*)
- (A0*) (A0*)
buy.01 (V*) *
- (A1*) *
- * *
sell.01 * (V*)
- * (A1*)
`;
