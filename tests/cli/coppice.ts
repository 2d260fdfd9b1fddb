// Runs the built CLI in a temporary directory.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";

export type Files = Record<string, string | Uint8Array>;

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

// A hung process fails its test after this timeout.
const TIMEOUT_MS = 120_000;

export async function runCli(args: string[], files: Files = {}): Promise<CliResult> {
  const cwd = await mkdtemp(join(tmpdir(), "coppice-"));
  try {
    for (const [name, content] of Object.entries(files)) await writeFile(join(cwd, name), content);
    const child = spawn(process.execPath, [resolve("dist/cli.mjs"), ...args], { cwd, timeout: TIMEOUT_MS });
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status: child.exitCode, stdout, stderr };
  } finally {
    await rm(cwd, { recursive: true });
  }
}

export function runExperiment(experiment: object, options: string[] = [], files: Files = {}) {
  return runCli(["run", "input.json", ...options], { ...files, "input.json": JSON.stringify(experiment) });
}
