// Downloads the site's files, and finds out why one could not be loaded.
import { Failure } from "./failure.ts";

export interface SiteFile {
  name: string;
  size: number;
  /** In hexadecimal. */
  sha256: string;
}

export interface SiteManifest {
  module: SiteFile;
  /** The code of every screen but Tree. */
  screens: SiteFile;
  /** Absent in the development build. */
  singleFilePage?: SiteFile | undefined;
  notices: SiteFile;
  script: SiteFile;
  worker: SiteFile;
  /** The scripts that a worker imports. */
  chunks: SiteFile[];
}

async function isIntact(bytes: ArrayBuffer, { size, sha256 }: SiteFile): Promise<boolean> {
  if (bytes.byteLength !== size) return false;
  if (!isSecureContext) return true; // crypto.subtle is unavailable
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}

export function createDownloadFailure(detail: string): Failure {
  if (location.protocol === "file:") return new Failure("startup.needs_server");
  if (origin === "null") return new Failure("startup.needs_same_origin");
  return new Failure("startup.download_failed", detail);
}

/** Rejects with a Failure unless the host sends exactly the bytes that were built. */
export async function fetchSiteFile(file: SiteFile, cache: RequestCache = "default"): Promise<ArrayBuffer> {
  const throwDownloadFailure = () => {
    throw createDownloadFailure(file.name);
  };
  const response = await fetch(file.name, { cache }).catch(throwDownloadFailure);
  if ([404, 410].includes(response.status)) throw new Failure("startup.file_missing", file.name);
  if (!response.ok) throw createDownloadFailure(`${file.name}: HTTP ${response.status}`);
  const bytes = await response.arrayBuffer().catch(throwDownloadFailure);
  if (!(await isIntact(bytes, file))) throw new Failure("startup.file_damaged", file.name);
  const contentType = response.headers.get("Content-Type") ?? "";
  if (file.name.endsWith(".js") && !/(java|ecma)script/i.test(contentType))
    throw new Failure("startup.file_damaged", `${file.name} (Content-Type: ${contentType})`);
  return bytes;
}

/** Checks `files` as they are cached, and returns the first fault. */
export async function findFileFailure(files: SiteFile[]): Promise<Failure | undefined> {
  try {
    await Promise.all(files.map((file) => fetchSiteFile(file)));
    return undefined;
  } catch (error) {
    return error as Failure;
  }
}

export async function refreshCache(files: SiteFile[]): Promise<void> {
  await Promise.allSettled(files.map((file) => fetchSiteFile(file, "reload")));
}
