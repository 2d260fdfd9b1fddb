// Times the built module on one experiment, as `coppice run --threads 1` runs it.
// Usage: node coppice.ts EXPERIMENT
import { throwIfError } from "../../shell/api/errors.ts";
import { openController } from "./controller.ts";
import { type Measurement, measureCpuTime, measureMinimum } from "./timing.ts";

const { controller } = await openController(process.argv[2] ?? "");

function train(): void {
  throwIfError(controller.startRun());
  controller.runLocally(Number.POSITIVE_INFINITY);
}

let score = 0;
const wallTimes: number[] = [];
function predict(): number {
  let json = "";
  const decoder = new TextDecoder();
  const collect = (bytes: Uint8Array) => {
    json += decoder.decode(bytes, { stream: true });
  };
  throwIfError(controller.writeResults(true, false, false, collect));
  const { test, timing } = JSON.parse(json);
  score = test.accuracy ?? test.mse;
  wallTimes.push(timing.predict_ms);
  return timing.predict_ms;
}

// The first run also pays for compiling the module's hot functions.
const firstStart = performance.now();
train();
const firstFit = performance.now() - firstStart;
const fit = measureMinimum(() => measureCpuTime(train));

// `predict_ms` is wall time, which includes other processes on a busy machine. The mean wall time scaled by
// this process's CPU fraction is then a better estimate than the minimum.
const start = performance.now();
const cpuTime = measureCpuTime(() => measureMinimum(predict, 2));
const cpuFraction = cpuTime / (performance.now() - start);
const mean = wallTimes.reduce((sum, time) => sum + time) / wallTimes.length;
console.log(
  JSON.stringify({
    fit,
    firstFit,
    predict: Math.min(...wallTimes, mean * cpuFraction),
    score,
  } satisfies Measurement),
);
