// The entry point of the page's workers.
import { runOneShotTask } from "../workers/one-shot-task.ts";
import { createRequestHandler } from "../workers/protocol.ts";

const handleJobRequest = createRequestHandler((reply, transfer) => postMessage(reply, { transfer }));

addEventListener("message", async ({ data }) => {
  if (!data.task) return handleJobRequest(data);
  const reply = await runOneShotTask(data.module, data.task, data.screens);
  postMessage(reply, { transfer: "bytes" in reply ? [reply.bytes.buffer] : [] });
});
