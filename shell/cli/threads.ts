import { parentPort, Worker } from "node:worker_threads";
import type { JobSpec } from "#wasm";
import { type SpawnWorker, WorkerPool } from "../workers/pool.ts";
import { createRequestHandler } from "../workers/protocol.ts";

/** `script` must call runWorkerThread(). */
export const makeThreadSpawner =
  (script: URL): SpawnWorker =>
  (receive) => {
    const worker = new Worker(script);
    worker.on("message", receive);
    worker.on("error", (error) => receive({ error: String(error) }));
    worker.on("exit", (code) => receive({ error: `it exited with code ${code}` }));
    return { post: (request) => worker.postMessage(request), terminate: () => void worker.terminate() };
  };

export function runWorkerThread(): void {
  parentPort?.on(
    "message",
    createRequestHandler((reply, transfer) => parentPort?.postMessage(reply, transfer)),
  );
}

export function trainOnPool(
  pool: WorkerPool,
  job: JobSpec,
  onResult: (result: Uint8Array) => boolean,
): Promise<void> {
  return new Promise((resolve, reject) => {
    pool.start(job, {
      onResult(result) {
        const isFinished = onResult(result);
        if (isFinished) resolve();
        return isFinished;
      },
      onError: (error) => reject(new Error(`A worker thread failed repeatedly: ${error}`)),
    });
  });
}

export async function trainOnThreads(
  module: WebAssembly.Module,
  threads: number,
  job: JobSpec,
  onResult: (result: Uint8Array) => boolean,
): Promise<void> {
  // The CLI bundle is also the worker script.
  const pool = new WorkerPool(module, makeThreadSpawner(new URL(import.meta.url)), threads);
  await trainOnPool(pool, job, onResult).finally(() => pool.close());
}
