import { writeFile } from "node:fs/promises";
import { InputError } from "../api/errors.ts";
import { exportSklearnFiles, parseLanguageCode } from "../api/export.ts";
import { createEngine } from "../api/module.ts";
import { type Command, parseCommandLine } from "./command.ts";
import { readExperimentSource } from "./source.ts";

async function writeOutput(path: string, text: string): Promise<void> {
  await writeFile(path, text).catch((error: Error) => {
    throw new InputError(`Cannot write ${path}: ${error.message}.`);
  });
}

export const sklearn: Command = {
  summary: "write the nearest scikit-learn script",
  help: `Usage: coppice sklearn EXPERIMENT [--output NAME.py] [--language CODE]

Prints a Python script that fits scikit-learn's nearest model to the same rows, and shows its
scores beside Coppice's. EXPERIMENT is an experiment file, a project file, a link,
or a file that holds a link.

  --output NAME.py  write the script there; a large table goes in NAME.rows.csv beside it
  --language CODE   of the comments, such as en (English, the default) or zh (Simplified Chinese)`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, {
      output: { type: "string" },
      language: { type: "string", default: "en" },
    });
    const { output } = values;
    if (output?.endsWith(".py") === false)
      throw new InputError(`--output must end in .py, but it is ${output}.`);
    const engine = await createEngine();
    const languageCode = parseLanguageCode(engine, "--language", values.language);
    const { script, csv } = await exportSklearnFiles(
      engine,
      await readExperimentSource(positionals),
      languageCode,
    );
    if (output === undefined) {
      if (csv) throw new InputError("The table is too large to embed in the script. Give --output NAME.py.");
      process.stdout.write(script);
      return;
    }
    if (csv) await writeOutput(output.replace(/\.py$/, ".rows.csv"), csv);
    await writeOutput(output, script);
  },
};
