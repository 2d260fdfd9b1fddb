// Times the learners that are not trees, on the shapes that are hardest for them, beside scikit-learn.
import { formatHeader, formatNumber, formatRatio, formatRow } from "./report.ts";
import { timeCoppice, timePeer, writeExperiment } from "./runners.ts";

const CASES = [
  ["linear", "genes-regression"],
  ["knn", "genes"],
  ["logistic", "letters"],
] as const;

export function timeLearners(): void {
  const header = formatHeader("Model", "Table", "Coppice, ms (score)", "scikit-learn, ms (score)", "Speedup");
  console.log(`\n## Fitting and predicting with other learners\n\n${header}`);
  for (const [type, table] of CASES) {
    const coppice = timeCoppice(writeExperiment(table, type, { type }));
    const peer = timePeer("scikit-learn", type, table, false);
    const cells = [coppice, peer].map(
      ({ fit, predict, score }) => `${formatNumber(fit + predict)} (${formatNumber(score)})`,
    );
    console.log(
      formatRow(
        type,
        table,
        ...cells,
        formatRatio((peer.fit + peer.predict) / (coppice.fit + coppice.predict)),
      ),
    );
  }
}
