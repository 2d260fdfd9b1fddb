import { startEngine } from "../engine.ts";

/** Requests `count` tasks from `firstIndex`. `module` and `serializedJob` are sent only when they change. */
export interface WorkerRequest {
  module: WebAssembly.Module | undefined;
  serializedJob: Uint8Array | undefined;
  firstIndex: number;
  count: number;
}

export type WorkerReply = { result: Uint8Array } | { error: string };

/** Creates a worker's message handler, for both browsers and Node. It handles one request at a time. */
export function createRequestHandler(reply: (message: WorkerReply, transfer: ArrayBuffer[]) => void) {
  let engine: Awaited<ReturnType<typeof startEngine>> | undefined;
  return async (request: WorkerRequest): Promise<void> => {
    try {
      if (request.module) engine = await startEngine(request.module);
      if (!engine) throw new Error("no module was sent");
      if (request.serializedJob) engine.loadJob(request.serializedJob);
      const result = engine.runJobTasks(request.firstIndex, request.count);
      reply({ result }, [result.buffer]);
    } catch (error) {
      reply({ error: String(error) }, []);
    }
  };
}
