import { it } from "vitest";
import { Random } from "../../server/src/learn/random";
import { mutate } from "./mutate";
import { TARGETS } from "./targets";

const COUNT = Number(process.env.ROLECALL_FUZZ ?? 2_000);

it.each(Object.keys(TARGETS))("mutated %s are read safely", { timeout: 60_000 + 30 * COUNT }, async (name) => {
  const { samples, check } = TARGETS[name];
  const random = new Random(Number(process.env.ROLECALL_SEED ?? 1));
  for (let run = 0; run < COUNT; run++) {
    const text = mutate(samples, random);
    try {
      await check(text);
    } catch (cause) {
      throw new Error(`The input was ${JSON.stringify(text)}`, { cause });
    }
  }
});
