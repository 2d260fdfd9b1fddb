import { DEFAULT_PAGE_URL, parseLanguageCode, parsePageUrl, writeReport } from "../api/export.ts";
import { createEngine } from "../api/module.ts";
import { type Command, parseCommandLine, writeStdout } from "./command.ts";
import { readExperimentSource } from "./source.ts";

export const report: Command = {
  summary: "write a printable HTML report",
  help: `Usage: coppice report EXPERIMENT [--language CODE] [--page ADDRESS] > report.html

Writes the report that the page saves: data summary, settings, figures and the full working.
EXPERIMENT is an experiment file, a project file or a link.

  --language CODE  such as en (English, the default) or zh (Simplified Chinese)
  --page ADDRESS   where the report's link leads (default ${DEFAULT_PAGE_URL})`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, {
      language: { type: "string", default: "en" },
      page: { type: "string", default: DEFAULT_PAGE_URL },
    });
    const engine = await createEngine();
    const languageCode = parseLanguageCode(engine, "--language", values.language);
    const page = parsePageUrl("--page", values.page);
    await writeReport(engine, await readExperimentSource(positionals), { page, languageCode }, writeStdout);
  },
};
