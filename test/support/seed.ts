// Makes every property-based test repeatable.
import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.ROLECALL_SEED ?? 1) });
