// Loads an experiment and its tables into an engine.
import type { RunController } from "#wasm";
import type { Engine } from "../engine.ts";
import { splitFile, type TableSource } from "../import/split-file.ts";
import { unpackLink } from "../share/link.ts";
import { InputError, throwIfError } from "./errors.ts";

/** A link embeds its tables. An experiment file names them, and `readTable` loads each by name. */
export type ExperimentSource =
  | { fragment: string }
  | { json: string | Uint8Array; readTable(name: string): TableSource | Promise<TableSource> };

export async function openExperiment(
  engine: Engine,
  source: ExperimentSource,
  isComparison = false,
): Promise<RunController> {
  const controller = new engine.RunController();
  if ("fragment" in source) {
    const link = unpackLink(source.fragment);
    if ("error" in link) throw new InputError(engine.formatLinkError(engine.LinkErrorCode[link.error]));
    throwIfError(controller.openExperiment(link.project, true, isComparison));
    return controller;
  }
  throwIfError(controller.openExperiment(source.json, false, isComparison));
  for (let name = controller.getNextFileName(); name; name = controller.getNextFileName()) {
    const options = controller.getNextSplitOptions();
    throwIfError(controller.addFile(await splitFile(engine, await source.readTable(name), options)));
  }
  return controller;
}

/** Starts the opened experiment, and calls `runJob` until it has no job left. */
export async function runAllJobs(controller: RunController, runJob: () => unknown): Promise<void> {
  throwIfError(controller.startRun());
  for (let hasJob = true; hasJob; ) {
    await runJob();
    const next = controller.startNextJob();
    throwIfError(String(next.error));
    hasJob = next.exists;
  }
}
