import type { AppPage } from "../browser/driver.ts";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** CPU time in microseconds, which excludes waits for a possibly software-rendered GPU. */
  tdur?: number;
  args: { name?: string };
}

/** Returns the duration of `action` and of the longest main-thread task, in milliseconds. */
export async function traceAction(app: AppPage, action: () => Promise<unknown>) {
  const browser = app.page.context().browser();
  await browser?.startTracing(app.page, { categories: ["toplevel"] });
  const start = performance.now();
  await action();
  const total = performance.now() - start;
  const events: TraceEvent[] = JSON.parse(String(await browser?.stopTracing())).traceEvents;
  const getThreadKey = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const main = new Set(events.filter(({ args }) => args.name === "CrRendererMain").map(getThreadKey));
  const longestTask = events.reduce(
    (maximum, event) => (main.has(getThreadKey(event)) ? Math.max(maximum, event.tdur ?? 0) : maximum),
    0,
  );
  return { longestTask: longestTask / 1000, total };
}
