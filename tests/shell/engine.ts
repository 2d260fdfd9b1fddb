// An instance of the built module, which defines the enums and limits that the shell uses.
import { readFile } from "node:fs/promises";
import { provideCatalogs } from "../../shell/catalogs.ts";
import { startEngine } from "../../shell/engine.ts";

export const engine = await startEngine(await WebAssembly.compile(await readFile("build/wasm/coppice.wasm")));
await provideCatalogs(engine);
