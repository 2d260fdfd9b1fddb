// How the fit time grows with the row count when a quarter of the cells are missing.
import { formatHeader, formatNumber, formatRatio, formatRow } from "./report.ts";
import { timeCoppice, writeExperiment } from "./runners.ts";

const TABLES = ["missing-1k", "missing-10k", "missing-100k"];
const MODEL_TYPES = ["cart", "random_forest", "gradient_boosting"];

export function timeMissingValues(): void {
  const columns = ["1,000 rows, ms", "10,000 rows, ms", "Growth", "100,000 rows, ms", "Growth"];
  console.log(`\n## Default settings with 25% of cells missing\n\n${formatHeader("Model", ...columns)}`);
  for (const type of MODEL_TYPES) {
    const fitTimes = TABLES.map((table) => timeCoppice(writeExperiment(table, type, { type })).fit);
    const cells = fitTimes.flatMap((time, index) => {
      const previous = fitTimes[index - 1];
      return previous === undefined
        ? [formatNumber(time)]
        : [formatNumber(time), formatRatio(time / previous)];
    });
    console.log(formatRow(type, ...cells));
  }
}
