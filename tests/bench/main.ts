// ./dev bench: times Coppice and its peers side by side, and prints Markdown.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { MODELS, TABLES } from "./cases.ts";
import { timeGrading } from "./grading.ts";
import { timeLearners } from "./learners.ts";
import { timeMissingValues } from "./missing-values.ts";
import { timePage } from "./page.ts";
import {
  CASE_HEADER,
  type CaseResult,
  formatCaseRow,
  formatHeader,
  formatMeasurementsCsv,
  formatNumber,
  formatRatio,
  formatRow,
  formatSummary,
} from "./report.ts";
import {
  prepareTableDirectory,
  timeCommandLine,
  timeCoppice,
  timePeer,
  timeWorkers,
  writeExperiment,
} from "./runners.ts";
import { timeShap } from "./shap.ts";
import { timeSliders } from "./sliders.ts";

const PARTS = ["speed", "missing", "learners", "shap", "grading", "workers", "memory", "sliders", "page"];
const HELP = `Usage: ./dev bench [--parts A,B] [--tables A,B] [--models A,B] [--reuse-peers] [--baseline DIRECTORY]

  --parts        ${PARTS.join(", ")}
  --tables       ${Object.keys(TABLES).join(", ")}
  --models       ${Object.keys(MODELS).join(", ")}
  --reuse-peers  time only those peers that no earlier run has timed
  --baseline     another build's dist/site, whose sliders are timed beside this one's

Each list defaults to all, which takes about 45 minutes. Tables and models apply to speed.`;

function exitWithUsage(message: string): never {
  console.error(`${message}\n\n${HELP}`);
  process.exit(2);
}

function readOptions() {
  const list = { type: "string" } as const;
  const flag = { type: "boolean", default: false } as const;
  try {
    return parseArgs({
      options: { parts: list, tables: list, models: list, baseline: list, "reuse-peers": flag, help: flag },
    }).values;
  } catch (error) {
    return exitWithUsage((error as Error).message);
  }
}

function parseNameList(option: string | undefined, validNames: string[]): string[] {
  const names = option?.split(",") ?? validNames;
  const unknown = names.find((name) => !validNames.includes(name));
  return unknown === undefined
    ? names
    : exitWithUsage(`"${unknown}" is not one of ${validNames.join(", ")}.`);
}

const options = readOptions();
const parts = options.help ? [] : parseNameList(options.parts, PARTS);
const tables = parseNameList(options.tables, Object.keys(TABLES));
const models = parseNameList(options.models, Object.keys(MODELS));

function compareSpeed(title: string, isHoldout: boolean): CaseResult[] {
  const results: CaseResult[] = [];
  for (const [table, tableInfo] of Object.entries(TABLES)) {
    if (!tables.includes(table) || Boolean(tableInfo.isHoldout) !== isHoldout) continue;
    for (const [model, { getSettings, peers }] of Object.entries(MODELS)) {
      if (!models.includes(model)) continue;
      if (results.length === 0) console.log(`\n## ${title}\n\n${CASE_HEADER}`);
      const supportedPeers = peers.filter(
        (peer) => !tableInfo.excludedPeers?.some((excluded) => [peer, `${peer} ${model}`].includes(excluded)),
      );
      if (supportedPeers.length === 0) continue;
      const result = {
        table,
        model,
        peers: new Map(
          supportedPeers.map((peer) => [peer, timePeer(peer, model, table, options["reuse-peers"])]),
        ),
        coppice: timeCoppice(writeExperiment(table, model, getSettings(tableInfo))),
      };
      results.push(result);
      console.log(formatCaseRow(result));
    }
  }
  if (results.length > 0) console.log(`\n${formatSummary(results)}`);
  return results;
}

const writeForestExperiment = (table: string) => writeExperiment(table, "forest", { type: "random_forest" });

function compareWorkers(): void {
  const experiment = writeForestExperiment("medium");
  const timeColdStart = (threads: number) =>
    Math.min(...[1, 2, 3, 4, 5].map(() => timeCommandLine(experiment, threads).fit));
  const formatSpeedupRow = (name: string, [one, two]: [number, number]) =>
    formatRow(name, formatNumber(one), formatNumber(two), formatRatio(one / two));
  console.log(`\n## A forest on medium\n\n${formatHeader("Start", "One, ms", "Two, ms", "Speedup")}`);
  console.log(formatSpeedupRow("Workers already running", timeWorkers(experiment)));
  console.log(formatSpeedupRow("Command line, cold start", [timeColdStart(1), timeColdStart(2)]));
}

function compareMemory(): void {
  const getCoppiceMemory = (experiment: string) => formatNumber(timeCommandLine(experiment, 1).memory);
  // The speed part may have just run these.
  const getPeerMemory = (model: string) =>
    formatNumber(timePeer("scikit-learn", model, "large", true).memory ?? Number.NaN);
  console.log(
    `\n## Peak memory on large\n\n${formatHeader("Model", "Command line, MB", "scikit-learn, MB")}`,
  );
  console.log(
    formatRow(
      "One tree",
      getCoppiceMemory(writeExperiment("large", "cart", { type: "cart" })),
      getPeerMemory("cart"),
    ),
  );
  console.log(
    formatRow("Forest of 100", getCoppiceMemory(writeForestExperiment("large")), getPeerMemory("forest")),
  );
}

if (options.help) console.log(HELP);
if (parts.includes("speed")) {
  const results = [
    ...compareSpeed("Tables used in tuning", false),
    ...compareSpeed("Tables not used in tuning", true),
  ];
  writeFileSync("build/bench/speed.csv", formatMeasurementsCsv(results));
}
if (parts.includes("missing")) timeMissingValues();
if (parts.includes("learners")) timeLearners();
if (parts.includes("shap")) await timeShap();
if (parts.includes("grading")) await timeGrading();
if (parts.includes("workers")) compareWorkers();
if (parts.includes("memory")) compareMemory();
if (parts.includes("sliders")) await timeSliders(options.baseline);
if (parts.includes("page")) await timePage(`${prepareTableDirectory("large")}/train.csv`);
