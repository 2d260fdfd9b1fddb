import { throwIfError } from "../api/errors.ts";
import { createEngine } from "../api/module.ts";
import { openExperiment } from "../api/open.ts";
import { type Command, parseCommandLine, writeStdout } from "./command.ts";
import { readExperimentSource } from "./source.ts";
import { parseThreadCount, train } from "./training.ts";

export const compare: Command = {
  summary: "cross-validate several models and test their differences",
  help: `Usage: coppice compare EXPERIMENT [--json] [--threads N]

Prints what the Compare screen shows. EXPERIMENT is a link, a project file, or an experiment
file with "models" in place of "model":

  {"version": 1, "data": {"sample": "moons"}, "models": [{"type": "cart"}, {"type": "knn"}],
   "metric": "auc", "folds": 10, "repeats": 3}

  --json       print JSON, with every fold's score
  --threads N  fit on N threads (default: all cores, for long jobs); the result is the same`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, {
      json: { type: "boolean", default: false },
      threads: { type: "string" },
    });
    const threads = parseThreadCount(values.threads);
    const controller = await openExperiment(
      await createEngine(),
      await readExperimentSource(positionals),
      true,
    );
    await train(controller, threads);
    throwIfError(controller.writeResults(values.json, false, false, writeStdout));
  },
};
