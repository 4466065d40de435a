// Loads the frames in use: the pack that the build made, or a user's own.
import { readFile } from "node:fs/promises";
import type { Frames } from "../propbank/frames";
import { PackedFrames } from "../propbank/frames-pack";
import { errorCode } from "./errors";
import type { UserFrames } from "./frame-files";
import { installedPath } from "./installation";

export const FRAME_PACK = installedPath("dist", "frames.bin");

/** The frames of a folder, one XML file or a .tar.gz, with their problems and places. Throws InputError. */
export async function loadUserFrames(source: string, encoding?: string): Promise<UserFrames> {
  return (await import("./frame-files")).readUserFrames(source, encoding);
}

/** A user's frames or, without a source, the packed ones. Undefined when the build had no frames to pack. */
export async function loadFrames(source?: string, encoding?: string): Promise<Frames | undefined> {
  if (source !== undefined) return loadUserFrames(source, encoding);
  try {
    return new PackedFrames(await readFile(FRAME_PACK));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
