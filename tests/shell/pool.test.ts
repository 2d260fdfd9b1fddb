import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { JobSpec } from "#wasm";
import { type JobListener, WorkerPool } from "../../shell/workers/pool.ts";
import type { WorkerReply, WorkerRequest } from "../../shell/workers/protocol.ts";

const EMPTY_MODULE = new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
const makeRange = (end: number, firstIndex = 0) =>
  Array.from({ length: end - firstIndex }, (_, index) => firstIndex + index);

/** Holds a request until respond(), whose result is the job id followed by the task indices. */
class FakeWorker {
  readonly requests: WorkerRequest[] = [];
  readonly receive: (reply: WorkerReply) => void;
  pending: WorkerRequest | undefined;
  terminated = false;

  constructor(receive: (reply: WorkerReply) => void) {
    this.receive = receive;
  }

  post(request: WorkerRequest): void {
    assert.ok(!this.pending && !this.terminated, "a worker takes one request at a time");
    this.requests.push(request);
    this.pending = request;
  }

  terminate(): void {
    this.terminated = true;
  }

  respond(): void {
    assert.ok(this.pending);
    const { firstIndex, count } = this.pending;
    const serializedJob = this.requests.findLast((request) => request.serializedJob)?.serializedJob ?? [];
    this.pending = undefined;
    this.receive({ result: Uint8Array.of(...serializedJob, ...makeRange(firstIndex + count, firstIndex)) });
  }
}

/** Records the results and errors of one job. */
class RecordingListener implements JobListener {
  static #instanceCount = 0;
  readonly spec: JobSpec;
  readonly members: number[] = [];
  readonly errors: string[] = [];

  constructor(size: number, hasIndependentTasks = true, firstIndex = 0) {
    this.spec = {
      serializedJob: Uint8Array.of(RecordingListener.#instanceCount++),
      firstIndex,
      taskCount: size,
      hasIndependentTasks,
    };
  }

  onResult([serializedJob, ...members]: Uint8Array): boolean {
    assert.equal(serializedJob, this.spec.serializedJob[0], "the result belongs to another job");
    this.members.push(...members);
    return this.members.length === this.spec.taskCount - this.spec.firstIndex;
  }

  onError(error: string): void {
    this.errors.push(error);
  }

  getSortedMembers(): number[] {
    return this.members.toSorted((a, b) => a - b);
  }
}

function createFakePool(context: TestContext, size: number) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  context.mock.method(performance, "now", () => 0);
  const workers: FakeWorker[] = [];
  const spawn = (receive: (reply: WorkerReply) => void) => {
    const worker = new FakeWorker(receive);
    workers.push(worker);
    return worker;
  };
  const pool = new WorkerPool(EMPTY_MODULE, spawn, size);
  const getBusyWorkers = () => workers.filter((worker) => worker.pending && !worker.terminated);
  const getFirstBusyWorker = () => getBusyWorkers()[0] ?? assert.fail("no worker is busy");
  const start = (listener: RecordingListener) => {
    pool.start(listener.spec, listener);
    return listener;
  };
  const drain = () => {
    while (getBusyWorkers().length > 0) for (const worker of getBusyWorkers().reverse()) worker.respond();
  };
  return { pool, workers, getBusyWorkers, getFirstBusyWorker, start, drain };
}

test("independent members are each trained once, over all workers", (context) => {
  const { workers, start, drain } = createFakePool(context, 3);
  assert.equal(workers.length, 0);
  const listener = start(new RecordingListener(100, true, 7));
  drain();
  assert.deepEqual(listener.getSortedMembers(), makeRange(100, 7));
  assert.equal(workers.length, 3);
  for (const { requests } of workers) {
    assert.ok(requests.length > 1);
    assert.deepEqual(
      requests.map(({ module, serializedJob }) => [module, serializedJob]),
      requests.map((_, index) =>
        index === 0 ? [EMPTY_MODULE, listener.spec.serializedJob] : [undefined, undefined],
      ),
    );
  }
});

