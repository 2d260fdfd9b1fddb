// Runs each library in a process of its own, with the files that it needs under build/bench/.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Measurement } from "./timing.ts";

const PEER_BIN_DIRECTORY = ".tools/bench/env/bin";
const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };

function runProgram(program: string, ...args: string[]): string {
  return execFileSync(program, args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/** A library may print notes of its own first. */
const getLastLine = (text: string) => text.trim().split("\n").at(-1) ?? "";

export function prepareTableDirectory(table: string): string {
  const directory = join("build/bench", table);
  if (!existsSync(join(directory, "test.csv"))) {
    mkdirSync(directory, { recursive: true });
    runProgram(`${PEER_BIN_DIRECTORY}/python`, "tests/bench/tables.py", table, directory);
  }
  return directory;
}

export function writeExperiment(table: string, name: string, model: object): string {
  const path = join(prepareTableDirectory(table), `${name}.json`);
  writeFileSync(
    path,
    JSON.stringify({ version: 1, data: { file: "train.csv", test_file: "test.csv" }, model }),
  );
  return path;
}

export function timeCoppice(experiment: string): Measurement {
  return JSON.parse(runProgram(process.execPath, "tests/bench/coppice.ts", experiment));
}

/** The best times on one worker and on two, once they are warm. */
export function timeWorkers(experiment: string): [number, number] {
  return JSON.parse(runProgram(process.execPath, "tests/bench/workers.ts", experiment));
}

/** One CLI run from a cold start. `fit` is wall time. */
export function timeCommandLine(experiment: string, threads: number): { fit: number; memory: number } {
  const printPeak = 'process.on("exit", () => console.log("\\n" + process.resourceUsage().maxRSS))';
  const preload = `--import=data:text/javascript,${encodeURIComponent(printPeak)}`;
  const text = runProgram(
    process.execPath,
    preload,
    "dist/cli.mjs",
    "run",
    experiment,
    "--json",
    `--threads=${threads}`,
  );
  const report = JSON.parse(text.slice(0, text.lastIndexOf("}") + 1));
  return { fit: report.timing.fit_ms, memory: Number(getLastLine(text)) / 1024 };
}

function runPeer(library: string, model: string, directory: string): string {
  if (library === "ydf") return runProgram(process.execPath, "tests/bench/ydf.ts", directory);
  if (library === "onedal")
    return runProgram(".tools/bench/onedal/bin/python", "tests/bench/peers.py", library, model, directory);
  return ["rpart", "ranger"].includes(library)
    ? runProgram(`${PEER_BIN_DIRECTORY}/Rscript`, "tests/bench/peers.R", library, model, directory)
    : runProgram(`${PEER_BIN_DIRECTORY}/python`, "tests/bench/peers.py", library, model, directory);
}

/** If `reuse` is set, returns the cached measurement of an earlier run, if any. */
export function timePeer(library: string, model: string, table: string, reuse: boolean): Measurement {
  const directory = prepareTableDirectory(table);
  const cachePath = join(directory, `${model}.${library}.measurement`);
  if (!reuse || !existsSync(cachePath))
    writeFileSync(cachePath, getLastLine(runPeer(library, model, directory)));
  return JSON.parse(readFileSync(cachePath, "utf8"));
}
