import type { JobSpec } from "#wasm";
import type { OneShotReply, OneShotTask } from "../workers/one-shot-task.ts";
import { type JobListener, WorkerPool, type WorkerPort } from "../workers/pool.ts";

const MAX_WORKERS = 16;

export interface WorkerSource {
  /** After a failure, downloads the worker's files again, since the cache may hold a faulty one. */
  prepareFiles(): Promise<void>;
  createWorker(): Worker;
  /** Downloads the code of every screen but Tree, once. Rejects with a sentence in the page's language. */
  compileScreens(): Promise<WebAssembly.Module>;
  /** Returns a sentence in the page's language. `error` is empty if the worker's script did not load. */
  explainError(error: string): Promise<string>;
  /** Returns the HTML of the single-file page. Rejects as compileScreens() does. */
  loadSingleFilePage(): Promise<string>;
  /** Returns the licences of all that is bundled. Rejects as compileScreens() does. */
  loadNotices(): Promise<BufferSource>;
}

type WorkerHandle = Pick<Worker, "postMessage" | "terminate">;

/** Copying a large job is slow, so each worker's copy is made in a separate event loop task. */
function createPort(worker: WorkerHandle): WorkerPort {
  return {
    post(request) {
      if (!request.serializedJob) return worker.postMessage(request);
      setTimeout(() => {
        const serializedJob = request.serializedJob?.slice() ?? new Uint8Array();
        worker.postMessage({ ...request, serializedJob }, [serializedJob.buffer]);
      });
    },
    terminate: () => worker.terminate(),
  };
}

export class Workers {
  readonly #pool: WorkerPool;
  #startTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #module: WebAssembly.Module;
  readonly #source: WorkerSource;

  constructor(module: WebAssembly.Module, source: WorkerSource) {
    this.#module = module;
    this.#source = source;
    const size = Math.min(navigator.hardwareConcurrency, MAX_WORKERS);
    this.#pool = new WorkerPool(module, (receive) => createPort(this.#spawnWorker(receive)), size);
  }

  /** `getJobSpec` is called in a later task, and returns undefined if the job is no longer needed. */
  startJob(getJobSpec: () => JobSpec | undefined, listener: JobListener): void {
    this.cancel();
    const onError = async (error: string) => {
      const explanation = await this.#source.explainError(error);
      if (this.#startTimer === startTimer) listener.onError(explanation);
    };
    const startTimer = setTimeout(async () => {
      await this.#source.prepareFiles();
      if (this.#startTimer !== startTimer) return;
      const spec = getJobSpec();
      if (spec) this.#pool.start(spec, { ...listener, onError });
    });
    this.#startTimer = startTimer;
  }

  cancel(): void {
    clearTimeout(this.#startTimer);
    this.#startTimer = undefined;
    this.#pool.cancel();
  }

  /** If `signal` aborts, the worker is terminated and the reply is an error. */
  async run(task: OneShotTask, signal?: AbortSignal): Promise<OneShotReply> {
    await this.#source.prepareFiles();
    const screens =
      "report" in task || "score" in task || "lessonRequest" in task
        ? await this.#source.compileScreens()
        : undefined;
    const canceled = { error: "canceled" };
    if (signal?.aborted) return canceled;
    return new Promise((resolve) => {
      const worker = this.#spawnWorker(async (reply: OneShotReply) => {
        worker.terminate();
        resolve(
          "error" in reply && !reply.isInputError
            ? { error: await this.#source.explainError(reply.error) }
            : reply,
        );
      });
      signal?.addEventListener("abort", () => {
        worker.terminate();
        resolve(canceled);
      });
      worker.postMessage({ module: this.#module, screens, task });
    });
  }

  #spawnWorker<WorkerReply>(receive: (reply: WorkerReply | { error: string }) => void): WorkerHandle {
    try {
      const worker = this.#source.createWorker();
      worker.onmessage = (event) => receive(event.data);
      worker.onerror = (event) => receive({ error: event.message ?? "" });
      return worker;
    } catch (error) {
      // The constructor throws in a frame with an opaque origin.
      setTimeout(() => receive({ error: String(error) }));
      return { postMessage() {}, terminate() {} };
    }
  }
}
