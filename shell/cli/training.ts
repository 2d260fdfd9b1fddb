// Trains an opened experiment, on threads where that is worth it.
import { availableParallelism } from "node:os";
import type { RunController } from "#wasm";
import { InputError } from "../api/errors.ts";
import { compileEngine } from "../api/module.ts";
import { runAllJobs } from "../api/open.ts";
import { trainOnThreads } from "./threads.ts";

const MAX_THREADS = 256;
// Approximate thread startup time. By default, a job uses threads only after running this long.
const THREAD_START_MS = 100;

export function parseThreadCount(option: string | undefined): number | undefined {
  if (option === undefined) return undefined;
  const count = Number(option);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_THREADS) return count;
  throw new InputError(`--threads must be a whole number from 1 to ${MAX_THREADS}, but it is ${option}.`);
}

/** Without `requestedThreads`, only a long job uses threads, one per core. */
export async function train(controller: RunController, requestedThreads: number | undefined): Promise<void> {
  const threads = requestedThreads ?? availableParallelism();
  await runAllJobs(controller, async () => {
    const isSingleThreaded = threads === 1 || !controller.hasIndependentTasks();
    const localTimeoutMs = requestedThreads === undefined ? THREAD_START_MS : 0;
    if (controller.runLocally(isSingleThreaded ? Number.POSITIVE_INFINITY : localTimeoutMs)) return;
    await trainOnThreads(await compileEngine(), threads, controller.getJobSpec(), (result) =>
      controller.mergeResult(result),
    );
  });
}
