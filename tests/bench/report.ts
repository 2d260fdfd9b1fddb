// Formats measurements as Markdown tables.
import type { Measurement } from "./timing.ts";

export interface CaseResult {
  table: string;
  model: string;
  coppice: Measurement;
  peers: Map<string, Measurement>;
}

type Phase = "fit" | "predict";

export const formatNumber = (value: number) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
export const formatRatio = (ratio: number) => `${ratio.toFixed(1)}×`;
export const formatRow = (...cells: string[]) => `| ${cells.join(" | ")} |`;
export const formatHeader = (...titles: string[]) =>
  `${formatRow(...titles)}\n${formatRow(...titles.map(() => "---"))}`;

/** The speedup over the fastest native peer. */
function computeSpeedup(result: CaseResult, phase: Phase): number {
  const native = [...result.peers].filter(([library]) => library !== "ydf");
  return Math.min(...native.map(([, measurement]) => measurement[phase])) / result.coppice[phase];
}

export const CASE_HEADER = formatHeader(
  "Table",
  "Model",
  "Fit speedup",
  "Predict speedup",
  "Coppice: fit / predict ms (score)",
  "Other libraries",
);

export function formatCaseRow(result: CaseResult): string {
  const formatMeasurement = ({ fit, predict, score }: Measurement) =>
    `${formatNumber(fit)} / ${formatNumber(predict)} (${formatNumber(score)})`;
  const peers = [...result.peers].map(
    ([library, measurement]) => `${library} ${formatMeasurement(measurement)}`,
  );
  const speedups = [
    formatRatio(computeSpeedup(result, "fit")),
    formatRatio(computeSpeedup(result, "predict")),
  ];
  return formatRow(
    result.table,
    result.model,
    ...speedups,
    formatMeasurement(result.coppice),
    peers.join("; "),
  );
}

export function formatMeasurementsCsv(results: CaseResult[]): string {
  const rows = results.flatMap(({ table, model, coppice, peers }) =>
    [["coppice", coppice] as const, ...peers].map(([library, { fit, firstFit, predict, score }]) => [
      table,
      model,
      library,
      ...[fit, firstFit, predict, score].map((value) => (value === undefined ? "" : formatNumber(value))),
    ]),
  );
  return `table,model,library,fit_ms,first_fit_ms,predict_ms,score\n${rows.join("\n")}\n`;
}

export function formatSummary(results: CaseResult[]): string {
  const matchCases =
    (hasGaps: boolean, ...models: string[]) =>
    (result: CaseResult) =>
      result.table.startsWith("gaps") === hasGaps && models.includes(result.model);
  const groups: [string, Phase, number, (result: CaseResult) => boolean][] = [
    ["Fitting, every case", "fit", 2, () => true],
    ["Forest and extra trees", "fit", 2, matchCases(false, "forest", "extra")],
    ["CART and exact boosting", "fit", 3, matchCases(false, "cart", "adaboost", "gradient", "exact")],
    ["Binned boosting", "fit", 2, (result) => result.model === "binned"],
    ["Forest and extra trees with gaps", "fit", 3, matchCases(true, "forest", "extra")],
    ["CART with gaps", "fit", 1, matchCases(true, "cart")],
    ["Predicting with 100 members", "predict", 1.5, (result) => result.model !== "cart"],
  ];
  const lines = [formatHeader("Phase", "Geometric mean", "Minimum", "Target per case", "Cases that meet it")];
  for (const [name, phase, target, isInGroup] of groups) {
    const speedups = results.filter(isInGroup).map((result) => computeSpeedup(result, phase));
    if (speedups.length === 0) continue;
    const mean = Math.exp(speedups.reduce((sum, speedup) => sum + Math.log(speedup), 0) / speedups.length);
    const met = `${speedups.filter((speedup) => speedup >= target).length} of ${speedups.length}`;
    lines.push(formatRow(name, formatRatio(mean), formatRatio(Math.min(...speedups)), `${target}×`, met));
  }
  return lines.join("\n");
}
