// Times SHAP values for 1,000 rows and 100 trees, beside XGBoost's pred_contribs.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { throwIfError } from "../../shell/api/errors.ts";
import { openController } from "./controller.ts";
import { formatHeader, formatNumber, formatRatio, formatRow } from "./report.ts";
import { prepareTableDirectory, timePeer } from "./runners.ts";

const ROW_COUNT = 1000;

async function timeCoppiceShap(directory: string): Promise<number> {
  const lines = readFileSync(join(directory, "train.csv"), "utf8").split("\n");
  writeFileSync(join(directory, "explained.csv"), lines.slice(0, 1 + ROW_COUNT).join("\n"));
  const experiment = { data: { file: "train.csv", test_file: "explained.csv" }, model: { type: "xgboost" } };
  writeFileSync(join(directory, "shap.json"), JSON.stringify(experiment));
  const { controller } = await openController(join(directory, "shap.json"));
  throwIfError(controller.startRun());
  controller.runLocally(Number.POSITIVE_INFINITY);
  const explainRows = () => {
    const chunks: Buffer[] = [];
    throwIfError(
      controller.writeResults(true, false, true, (bytes: Uint8Array) => chunks.push(Buffer.from(bytes))),
    );
    return JSON.parse(Buffer.concat(chunks).toString()).timing.explain_ms;
  };
  return Math.min(explainRows(), explainRows());
}

export async function timeShap(): Promise<void> {
  console.log(`\n## SHAP values\n\n${formatHeader("Table", "Coppice, ms", "XGBoost, ms", "Speedup")}`);
  for (const table of ["medium", "regression", "tall"]) {
    const coppice = await timeCoppiceShap(prepareTableDirectory(table));
    const peer = timePeer("xgboost", "shap", table, false).predict;
    console.log(formatRow(table, formatNumber(coppice), formatNumber(peer), formatRatio(peer / coppice)));
  }
}
