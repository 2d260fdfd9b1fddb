// Reading a large table leaves several times its size in garbage, which V8 keeps while training blocks the thread.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Returns the result of `read`, having kept V8's young generation small and collected the garbage. */
export async function readWithLowMemory<Result>(read: () => Promise<Result>): Promise<Result> {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--expose-gc");
  const result = await read();
  await runInNewContext("gc")({ type: "major", execution: "async", flavor: "last-resort" });
  return result;
}
