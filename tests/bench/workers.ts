// Measures an ensemble's wall time on one worker and on two. Workers are reused between jobs, as on the page.
// Usage: node workers.ts EXPERIMENT
import { pathToFileURL } from "node:url";
import { throwIfError } from "../../shell/api/errors.ts";
import { makeThreadSpawner, trainOnPool } from "../../shell/cli/threads.ts";
import { WorkerPool } from "../../shell/workers/pool.ts";
import { openController } from "./controller.ts";

const RUNS = 10;

const { module, controller } = await openController(process.argv[2] ?? "");
const pools = [1, 2].map(
  (size) => new WorkerPool(module, makeThreadSpawner(pathToFileURL("dist/cli.mjs")), size),
);
const times = pools.map((): number[] => []);
for (let run = 0; run < RUNS; run++) {
  for (const [index, pool] of pools.entries()) {
    const start = performance.now();
    throwIfError(controller.startRun());
    await trainOnPool(pool, controller.getJobSpec(), (result) => controller.mergeResult(result));
    times[index]?.push(performance.now() - start);
  }
}
for (const pool of pools) pool.close();
console.log(JSON.stringify(times.map((poolTimes) => Math.min(...poolTimes))));
