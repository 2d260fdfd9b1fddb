import { isMainThread } from "node:worker_threads";
import { InputError } from "../api/errors.ts";
import type { Command } from "./command.ts";
import { compare } from "./compare.ts";
import { grade } from "./grade.ts";
import { inspect } from "./inspect.ts";
import { key } from "./key.ts";
import { link } from "./link.ts";
import { report } from "./report.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";
import { sklearn } from "./sklearn.ts";
import { runWorkerThread } from "./threads.ts";
import { vote } from "./vote.ts";

const commands = new Map<string, Command>(
  Object.entries({ inspect, run, compare, vote, link, report, sklearn, key, grade, serve }),
);

const overview = `Usage: coppice COMMAND [OPTIONS]

${[...commands].map(([name, command]) => `  ${name.padEnd(10)}${command.summary}`).join("\n")}

coppice COMMAND --help describes a command. Bad input exits with code 2.`;

async function main([name, ...args]: string[]): Promise<void> {
  if (name === undefined) throw new InputError(overview);
  if (["--help", "-h", "help"].includes(name)) return console.log(overview);
  const command = commands.get(name);
  if (!command) throw new InputError(`There is no command called ${name}.\n\n${overview}`);
  if (args.includes("--help") || args.includes("-h")) return console.log(command.help);
  await command.run(args);
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  if (isMainThread) await main(process.argv.slice(2));
  else runWorkerThread();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
