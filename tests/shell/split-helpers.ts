// Helpers for the tests of shell/import.
import assert from "node:assert/strict";
import { type SplitOptions, splitFile } from "../../shell/import/split-file.ts";
import { engine } from "./engine.ts";

/** Each row is its cells joined by slashes. */
export async function splitToRows(content: string | Uint8Array, options?: SplitOptions) {
  const split = await splitFile(engine, Buffer.from(content), options);
  assert.ok("cells" in split, JSON.stringify("error" in split && split.error));
  const cells = Buffer.from(split.cells).toString().split("\0").reverse();
  const rows = Array.from(split.rowWidths, (length) => Array.from({ length }, () => cells.pop()).join("/"));
  return { rows, lines: [...split.lineNumbers], quoted: split.quoted.join(""), importInfo: split.importInfo };
}

export async function getImportError(content: string | Uint8Array, options?: SplitOptions) {
  const split = await splitFile(engine, Buffer.from(content), options);
  if (!("error" in split)) return "none";
  const [codeName] =
    Object.entries(engine.ImportErrorCode).find(([, code]) => code === split.error.code) ?? [];
  return `${codeName} ${split.error.line}`;
}
