import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { throwIfError } from "../../shell/api/errors.ts";
import { startEngine } from "../../shell/engine.ts";
import { splitFile } from "../../shell/import/split-file.ts";

/** The built module, with an experiment's tables read and ready to train on. */
export async function openController(experiment: string) {
  const module = await WebAssembly.compile(await readFile("build/wasm/coppice.wasm"));
  const engine = await startEngine(module);
  const controller = new engine.RunController();
  throwIfError(controller.openExperiment(await readFile(experiment), false, false));
  for (let name = controller.getNextFileName(); name; name = controller.getNextFileName()) {
    throwIfError(
      controller.addFile(await splitFile(engine, await readFile(join(dirname(experiment), name)))),
    );
  }
  return { module, controller };
}
