// Times ydf-training, the peer that also runs in a browser. Usage: node ydf.ts DIRECTORY
// It takes only CSV text, so its times include parsing. Its forest is fixed at 300 trees of depth 16
// at most, so they are divided by three.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { type Measurement, measureCpuTime, measureMinimum } from "./timing.ts";

interface Forest {
  predict(csv: string): number[];
  labelClasses?: string[];
  unload(): void;
}
interface Ydf {
  RandomForestLearner: new (label: string, task: string) => { train(csv: string): Forest };
}

const ydf: Ydf = await createRequire(resolve(".tools/bench/package.json"))("ydf-training")();
const readSplit = (split: string) => readFileSync(join(process.argv[2] ?? "", `${split}.csv`), "utf8");
const [train, test] = [readSplit("train"), readSplit("test")];
const parseTargets = (csv: string) =>
  csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.slice(line.lastIndexOf(",") + 1));
const targets = parseTargets(test);
const isRegression = !targets[0]?.startsWith("c");

let forest: Forest | undefined;
const fit = measureMinimum(() => {
  forest?.unload();
  return measureCpuTime(() => {
    forest = new ydf.RandomForestLearner("y", isRegression ? "REGRESSION" : "CLASSIFICATION").train(train);
  });
});
let predictions: number[] = [];
const predict = measureMinimum(() =>
  measureCpuTime(() => {
    forest?.predict(train);
    predictions = forest?.predict(test) ?? [];
  }),
);

function computeLoss(target: string, row: number): number {
  const outputCount = predictions.length / targets.length;
  const outputs = predictions.slice(row * outputCount, (row + 1) * outputCount);
  const first = outputs[0] ?? Number.NaN;
  if (isRegression) return (first - Number(target)) ** 2;
  const classIndex = outputCount === 1 ? Math.round(first) : outputs.indexOf(Math.max(...outputs));
  return Number(forest?.labelClasses?.[classIndex] !== target);
}
const meanLoss = targets.reduce((sum, target, row) => sum + computeLoss(target, row), 0) / targets.length;
const score = isRegression ? meanLoss : 1 - meanLoss;
console.log(JSON.stringify({ fit: fit / 3, predict: predict / 3, score } satisfies Measurement));
