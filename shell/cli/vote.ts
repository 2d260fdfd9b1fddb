import { throwIfError } from "../api/errors.ts";
import { createEngine } from "../api/module.ts";
import { type Command, getSinglePath, parseCommandLine, readInput, writeStdout } from "./command.ts";

export const vote: Command = {
  summary: "combine members' outputs by every voting rule",
  help: `Usage: coppice vote TABLE [--json]

Combines outputs typed by hand under every rule, and measures their diversity. TABLE is a JSON file:

  {"classes": ["a", "b"], "truth": ["a", "b"],
   "members": [{"weight": 2, "labels": ["a", "a"]}, {"probabilities": [[0.6, 0.4], [0.1, 0.9]]}]}

For regression, leave out classes and give each member "values".

  --json  print JSON`,

  async run(args) {
    // --full is accepted so that scripts can pass the same options to every command.
    const { values, positionals } = parseCommandLine(args, {
      json: { type: "boolean", default: false },
      full: { type: "boolean" },
    });
    const table = await readInput(getSinglePath(positionals, "TABLE"));
    throwIfError((await createEngine()).runVote(table, values.json, writeStdout));
  },
};
