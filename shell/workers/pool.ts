import type { JobSpec } from "#wasm";
import type { WorkerReply, WorkerRequest } from "./protocol.ts";

export interface JobListener {
  /** Receives the results of one batch. Returns true if the job is finished. */
  onResult(result: Uint8Array): boolean;
  onError(error: string): void;
}

export interface WorkerPort {
  post(request: WorkerRequest): void;
  terminate(): void;
}

export type SpawnWorker = (receive: (reply: WorkerReply) => void) => WorkerPort;

interface Batch {
  firstIndex: number;
  count: number;
}

interface ActiveJob {
  spec: JobSpec;
  listener: JobListener;
  pendingBatches: Batch[];
  batchSize: number;
  failureCount: number;
}

interface WorkerSlot {
  port: WorkerPort;
  /** The job loaded in this worker; undefined until its first request. */
  job?: ActiveJob;
  inFlight?: { batch: Batch; startTime: number } | undefined;
}

// Long enough to amortize message overhead, short enough for steady progress updates.
const TARGET_BATCH_MS = 40;
// A worker that is still running a canceled job after this timeout is terminated.
const CANCEL_TIMEOUT_MS = 250;
const MAX_FAILURES = 3;

/** Runs one job at a time on up to `maxWorkers` lazily started workers. */
export class WorkerPool {
  readonly #module: WebAssembly.Module;
  readonly #spawn: SpawnWorker;
  readonly #maxWorkers: number;
  readonly #slots = new Set<WorkerSlot>();
  #job: ActiveJob | undefined;

  constructor(module: WebAssembly.Module, spawn: SpawnWorker, maxWorkers: number) {
    this.#module = module;
    this.#spawn = spawn;
    this.#maxWorkers = maxWorkers;
  }

  /** Cancels any previous job. */
  start(spec: JobSpec, listener: JobListener): void {
    this.cancel();
    const pendingBatches = [{ firstIndex: spec.firstIndex, count: spec.taskCount - spec.firstIndex }];
    this.#job = { spec, listener, pendingBatches, batchSize: 1, failureCount: 0 };
    this.#dispatch();
  }

  cancel(): void {
    const canceledJob = this.#job;
    this.#job = undefined;
    const findStaleSlots = () => [...this.#slots].filter((slot) => slot.inFlight && slot.job === canceledJob);
    if (findStaleSlots().length === 0) return;
    setTimeout(() => {
      for (const slot of findStaleSlots()) this.#terminateWorker(slot);
      this.#dispatch();
    }, CANCEL_TIMEOUT_MS);
  }

  close(): void {
    this.#job = undefined;
    for (const slot of this.#slots) this.#terminateWorker(slot);
  }

  #terminateWorker(slot: WorkerSlot): void {
    this.#slots.delete(slot);
    slot.port.terminate();
  }

  #acquireSlot(job: ActiveJob): WorkerSlot | undefined {
    const slots = [...this.#slots];
    const assignedSlot = slots.find((slot) => slot.job === job);
    if (assignedSlot && !job.spec.hasIndependentTasks)
      return assignedSlot.inFlight ? undefined : assignedSlot;
    const idleSlot = slots.find((slot) => !slot.inFlight);
    if (idleSlot || slots.length >= this.#maxWorkers) return idleSlot;
    const slot: WorkerSlot = { port: this.#spawn((reply) => this.#receive(slot, reply)) };
    this.#slots.add(slot);
    return slot;
  }

  #dispatch(): void {
    const job = this.#job;
    for (let next = job?.pendingBatches[0]; job && next; next = job.pendingBatches[0]) {
      const slot = this.#acquireSlot(job);
      if (!slot) return;
      const maxBatchSize = job.spec.hasIndependentTasks
        ? Math.ceil(next.count / this.#maxWorkers)
        : next.count;
      const batch = { firstIndex: next.firstIndex, count: Math.min(job.batchSize, maxBatchSize) };
      next.firstIndex += batch.count;
      next.count -= batch.count;
      if (next.count === 0) job.pendingBatches.shift();
      const module = slot.job ? undefined : this.#module;
      slot.port.post({
        module,
        serializedJob: slot.job === job ? undefined : job.spec.serializedJob,
        ...batch,
      });
      slot.job = job;
      slot.inFlight = { batch, startTime: performance.now() };
    }
  }

  #receive(slot: WorkerSlot, reply: WorkerReply): void {
    if (!this.#slots.has(slot)) return;
    const { inFlight, job } = slot;
    slot.inFlight = undefined;
    if ("error" in reply) this.#terminateWorker(slot);
    if (inFlight && job && job === this.#job) {
      if ("error" in reply) {
        job.pendingBatches.unshift(inFlight.batch);
        if (++job.failureCount >= MAX_FAILURES) {
          this.cancel();
          job.listener.onError(reply.error);
        }
      } else {
        const targetBatchSize = Math.floor(
          (inFlight.batch.count * TARGET_BATCH_MS) / Math.max(1, performance.now() - inFlight.startTime),
        );
        job.batchSize = Math.max(1, Math.min(targetBatchSize, 4 * inFlight.batch.count));
        // The listener may have started another job, which must not be canceled.
        if (job.listener.onResult(reply.result) && job === this.#job) this.cancel();
      }
    }
    this.#dispatch();
  }
}
