// Resolves the EXPERIMENT argument: an experiment file, a project file or a link.
import { dirname, resolve } from "node:path";
import type { ExperimentSource } from "../api/open.ts";
import { findFragment } from "../share/link.ts";
import { getSinglePath, readInput } from "./command.ts";

/** The single positional argument is a link, or the path of a file that contains JSON or a link. */
export async function readExperimentSource(positionals: string[]): Promise<ExperimentSource> {
  const argument = getSinglePath(positionals, "EXPERIMENT");
  const argumentFragment = findFragment(argument);
  if (argumentFragment !== undefined) return { fragment: argumentFragment };
  const json = await readInput(argument);
  const fragment = findFragment(new TextDecoder().decode(json));
  if (fragment !== undefined) return { fragment };
  return { json, readTable: (name) => readInput(resolve(dirname(argument), name)) };
}
