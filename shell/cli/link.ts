import { DEFAULT_PAGE_URL, makeLink, parsePageUrl } from "../api/export.ts";
import { type Command, parseCommandLine } from "./command.ts";
import { readExperimentSource } from "./source.ts";

export const link: Command = {
  summary: "print a link that holds an experiment and its data",
  help: `Usage: coppice link EXPERIMENT [--page ADDRESS] [--all-columns] [--json]

Prints a link that opens EXPERIMENT on the page. Every row of its target and feature
columns is inside the link. For a lesson file, prints the students' link.

  --page ADDRESS  where your copy of the page is (default ${DEFAULT_PAGE_URL})
  --all-columns   also include the columns that the model does not use
  --json          print {"link": ...}`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, {
      page: { type: "string", default: DEFAULT_PAGE_URL },
      "all-columns": { type: "boolean", default: false },
      json: { type: "boolean" },
    });
    const page = parsePageUrl("--page", values.page);
    const url = await makeLink(await readExperimentSource(positionals), page, values["all-columns"]);
    console.log(values.json ? JSON.stringify({ link: url }) : url);
  },
};
