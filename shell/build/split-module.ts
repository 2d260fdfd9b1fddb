// Splits the module in two, so that a first visit downloads only the Tree screen. See docs/architecture.md.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

export interface ModuleBytes {
  main: Buffer;
  /** The functions that only the other screens call. */
  screens: Buffer;
}

const DIRECTORY = "build/wasm";
const FEATURE_FLAGS = [
  "bulk-memory",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
  "simd",
].map((feature) => `--enable-${feature}`);

const SIZE_PASSES = ["--merge-similar-functions", "--coalesce-locals", "--reorder-locals", "--vacuum"];

const runBinaryen = (tool: string, ...args: string[]) =>
  execFileSync(`${process.env.EM_BINARYEN_ROOT}/bin/${tool}`, [...args, ...FEATURE_FLAGS], {
    cwd: DIRECTORY,
  });

/** Returns the names of a target's functions by index, without the suffixes that tell equal names apart. */
const readFunctionNames = (target: string) =>
  readFileSync(`${DIRECTORY}/${target}.js.symbols`, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.replace(/^\d+:|[_.]\d+$/g, ""));

export function splitModule(): ModuleBytes {
  const imports = WebAssembly.Module.imports(
    new WebAssembly.Module(readFileSync(`${DIRECTORY}/coppice.wasm`)),
  );
  const keptNames = new Set(readFunctionNames("first_screen"));
  // Binaryen names an unnamed function by its index among the defined ones.
  const splitIndices = readFunctionNames("coppice")
    .slice(imports.filter(({ kind }) => kind === "function").length)
    .flatMap((name, index) => (keptNames.has(name) ? [] : [index]));
  writeFileSync(`${DIRECTORY}/split-functions.txt`, splitIndices.join("\n"));
  runBinaryen(
    "wasm-split",
    ...["coppice.wasm", "--split-funcs", "@split-functions.txt", "--no-placeholders", "--export-prefix", "%"],
    ...["--import-namespace", "main", "-o1", "main.wasm", "-o2", "screens.wasm"],
  );
  // The link skipped this pass, since it could merge two functions that belong in different parts.
  const deduplicate = (file: string) => {
    const passes = ["--duplicate-function-elimination", ...SIZE_PASSES, "--reorder-functions"];
    runBinaryen("wasm-opt", file, ...passes, "-o", file);
    return readFileSync(`${DIRECTORY}/${file}`);
  };
  return { main: deduplicate("main.wasm"), screens: deduplicate("screens.wasm") };
}
