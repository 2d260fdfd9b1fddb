// Bundles the page from the shell's sources and a compiled module.
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { SiteFile, SiteManifest } from "../page/site-files.ts";
import { generateNotices } from "./notices.ts";
import type { ModuleBytes } from "./split-module.ts";
import { readStartupMessages } from "./startup-messages.ts";

/** A CMake preset that builds the module. package.json maps "#wasm" to its loader by condition. */
export type Preset = "wasm" | "dev";

const readPageFile = (name: string) => readFile(`shell/page/${name}`, "utf8");
const hashForCsp = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

async function renderPageHtml(scripts: string, cspDirectives: Record<string, string>): Promise<string> {
  const style = await readPageFile("style.css");
  const policy = {
    "default-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "img-src": "data:",
    "style-src": hashForCsp(style),
    ...cspDirectives,
  };
  const substitutions: Record<string, string> = {
    policy: Object.entries(policy)
      .map((directive) => directive.join(" "))
      .join("; "),
    icon: `data:image/svg+xml,${encodeURIComponent(await readPageFile("icon.svg"))}`,
    style: `<style>${style}</style>`,
    noscript: Object.values(readStartupMessages()["startup.needs_javascript"] ?? {}).join(" "),
    scripts,
  };
  return (await readPageFile("index.html")).replace(
    /\{\{(\w+)\}\}/g,
    (_, name: string) => substitutions[name] ?? "",
  );
}

/** Leaves main.ts's import of start.ts to the browser, which loads `fileName`. */
const redirectStartImport = (fileName: string): Plugin => ({
  name: "redirect-start-import",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/start\.ts$/ }, () => ({ path: `./${fileName}`, external: true })),
});

const getBrowserOptions = (preset: Preset, manifest?: SiteManifest): BuildOptions => ({
  bundle: true,
  minify: preset !== "dev",
  conditions: preset === "dev" ? ["development", "module"] : ["module"],
  target: "es2022",
  charset: "utf8",
  loader: { ".csv": "text" },
  define: {
    // The loader receives a compiled module, so it never needs its own URL.
    "import.meta.url": '"about:blank"',
    STARTUP_MESSAGES: JSON.stringify(readStartupMessages()),
    SITE_MANIFEST: JSON.stringify(manifest ?? null),
  },
  plugins: manifest ? [redirectStartImport(manifest.script.name)] : [],
});

async function bundleScript(entry: string, preset: Preset, manifest?: SiteManifest): Promise<string> {
  const { outputFiles } = await build({
    ...getBrowserOptions(preset, manifest),
    entryPoints: [entry],
    format: "iife",
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

const computeSha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

/**
 * Every file but index.html and service-worker.js has a content hash in its name, so a cache cannot mix two builds.
 * `extraScripts` is HTML that follows the page's own script.
 */
export async function writeSite(
  outputDirectory: string,
  preset: Preset,
  moduleBytes: ModuleBytes,
  { extraScripts = "", singleFilePage }: { extraScripts?: string; singleFilePage?: string },
): Promise<SiteManifest> {
  await mkdir(outputDirectory, { recursive: true });
  const siteFiles = new Map<string, SiteFile>();
  const writeSiteFile = async (name: string, bytes: Uint8Array): Promise<SiteFile> => {
    await writeFile(`${outputDirectory}/${name}`, bytes);
    const file = { name, size: bytes.length, sha256: computeSha256(bytes) };
    siteFiles.set(name, file);
    return file;
  };
  /** Returns the file of `entry`, followed by the chunks that it loads on demand. */
  const writeScripts = async (name: string, entry: string) => {
    const { outputFiles } = await build({
      ...getBrowserOptions(preset),
      entryPoints: { [name]: entry },
      entryNames: "[name]-[hash]",
      outdir: outputDirectory,
      format: "esm",
      splitting: true,
      write: false,
    });
    const files = await Promise.all(
      outputFiles.map((file) => writeSiteFile(basename(file.path), file.contents)),
    );
    const entryFile = files.find((file) => file.name.startsWith(`${name}-`)) as SiteFile;
    return [entryFile, ...files.filter((file) => file !== entryFile)] as const;
  };
  const writeHashedFile = (name: string, extension: string, bytes: Buffer) =>
    writeSiteFile(`${name}-${computeSha256(bytes).slice(0, 12)}.${extension}`, bytes);
  const module = await writeHashedFile("coppice", "wasm", moduleBytes.main);
  const screens = await writeHashedFile("screens", "wasm", moduleBytes.screens);
  const notices = await writeHashedFile("notices", "txt", Buffer.from(await generateNotices()));
  const [script] = await writeScripts("coppice", "shell/page/start.ts");
  const [worker, ...chunks] = await writeScripts("worker", "shell/page/worker.ts");
  // Not named .html, which hosts may rewrite or serve without its extension.
  const pageFile = singleFilePage
    ? await writeHashedFile("offline", "txt", Buffer.from(singleFilePage))
    : undefined;
  const manifest = { module, screens, script, worker, chunks, notices, singleFilePage: pageFile };
  const loader = await bundleScript("shell/page/main.ts", preset, manifest);
  const cspDirectives = {
    "script-src": `'self' ${hashForCsp(loader)} 'wasm-unsafe-eval'`,
    "connect-src": "'self'",
  };
  const html = await renderPageHtml(`<script>${loader}</script>${extraScripts}`, cspDirectives);
  await writeFile(`${outputDirectory}/index.html`, html);
  await build({
    ...getBrowserOptions(preset),
    entryPoints: ["shell/page/service-worker.ts"],
    outdir: outputDirectory,
    define: {
      SITE_FILES: JSON.stringify([...siteFiles.keys()].sort().map((name) => siteFiles.get(name))),
      BUILD_HASH: JSON.stringify(computeSha256(Buffer.from(html))),
    },
  });
  return manifest;
}

export async function renderSingleFilePage(moduleBytes: ModuleBytes): Promise<string> {
  const script = await bundleScript("shell/page/main.ts", "wasm");
  const embed = (id: string, bytes: Buffer) =>
    `<script id="${id}" type="text/plain">${bytes.toString("base64")}</script>`;
  const scripts = [
    embed("module", moduleBytes.main),
    embed("screens", moduleBytes.screens),
    embed("worker", Buffer.from(await bundleScript("shell/page/worker.ts", "wasm"))),
    embed("notices", Buffer.from(await generateNotices())),
    `<script>${script}</script>`,
  ];
  const cspDirectives = { "script-src": `${hashForCsp(script)} 'wasm-unsafe-eval'`, "worker-src": "blob:" };
  return renderPageHtml(scripts.join("\n"), cspDirectives);
}
