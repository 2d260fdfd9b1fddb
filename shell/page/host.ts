import type { TableRole } from "#wasm";
import type { Glyph } from "./glyphs.ts";

/** Browser services for the C++ code; see web/platform/host.h. */
export interface Host {
  rasterizeGlyph(codePoint: number, cluster: string, pixelSize: number, bold: boolean): Glyph;
  /** Returns an empty string if it was never set. */
  getPreference(name: string): string;
  setPreference(name: string, value: string): void;

  startJob(): void;
  cancelJob(): void;

  pickFile(role: TableRole): void;
  /** These two pass what they read to addSubmissions(). */
  pickSubmissions(): void;
  readSubmissionLinks(text: string): void;
  /** Returns false if `text` is not a link. */
  openLink(text: string): boolean;
  openInNewTab(url: string): void;
  setFullscreen(isFullscreen: boolean): void;
  makeRandomId(): string;
  copyToClipboard(text: string): void;
  reimportFile(optionsId: number, role: TableRole, option: string, value: unknown): void;

  /** `bytes` is a view of the engine's memory that is valid only during the call. */
  saveFile(name: string, type: string, bytes: Uint8Array): void;
  savePng(name: string, svg: string): void;
  /** Saves the single-file page with `lesson` inside. */
  savePage(name: string, lesson: string): void;
  saveNotices(): void;
  /** `files` is the JSON of an object from file name to text. */
  saveZip(name: string, files: string): void;
  /** `frames` is the JSON of a list of SVG documents. */
  saveAnimation(name: string, frames: string): void;
  saveProject(name: string): void;
  saveReport(name: string, languageCode: string, link: string): void;
  /** `name` has no extension. */
  saveSklearnScript(name: string, languageCode: string): void;
  /** Scores the document as `coppice run` does, on a worker, and then calls showSharedScores(). */
  startScoring(languageCode: string): void;
  cancelScoring(): void;
  /** Returns an empty string if the link would be too long to open. */
  makeLink(project: string): string;
  /** Returns the modules in row-major order; 1 is dark. */
  makeQrCode(text: string): Uint8Array;

  countAutosaves(query: string): number;
  getAutosave(
    query: string,
    index: number,
  ): { id: string; title: string; savedAt: string; isPending: boolean };
  refreshAutosaves(): void;
  openAutosave(id: string): void;
  deleteAutosave(id: string): void;
  deleteAllAutosaves(): void;
  setAutosaveEnabled(isEnabled: boolean): void;
  getSaveFailure(): string;
  canRequestPersistence(): boolean;
  requestPersistence(): void;
  startNewProject(): void;
}
