// Writes dist/ from the shell's sources and the compiled module.
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import type { SiteManifest } from "../page/site-files.ts";
import { generateNotices } from "./notices.ts";
import { renderSingleFilePage, writeSite } from "./site.ts";
import { splitModule } from "./split-module.ts";

async function writeNodeBundles({ module, screens }: SiteManifest): Promise<void> {
  // The bundled CommonJS libraries call require().
  const prelude =
    'import { createRequire as makeRequire } from "node:module";\nconst require = makeRequire(import.meta.url);';
  const nodeOptions: BuildOptions = {
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node26",
    loader: { ".csv": "text" },
    define: {
      MODULE_FILE_NAME: JSON.stringify(module.name),
      SCREENS_FILE_NAME: JSON.stringify(screens.name),
    },
  };
  await build({
    ...nodeOptions,
    entryPoints: ["shell/cli/main.ts"],
    outfile: "dist/cli.mjs",
    banner: { js: `#!/usr/bin/env node\n${prelude}` },
  });
  await build({
    ...nodeOptions,
    entryPoints: ["shell/api/main.ts"],
    outfile: "dist/api.mjs",
    banner: { js: prelude },
  });
  await copyFile("shell/api/coppice.d.ts", "dist/api.d.mts");
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
const moduleBytes = splitModule();
const singleFilePage = await renderSingleFilePage(moduleBytes);
await writeFile("dist/coppice.html", singleFilePage);
await writeFile("dist/notices.txt", await generateNotices());
await writeNodeBundles(await writeSite("dist/site", "wasm", moduleBytes, { singleFilePage }));
