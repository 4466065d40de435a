import { expect, test } from "vitest";
import { CLASHING, COORDINATED, serve } from "./support";

test("the report's cells ask for examples, and get as many as they count", async () => {
  const client = await serve({ "a.mrg": COORDINATED, "a.props": CLASHING, "sub/b.mrg": COORDINATED });
  const page: string = await client.connection.sendRequest("rolecall/report", {});
  expect(page).toContain("2 of 4 · 50%");
  expect(page).not.toContain(client.folder);
  const [, address, count] = /href="command:[\w.]+\?([^"]+)" title="ARGM-TMP, then ARGM-LOC">(\d+)/.exec(page);
  const hits = [];
  client.connection.onNotification("rolecall/hits", (batch) => void hits.push(...batch.hits));
  await client.connection.sendRequest("rolecall/find", { id: 1, query: JSON.parse(decodeURIComponent(address))[0] });
  expect([count, hits.map(({ match }) => match)]).toEqual(["1", ["Yesterday"]]);
});
