import { readFile } from "node:fs/promises";
import { provideCatalogs } from "../catalogs.ts";
import { provideDatasets } from "../datasets.ts";
import { type Engine, startEngine } from "../engine.ts";

/** shell/build/release.ts defines these at bundle time. */
declare const MODULE_FILE_NAME: string;
declare const SCREENS_FILE_NAME: string;

/** The site's path is relative to the bundles in dist/. */
const compileSiteFile = (name: string) =>
  readFile(new URL(`site/${name}`, import.meta.url)).then(WebAssembly.compile);

let compiled: Promise<WebAssembly.Module> | undefined;

export function compileEngine(): Promise<WebAssembly.Module> {
  compiled ??= compileSiteFile(MODULE_FILE_NAME);
  return compiled;
}

export const compileScreens = () => compileSiteFile(SCREENS_FILE_NAME);

/** Each job gets a new instance, because WebAssembly memory is freed only with its instance. */
export async function createEngine(): Promise<Engine> {
  const engine = await startEngine(await compileEngine());
  await provideCatalogs(engine);
  await provideDatasets(engine, () => true);
  return engine;
}