test("boosting rounds stay on one worker, in order", (context) => {
  const { workers, start, drain } = createFakePool(context, 3);
  const listener = start(new RecordingListener(100, false));
  drain();
  assert.deepEqual(listener.members, makeRange(100));
  assert.equal(workers.length, 1);
});

test("no batch is requested after a job finishes early", (context) => {
  const { workers, start, drain } = createFakePool(context, 1);
  start(new RecordingListener(100, false)).onResult = () => true;
  drain();
  assert.equal(workers[0]?.requests.length, 1);
});

test("canceling discards results, and terminates only the workers that stay busy", (context) => {
  const { pool, workers, getFirstBusyWorker, start } = createFakePool(context, 2);
  const listener = start(new RecordingListener(100));
  pool.cancel();
  getFirstBusyWorker().respond();
  context.mock.timers.runAll();
  assert.deepEqual(
    workers.map((worker) => [worker.requests.length, worker.terminated]),
    [
      [1, false],
      [1, true],
    ],
  );
  workers[1]?.respond();
  assert.deepEqual([listener.members, listener.errors], [[], []]);
});

test("a new job reuses the workers of a stale one, whose results are discarded", (context) => {
  const { workers, start, drain } = createFakePool(context, 2);
  const stale = start(new RecordingListener(100));
  const fresh = start(new RecordingListener(20));
  drain();
  context.mock.timers.runAll();
  assert.deepEqual([stale.members, fresh.getSortedMembers()], [[], makeRange(20)]);
  assert.deepEqual(
    workers.map((worker) => worker.terminated),
    [false, false],
  );
});

test("a worker stuck on a stale job is replaced", (context) => {
  const { getFirstBusyWorker, start, drain } = createFakePool(context, 1);
  start(new RecordingListener(100));
  const stuck = getFirstBusyWorker();
  const fresh = start(new RecordingListener(20));
  context.mock.timers.runAll();
  drain();
  assert.equal(stuck.terminated, true);
  assert.deepEqual(fresh.members, makeRange(20));
});

test("a job started from onResult is not canceled", (context) => {
  const { start, drain } = createFakePool(context, 2);
  const next = new RecordingListener(20);
  start(new RecordingListener(1)).onResult = () => {
    start(next);
    return true;
  };
  drain();
  assert.deepEqual(next.getSortedMembers(), makeRange(20));
});

for (const hasIndependentTasks of [true, false]) {
  test(`a failed worker's ${hasIndependentTasks ? "bags" : "rounds"} go to its replacement`, (context) => {
    const { getFirstBusyWorker, start, drain } = createFakePool(context, 2);
    const listener = start(new RecordingListener(100, hasIndependentTasks));
    const failingWorker = getFirstBusyWorker();
    failingWorker.respond();
    // A thread reports an error and then its exit, which counts as one failure.
    for (const error of ["error", "exit", "exit"]) failingWorker.receive({ error });
    drain();
    assert.equal(failingWorker.terminated, true);
    assert.deepEqual(
      [hasIndependentTasks ? listener.getSortedMembers() : listener.members, listener.errors],
      [makeRange(100), []],
    );
  });
}

test("repeated worker failures are reported once, and the pool runs the next job", (context) => {
  const { getBusyWorkers, getFirstBusyWorker, start, drain } = createFakePool(context, 2);
  const failingJob = start(new RecordingListener(100));
  for (let failureCount = 0; failureCount < 10 && getBusyWorkers().length > 0; ++failureCount) {
    getFirstBusyWorker().receive({ error: "out of memory" });
  }
  assert.deepEqual([failingJob.errors, getBusyWorkers()], [["out of memory"], []]);
  const next = start(new RecordingListener(20));
  drain();
  assert.deepEqual(next.getSortedMembers(), makeRange(20));
});

test("closing terminates every worker, and their exits are not failures", (context) => {
  const { pool, workers, start } = createFakePool(context, 3);
  const listener = start(new RecordingListener(100));
  pool.close();
  for (const worker of workers) worker.receive({ error: "exit" });
  assert.deepEqual(
    workers.map((worker) => worker.terminated),
    [true, true, true],
  );
  assert.deepEqual(listener.errors, []);
});
