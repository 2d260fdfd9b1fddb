// The page's entry point. It is inline in the HTML, so it runs even if no other file can be downloaded.
// The single-file page also embeds the module and the worker script.
import { Failure, isOutOfMemory, showFailure } from "./failure.ts";
import {
  createDownloadFailure,
  fetchSiteFile,
  findFileFailure,
  refreshCache,
  type SiteFile,
  type SiteManifest,
} from "./site-files.ts";
import type { WorkerSource } from "./workers.ts";

/** Null in the single-file page. shell/build/site.ts defines this at bundle time. */
declare const SITE_MANIFEST: SiteManifest | null;
const site = SITE_MANIFEST;

// A module whose only function has a local of type v128.
const SIMD_PROBE = "AGFzbQEAAAABBAFgAAADAgEACgYBBAEBews=";
// The messages of Chromium, Firefox and WebKit for a failed import(), and of a worker that did not load.
const LOAD_ERROR_PATTERN = /imported module|module script|^$/i;
const WORKER_CHECK_DELAY_MS = 3000;
const OFFLINE_COPY_DELAY_MS = 15_000;
// This script is the last element, and nothing has changed the document yet.
const ownHtml = site ? "" : `<!doctype html>${document.documentElement.outerHTML}`;

const decodeBase64 = (base64: string) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
const readEmbedded = (id: string) => decodeBase64(document.getElementById(id)?.textContent ?? "");

async function reloadWithoutCache(): Promise<void> {
  if (site) {
    await Promise.allSettled([
      fetch(location.href, { cache: "reload" }).then((response) => response.text()),
      refreshCache([site.module, site.script]),
    ]);
  }
  location.reload();
}

let hasFailed = false;

/** Shows only the first failure, since later ones are its consequences. */
function showFatalError(error: unknown, fallbackKey: "startup.failed" | "startup.crashed"): void {
  if (hasFailed) return;
  hasFailed = true;
  const key = isOutOfMemory(error) ? "startup.out_of_memory" : fallbackKey;
  showFailure(error instanceof Failure ? error : new Failure(key, error), reloadWithoutCache);
}

async function importStartPage() {
  try {
    const { startPage } = await import("./start.ts");
    if (!startPage) throw new Error("the script does not export startPage");
    return startPage;
  } catch (error) {
    if (!site) throw error;
    const fallback = LOAD_ERROR_PATTERN.test(String(error)) ? createDownloadFailure(site.script.name) : error;
    throw (await findFileFailure([site.script])) ?? fallback;
  }
}

let isWorkerCacheFaulty = false;

async function diagnoseWorkerError(error: string): Promise<Failure> {
  if (isOutOfMemory(error)) return new Failure("startup.worker_out_of_memory");
  if (site && !error.includes("RuntimeError")) {
    const failure = await findFileFailure([site.worker, ...site.chunks]);
    isWorkerCacheFaulty = failure !== undefined;
    if (failure) return failure;
    if (origin === "null" || LOAD_ERROR_PATTERN.test(error)) return createDownloadFailure(site.worker.name);
  }
  return new Failure("startup.worker_crashed", error || "Worker");
}

function createSiteWorker(file: SiteFile): Worker {
  const worker = new Worker(file.name, { type: "module" });
  // An empty script loads without an error and never replies, so a silent worker's file is checked.
  const timer = setTimeout(async () => {
    const response = await fetch(file.name).catch(() => undefined);
    if (response?.ok && (await response.text()) === "") worker.dispatchEvent(new Event("error"));
  }, WORKER_CHECK_DELAY_MS);
  worker.addEventListener("message", () => clearTimeout(timer));
  return worker;
}

function translateFailure({ translations, message }: Failure): string {
  // The document's tag can have subtags that the catalog's code lacks.
  const code = [...translations.keys()].find((key) => document.documentElement.lang.startsWith(key));
  return translations.get(code ?? "en") ?? message;
}

function throwTranslated(error: unknown): never {
  throw new Error(error instanceof Failure ? translateFailure(error) : String(error));
}

let embeddedWorkerUrl: string | undefined;
let pendingScreens: Promise<WebAssembly.Module> | undefined;
let screensCacheMode: RequestCache = "default";

const workerSource: WorkerSource = {
  async prepareFiles() {
    if (site && isWorkerCacheFaulty) await refreshCache([site.worker, ...site.chunks]);
    isWorkerCacheFaulty = false;
  },
  createWorker() {
    if (site) return createSiteWorker(site.worker);
    embeddedWorkerUrl ??= URL.createObjectURL(
      new Blob([readEmbedded("worker")], { type: "text/javascript" }),
    );
    return new Worker(embeddedWorkerUrl);
  },
  compileScreens() {
    pendingScreens ??= (async () =>
      WebAssembly.compile(
        site ? await fetchSiteFile(site.screens, screensCacheMode) : readEmbedded("screens"),
      ))();
    return pendingScreens.catch((error) => {
      // The cache may hold a faulty copy.
      [pendingScreens, screensCacheMode] = [undefined, "reload"];
      return throwTranslated(error);
    });
  },
  async loadSingleFilePage() {
    if (!site) return ownHtml;
    if (!site.singleFilePage) throwTranslated(new Failure("startup.file_missing", "coppice.html"));
    return new TextDecoder().decode(
      await fetchSiteFile(site.singleFilePage, "no-cache").catch(throwTranslated),
    );
  },
  loadNotices: async () =>
    site ? fetchSiteFile(site.notices).catch(throwTranslated) : readEmbedded("notices"),
  explainError: async (error) => translateFailure(await diagnoseWorkerError(error)),
};

/** The download waits for a sign of use, so that a brief visit stays small. */
function scheduleOfflineCopy(): void {
  // Insecure contexts have no service workers, and private windows may refuse them.
  const register = () => void navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
  for (const type of ["pointerup", "keyup"]) addEventListener(type, register, { once: true, capture: true });
  setTimeout(register, OFFLINE_COPY_DELAY_MS);
}

async function start(): Promise<void> {
  if (!globalThis.WebAssembly?.validate(decodeBase64(SIMD_PROBE))) throw new Failure("startup.needs_simd");
  const pendingFiles = Promise.all([
    site ? fetchSiteFile(site.module) : readEmbedded("module"),
    importStartPage(),
  ]);
  const options = { alpha: false, depth: false, antialias: false };
  if (!document.querySelector("canvas")?.getContext("webgl2", options))
    throw new Failure("startup.needs_webgl");
  const [bytes, startPage] = await pendingFiles;
  const module = await WebAssembly.compile(bytes);
  await startPage(module, workerSource, (error) => showFatalError(error, "startup.crashed"));
  if (!hasFailed) document.querySelector("#notice")?.remove();
  // Neither the development build nor an embedded figure needs a copy.
  if (site?.singleFilePage && window.parent === window) scheduleOfflineCopy();
}

start().catch((error) => {
  showFatalError(error, "startup.failed");
  // start.ts listens for traps, so that a retry does not restore the state that caused one.
  if (!(error instanceof Failure)) reportError(error);
});
