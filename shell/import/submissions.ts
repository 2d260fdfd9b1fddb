// Finds the submissions in what a teacher drops or pastes: JSON files, a course site's zip, and text with links.
// docs/lessons.md states the limits.
import { unzipSync } from "fflate";
import type { LinkErrorCode } from "#wasm";
import type { Engine } from "../engine.ts";
import { findAllFragments, unpackLink } from "../share/link.ts";

export type SubmissionSource = { name: string } & ({ json: Uint8Array } | { error: LinkErrorCode });

const MAX_FILE_BYTES = 4 * 2 ** 20;
export const MAX_ZIP_BYTES = 256 * 2 ** 20;
const MAX_FILE_COUNT = 5000;
// Some course sites put each student's files in a zip of its own.
const MAX_ZIP_DEPTH = 2;
const SYSTEM_FILE_NAME = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)|\/$/;

/** Collects the sources of one file. Its limits cover everything that is unpacked from that file. */
class SourceCollector {
  readonly sources: SubmissionSource[] = [];
  readonly #errorCodes: Engine["LinkErrorCode"];
  #remainingBytes = MAX_ZIP_BYTES;
  #remainingCount = MAX_FILE_COUNT;

  constructor(engine: Engine) {
    this.#errorCodes = engine.LinkErrorCode;
  }

  addFile(name: string, bytes: Uint8Array, depth: number): void {
    const isZip = /\.zip$/i.test(name) && depth < MAX_ZIP_DEPTH;
    if (bytes.length > (isZip ? MAX_ZIP_BYTES : MAX_FILE_BYTES))
      this.#addError(name, isZip ? "LargeZip" : "LargeFile");
    else if (isZip) this.#addZip(name, bytes, depth);
    else this.#addText(name, bytes);
  }

  #addError(name: string, code: keyof Engine["LinkErrorCode"]): void {
    this.sources.push({ name, error: this.#errorCodes[code] });
  }

  /** Returns false once the limits are used up. */
  #reserve(byteCount: number): boolean {
    this.#remainingBytes -= byteCount;
    return this.#remainingBytes >= 0 && --this.#remainingCount >= 0;
  }

  #addText(name: string, bytes: Uint8Array): void {
    const text = new TextDecoder().decode(bytes);
    const fragments = text.trimStart().startsWith("{") ? [] : findAllFragments(text);
    if (fragments.length === 0) {
      if (/\.json$/i.test(name) || text.trimStart().startsWith("{")) this.sources.push({ name, json: bytes });
      else this.#addError(name, "UnreadableFile");
    }
    for (const [index, fragment] of fragments.entries()) {
      const linkName = fragments.length > 1 ? `${name} (${index + 1})` : name;
      const link = unpackLink(fragment, MAX_FILE_BYTES);
      if ("error" in link) this.#addError(linkName, link.error === "TooLarge" ? "LargeFile" : link.error);
      else if (this.#reserve(link.project.length)) this.sources.push({ name: linkName, json: link.project });
      else {
        this.#addError(name, "LargeZip");
        return;
      }
    }
  }

  /** Unpacks one entry at a time, so that a damaged one does not stop the others. */
  #addZip(name: string, bytes: Uint8Array, depth: number): void {
    const entries: { name: string; originalSize: number }[] = [];
    try {
      unzipSync(bytes, { filter: (entry) => entries.push(entry) < 0 });
    } catch {
      this.#addError(name, "DamagedZip");
      return;
    }
    if (entries.length > MAX_FILE_COUNT) {
      this.#addError(name, "LargeZip");
      return;
    }
    for (const [index, entry] of entries.entries()) {
      if (SYSTEM_FILE_NAME.test(entry.name)) continue;
      const entryName = `${name}/${entry.name}`;
      if (entry.originalSize > MAX_FILE_BYTES) {
        this.#addError(entryName, "LargeFile");
      } else if (this.#reserve(entry.originalSize)) {
        const contents = unzipEntry(bytes, index);
        if (contents) this.addFile(entryName, contents, depth + 1);
        else this.#addError(entryName, "DamagedZip");
      } else {
        this.#addError(name, "LargeZip");
        return;
      }
    }
  }
}

/** fflate allocates the size that the entry declares, so a false size cannot exhaust the memory. */
function unzipEntry(bytes: Uint8Array, entryIndex: number): Uint8Array | undefined {
  let index = 0;
  try {
    return Object.values(unzipSync(bytes, { filter: () => index++ === entryIndex }))[0];
  } catch {
    return undefined;
  }
}

export function readSubmissionFile(engine: Engine, name: string, bytes: Uint8Array): SubmissionSource[] {
  const collector = new SourceCollector(engine);
  collector.addFile(name, bytes, 0);
  return collector.sources;
}
