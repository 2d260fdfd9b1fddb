import createModule, { type MainModule } from "#wasm";

export interface Engine extends MainModule {
  /** Adds the bundled lessons, and the code of every screen but Tree; see shell/build/split-module.ts. */
  linkScreens(screens: WebAssembly.Module): Promise<void>;
}

/** Starts an instance of the WebAssembly module that the page, workers and command line share. */
export async function startEngine(module: WebAssembly.Module): Promise<Engine> {
  let main: WebAssembly.Exports = {};
  const engine = await new Promise<MainModule>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void) =>
      WebAssembly.instantiate(module, imports).then((instance) => {
        main = instance.exports;
        ready(instance);
      }, reject);
    createModule({ instantiateWasm }).then(resolve, reject);
  });
  engine.setScreensLinked(false);
  return Object.assign(engine, {
    async linkScreens(screens: WebAssembly.Module) {
      const { BUNDLED_LESSONS } = await import("./bundled-lessons.ts");
      await WebAssembly.instantiate(screens, { main });
      for (const lesson of BUNDLED_LESSONS) engine.provideLesson(JSON.stringify(lesson));
      engine.setScreensLinked(true);
    },
  });
}
