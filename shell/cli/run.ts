import { throwIfError } from "../api/errors.ts";
import { createEngine } from "../api/module.ts";
import { openExperiment } from "../api/open.ts";
import { type Command, parseCommandLine, writeStdout } from "./command.ts";
import { readWithLowMemory } from "./memory.ts";
import { readExperimentSource } from "./source.ts";
import { parseThreadCount, train } from "./training.ts";

export const run: Command = {
  summary: "train and score the model in an experiment file",
  help: `Usage: coppice run EXPERIMENT [--json] [--full] [--explain] [--threads N]

Trains the model that EXPERIMENT describes and prints its scores. EXPERIMENT is a link, a
project file, or a JSON file such as this:

  {"version": 1, "data": {"file": "weather.csv"}, "model": {"type": "id3"}}

  --json       print JSON
  --full       add predictions, trees, candidate splits and boosting rounds
  --explain    add SHAP values and, in JSON, each feature's partial dependence
  --threads N  train bagged members on N threads (default: all cores, for long jobs);
               the result is the same for every N`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, {
      json: { type: "boolean", default: false },
      full: { type: "boolean", default: false },
      explain: { type: "boolean", default: false },
      threads: { type: "string" },
    });
    const threads = parseThreadCount(values.threads);
    const controller = await readWithLowMemory(async () =>
      openExperiment(await createEngine(), await readExperimentSource(positionals)),
    );
    await train(controller, threads);
    throwIfError(controller.writeResults(values.json, values.full, values.explain, writeStdout));
  },
};
