// Collects the licences of everything that a build bundles, as one text.
import { globSync, readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const readText = (path: string) => readFileSync(path, "utf8").trim();
const readToolFile = (pattern: string) => readText(globSync(`.tools/${pattern}`)[0] ?? pattern);

/** For libraries that are installed without their licence file. */
const formatMitLicense = (holder: string) =>
  readText("LICENSE").replace(/^Copyright .*$/m, `Copyright (c) ${holder}`);

function listCompiledLibraries(): [string, string][] {
  const emscripten = "env/lib/emscripten-*";
  return [
    ["Dear ImGui", readToolFile("imgui/LICENSE.txt")],
    ["{fmt}", formatMitLicense("2012 - present, Victor Zverovich and {fmt} contributors")],
    ["fast_float", formatMitLicense("2021 The fast_float authors")],
    ["JSON for Modern C++", formatMitLicense("2013-2025 Niels Lohmann")],
    ["Emscripten", readToolFile(`${emscripten}/LICENSE`)],
    ["musl", readToolFile(`${emscripten}/system/lib/libc/musl/COPYRIGHT`)],
    ["LLVM's runtime libraries", readToolFile(`${emscripten}/system/lib/libcxx/LICENSE.TXT`)],
  ];
}

function readPackageLicense(directory: string): [string, string] {
  const { name, version, license, author } = JSON.parse(readText(`${directory}/package.json`));
  const fileName = readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
  if (!fileName && license !== "MIT") throw new Error(`${name} has no licence file for "${license}"`);
  const text = fileName ? readText(`${directory}/${fileName}`) : formatMitLicense(author.name ?? author);
  return [`${name} ${version}`, text];
}

/** Returns the directory of each npm package that the page or the Node bundles import. */
async function findBundledPackages(): Promise<string[]> {
  const findInputs = async (platform: "browser" | "node", entryPoints: string[]) => {
    const { metafile } = await build({
      entryPoints,
      platform,
      bundle: true,
      format: "esm",
      external: ["#wasm"],
      loader: { ".csv": "text" },
      outdir: "unused",
      write: false,
      metafile: true,
    });
    return Object.keys(metafile.inputs);
  };
  const inputs = [
    ...(await findInputs("browser", ["shell/page/main.ts", "shell/page/worker.ts"])),
    ...(await findInputs("node", ["shell/cli/main.ts", "shell/api/main.ts"])),
  ];
  const directories = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(directories)].sort();
}

export async function generateNotices(): Promise<string> {
  const sections = [
    ["Coppice", readText("LICENSE")],
    ["The bundled tables", readText("assets/datasets/README.md")],
    ["The tables that are copied from scikit-learn", readText("assets/datasets/scikit-learn-license.txt")],
    ...listCompiledLibraries(),
    ...(await findBundledPackages()).map(readPackageLicense),
  ];
  return sections.map(([title, text]) => `${"=".repeat(78)}\n${title}\n\n${text}\n`).join("\n");
}
