import { encode } from "uqr";
import { provideDatasets } from "../datasets.ts";
import { startEngine } from "../engine.ts";
import { findFragment, MAX_LINK_LENGTH, packLink } from "../share/link.ts";
import type { OneShotTask } from "../workers/one-shot-task.ts";
import { type AccessibilitySnapshot, AccessibilityTree } from "./accessibility-tree.ts";
import { rasterizeFrames } from "./animation.ts";
import { Autosave } from "./autosave.ts";
import { convertSvgToPng, createDownloader } from "./downloads.ts";
import { FileImporter } from "./files.ts";
import { createGlyphRasterizer } from "./glyphs.ts";
import type { Host } from "./host.ts";
import { listenToKeys, listenToPointer } from "./input.ts";
import { createLessonQueryRunner } from "./lesson-queries.ts";
import { Preferences } from "./preferences.ts";
import { ProjectSerializer } from "./project-serializer.ts";
import { RenderLoop } from "./render-loop.ts";
import { embedLesson, getStartLink } from "./start-link.ts";
import { type WorkerSource, Workers } from "./workers.ts";

function makeLink(project: string): string {
  // Omit a local path: it is private, and invalid on other computers.
  const page = location.protocol === "file:" ? "coppice.html" : location.href.replace(/[?#].*/s, "");
  const url = `${page}#${packLink(project)}`;
  return url.length <= MAX_LINK_LENGTH ? url : "";
}

/** `onCrash` is called if the module traps, for example when memory runs out. */
export async function startPage(
  module: WebAssembly.Module,
  workerSource: WorkerSource,
  onCrash: (error: unknown) => void,
): Promise<void> {
  const engine = await startEngine(module);
  const workers = new Workers(module, workerSource);
  const applyPreferences = () => {
    preferences.applyTo(page);
    renderLoop.request();
  };
  const preferences = new Preferences(engine, applyPreferences);
  await preferences.loadLanguage();
  /** Defers `callback` until the current frame has ended, and reports any error on the page. */
  const runAfterFrame = (callback: () => unknown) => {
    const endPendingTask = renderLoop.beginPendingTask();
    Promise.resolve()
      .then(callback)
      .catch((error: Error) => page.reportError(error.message))
      .finally(endPendingTask);
  };
  const downloadFile = createDownloader((isCertain) =>
    runAfterFrame(() => page.reportBlockedDownload(isCertain)),
  );

  const saveFromWorker = async (name: string, type: string, task: OneShotTask) => {
    const reply = await workers.run(task);
    if ("error" in reply) throw new Error(reply.error);
    downloadFile(name, new Blob([reply.bytes], { type }));
  };

  let scoring: AbortController | undefined;

  const host: Host = {
    rasterizeGlyph: createGlyphRasterizer(),
    getPreference: (name) => preferences.get(name),
    setPreference(name, value) {
      preferences.set(name, value);
      runAfterFrame(async () => {
        await preferences.loadLanguage().catch(() => page.reportLanguageError());
        applyPreferences();
      });
    },
    startJob: () =>
      workers.startJob(() => (page.hasJob() ? page.getJobSpec() : undefined), {
        onResult(result) {
          renderLoop.request();
          return page.mergeResult(result);
        },
        onError(error) {
          renderLoop.request();
          page.reportWorkerError(error);
        },
      }),
    cancelJob: () => workers.cancel(),

    pickFile: (role) => files.pickFile(role),
    pickSubmissions: () => files.pickFile(),
    readSubmissionLinks: (text) => runAfterFrame(() => files.readSubmissionLinks(text)),
    openLink(text) {
      runAfterFrame(() => files.openLink(text));
      return findFragment(text) !== undefined;
    },
    openInNewTab: (url) => void window.open(url, "_blank", "noopener"),
    setFullscreen(isFullscreen) {
      // A frame or an iPhone may refuse, and the slides then fill the window.
      if (isFullscreen) document.documentElement.requestFullscreen?.().catch(() => {});
      else if (document.fullscreenElement) void document.exitFullscreen();
    },
    makeRandomId: () => Math.random().toString(36).slice(2, 10).padEnd(8, "0"),
    copyToClipboard(text) {
      const copying = navigator.clipboard?.writeText(text) ?? Promise.reject();
      runAfterFrame(() => copying.catch(() => page.reportCopyError()));
    },
    reimportFile: (...args) => files.reimportFile(...args),

    saveFile: (name, type, bytes) => downloadFile(name, new Blob([bytes.slice()], { type })),
    savePng: (name, svg) => runAfterFrame(async () => downloadFile(name, await convertSvgToPng(svg))),
    savePage: (name, lesson) =>
      runAfterFrame(async () =>
        downloadFile(
          name,
          new Blob([embedLesson(await workerSource.loadSingleFilePage(), lesson)], { type: "text/html" }),
        ),
      ),
    saveNotices: () =>
      runAfterFrame(async () =>
        downloadFile(
          "coppice-licences.txt",
          new Blob([await workerSource.loadNotices()], { type: "text/plain" }),
        ),
      ),
    saveZip: (name, json) =>
      runAfterFrame(() => saveFromWorker(name, "application/zip", { zip: JSON.parse(json) })),
    saveAnimation: (name, json) =>
      runAfterFrame(async () =>
        saveFromWorker(name, "image/gif", { animation: await rasterizeFrames(JSON.parse(json)) }),
      ),
    saveProject: (name) =>
      runAfterFrame(() =>
        autosave.trackFileSave(async () => downloadFile(name, await serializer.serializeProject())),
      ),
    saveReport: (name, languageCode, link) =>
      runAfterFrame(async () => {
        const project = await serializer.serializeProject();
        await saveFromWorker(name, "text/html", { report: { project, link, languageCode } });
        page.dismissMessage();
      }),
    saveSklearnScript: (name, languageCode) =>
      runAfterFrame(async () => {
        const reply = await workers.run({
          sklearn: { project: await serializer.serializeProject(), languageCode },
        });
        if ("error" in reply) throw new Error(reply.error);
        const isScript = reply.bytes[0] === "#".charCodeAt(0);
        downloadFile(
          `${name}.${isScript ? "py" : "zip"}`,
          new Blob([reply.bytes], { type: isScript ? "text/x-python" : "application/zip" }),
        );
        page.dismissMessage();
      }),
    startScoring(languageCode) {
      scoring?.abort();
      scoring = new AbortController();
      const { signal } = scoring;
      runAfterFrame(async () => {
        const project = await serializer.serializeProject();
        const reply = await workers.run({ score: { project, languageCode } }, signal);
        if (!signal.aborted) page.showSharedScores("error" in reply ? reply.error : reply.bytes);
      });
    },
    cancelScoring: () => scoring?.abort(),
    makeLink,
    makeQrCode: (text) => Uint8Array.from(encode(text, { border: 3 }).data.flat(), Number),

    countAutosaves: (query) => autosave.listEntries(query).length,
    getAutosave(query, index) {
      const {
        id = "",
        title = "",
        savedAt = 0,
        isPending = false,
      } = autosave.listEntries(query)[index] ?? {};
      return {
        id,
        title,
        isPending,
        savedAt: new Date(savedAt).toLocaleString(document.documentElement.lang),
      };
    },
    refreshAutosaves: () => runAfterFrame(() => autosave.refreshEntries()),
    openAutosave: (id) => runAfterFrame(() => autosave.openEntry(id)),
    deleteAutosave: (id) => runAfterFrame(() => autosave.deleteEntries(id)),
    deleteAllAutosaves() {
      preferences.clearProgress();
      runAfterFrame(() => autosave.deleteEntries());
    },
    setAutosaveEnabled: (isEnabled) => runAfterFrame(() => autosave.setEnabled(isEnabled)),
    getSaveFailure: () => autosave.getFailure() ?? "",
    canRequestPersistence: () => autosave.persistence.canRequest,
    requestPersistence: () => autosave.persistence.request(),
    startNewProject: () => runAfterFrame(() => autosave.replaceDocument(() => page.resetDocument(), "blank")),
  };
  const page = new engine.PageController(host);
  page.resetDocument();
  const serializer = new ProjectSerializer(page);
  const autosave = new Autosave(page, serializer);
  const handleUncaughtError = (error: unknown) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    autosave.detach();
    onCrash(error);
  };
  addEventListener("error", (event) => handleUncaughtError(event.error));
  addEventListener("unhandledrejection", (event) => handleUncaughtError(event.reason));
  const shouldOpenLink = await autosave.restore();

  let requestedDatasetId = "";
  let wereScreensNeeded = false;
  const downloadPendingFiles = () => {
    if (page.needsScreens() && !wereScreensNeeded)
      runAfterFrame(async () => engine.linkScreens(await workerSource.compileScreens()));
    wereScreensNeeded = page.needsScreens();
    const pendingId = page.getPendingDataset();
    if (pendingId && pendingId !== requestedDatasetId)
      runAfterFrame(() =>
        provideDatasets(engine, (id) => id === pendingId).catch(() => page.reportDatasetError()),
      );
    requestedDatasetId = pendingId;
  };
  const startLessonQueries = createLessonQueryRunner(page, workers, runAfterFrame);
  const accessibilityTree = new AccessibilityTree(
    engine,
    document.querySelector("main") as HTMLElement,
    (kind, ...args) => {
      page.dispatchAction(engine.AccessibilityActionKind[kind], ...args);
      renderLoop.drawNow();
    },
  );
  const renderLoop = new RenderLoop(
    engine,
    page,
    document.querySelector("canvas") as HTMLCanvasElement,
    async (isIdle) => {
      const snapshot: AccessibilitySnapshot = JSON.parse(page.serializeAccessibilityTree());
      accessibilityTree.update(snapshot, page.getZoom());
      downloadPendingFiles();
      startLessonQueries();
      await autosave.save();
      if (!snapshot.busy) autosave.markStable();
      document.body.ariaBusy = String(snapshot.busy || !isIdle());
    },
  );
  const files = new FileImporter(engine, page, renderLoop, workers, autosave);
  autosave.onChange = () => renderLoop.request();
  if (shouldOpenLink) files.openLink(getStartLink(), "address");
  applyPreferences();
  listenToPointer(page, renderLoop);
  listenToKeys(page, renderLoop);
}
