/** The output of each library's runner for one benchmark case. */
export interface Measurement {
  /** Milliseconds from a parsed table to a fitted model. */
  fit: number;
  /** Wall-clock milliseconds of the first fit in a new process. Only Coppice reports it. */
  firstFit?: number;
  /** Milliseconds to predict the training and test rows. */
  predict: number;
  /** On the test rows: accuracy, or mean squared error. */
  score: number;
  /** The process's peak, in MB. */
  memory?: number;
}

const BUDGET_MS = 1500;
const MAX_RUNS = 200;

/** Returns CPU time in milliseconds, which unlike wall time excludes other processes. */
export function measureCpuTime(callback: () => void): number {
  const start = process.cpuUsage();
  callback();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Returns the minimum of the times that `run` returns, repeating it until BUDGET_MS is used. */
export function measureMinimum(run: () => number, minRuns = 1): number {
  const times: number[] = [];
  for (let elapsedMs = 0; times.length < minRuns || (elapsedMs < BUDGET_MS && times.length < MAX_RUNS); ) {
    const time = run();
    times.push(time);
    elapsedMs += time;
  }
  return Math.min(...times);
}
