// Runs the page's queries about a lesson, such as each student's answer key, on workers.
import type { PageController } from "#wasm";
import type { Workers } from "./workers.ts";

const MAX_CONCURRENT_REQUESTS = Math.min(navigator.hardwareConcurrency, 8);

/** Returns a function to call after frames. `runTask` keeps the page busy meanwhile, and shows any error. */
export function createLessonQueryRunner(
  page: PageController,
  workers: Workers,
  runTask: (task: () => Promise<void>) => void,
): () => void {
  let activeCount = 0;
  const startRequests = () => {
    while (activeCount < MAX_CONCURRENT_REQUESTS) {
      const lessonRequest = page.takeLessonRequest();
      if (lessonRequest.length === 0) return;
      activeCount++;
      runTask(async () => {
        const reply = await workers
          .run({ lessonRequest })
          .catch((error: Error) => ({ error: error.message }));
        activeCount--;
        if ("error" in reply) {
          // Trying again at once would loop, so the next click does.
          addEventListener("pointerup", () => page.forgetLessonRequests(), { once: true });
          throw new Error(reply.error);
        }
        page.receiveLessonReply(reply.bytes);
        startRequests();
      });
    }
  };
  return startRequests;
}
