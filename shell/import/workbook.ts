// Reads Excel workbooks with read-excel-file. This module is loaded on first use.
import { unzipSync, zipSync } from "fflate";
import readXlsxFile, { type Row } from "read-excel-file/universal";
import type { ImportLimits } from "#wasm";
import { type Grid, GridBuilder } from "./grid.ts";
import { ImportError } from "./import-error.ts";
import { normalizeText } from "./text.ts";
import { findTags, getAttribute, parseColumnLetters, repairParts } from "./workbook-repair.ts";

export interface Sheet {
  name: string;
  rows: Row[];
  isHidden: boolean;
}

// The address of a <row> or <c> element that is not empty.
const ROW_OR_FILLED_CELL = /<(?:\w+:)?(?:row|c)\b[^<>]*?\sr=["']([A-Z]*)(\d+)[^<>]*[^<>/]>(?!<\/)/g;

/** The sheets that are not empty. */
export async function readSheets(bytes: Uint8Array, limits: ImportLimits): Promise<Sheet[]> {
  try {
    const parts = unzipXmlParts(bytes, limits);
    if (!("xl/workbook.xml" in parts)) throw new ImportError("NotAWorkbook");
    repairParts(parts);
    checkExtents(parts, limits);
    // read-excel-file would decompress without a size limit and in its own workers, so it gets an
    // uncompressed archive.
    const sheets = await readXlsxFile(zipSync(parts, { level: 0 }).buffer as ArrayBuffer);
    const states = findTags(new TextDecoder().decode(parts["xl/workbook.xml"]), "sheet").map((tag) =>
      getAttribute(tag, "state"),
    );
    // A chart on a sheet of its own has no data at all.
    return sheets
      .map(({ sheet, data }, index) => ({
        name: sheet,
        rows: data,
        isHidden: /hidden/i.test(states[index] ?? ""),
      }))
      .filter(({ rows }) => rows?.[0]?.length);
  } catch (error) {
    if (error instanceof ImportError) throw error;
    throw new ImportError("BrokenWorkbook", { detail: (error as Error).message });
  }
}

/** fflate allocates only the declared size of each entry, so checking the declared sizes is sufficient. */
function unzipXmlParts(bytes: Uint8Array, limits: ImportLimits): Record<string, Uint8Array> {
  const isXmlPart = (name: string) => /\.xml(\.rels)?$/.test(name);
  let totalBytes = 0;
  unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (isXmlPart(name)) totalBytes += Math.max(size, originalSize);
      return false;
    },
  });
  if (totalBytes > limits.maxUnzippedBytes) throw new ImportError("UnpacksTooLarge");
  return unzipSync(bytes, { filter: ({ name }) => isXmlPart(name) });
}

/** read-excel-file allocates a sheet's whole bounding rectangle, so one distant cell could exhaust memory. */
function checkExtents(parts: Record<string, Uint8Array>, limits: ImportLimits): void {
  let cellCount = 0;
  for (const part of Object.values(parts)) {
    let [lastRow, lastColumn] = [0, "A"];
    for (const [, column = "", row] of new TextDecoder().decode(part).matchAll(ROW_OR_FILLED_CELL)) {
      lastRow = Math.max(lastRow, Number(row));
      if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn))
        lastColumn = column;
    }
    cellCount += lastRow * parseColumnLetters(lastColumn);
    if (lastRow > limits.maxLines || cellCount > limits.maxSheetCells)
      throw new ImportError("SheetTooLarge", { detail: `${lastColumn}${lastRow}` });
  }
}

/** Returns the first visible sheet with at least two rows of two cells, which skips a cover sheet. */
export function selectDefaultSheet(sheets: Sheet[]): Sheet | undefined {
  const hasFields = (row: Row) => row.filter((cell) => cell !== null).length > 1;
  const visibleSheets = sheets.filter(({ isHidden }) => !isHidden);
  return visibleSheets.find(({ rows }) => rows.filter(hasFields).length > 1) ?? visibleSheets[0] ?? sheets[0];
}

export function convertSheetToGrid(rows: Row[], limits: ImportLimits): Grid {
  const grid = new GridBuilder(limits);
  for (const [index, row] of rows.entries()) grid.add(row.map(formatCell), index + 1);
  return grid.finish();
}

/** The reader gives null for an error such as #N/A, as it does for an empty cell. */
function formatCell(cell: unknown): string {
  if (typeof cell === "string") return normalizeText(cell).replaceAll("\0", "");
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return cell instanceof Date ? formatDate(cell) : String(cell ?? "");
}

/** As in ISO 8601, which core/import reads as a date. */
function formatDate(date: Date): string {
  // Excel stores times as fractions of a day, so round to the nearest second.
  const timestamp = new Date(Math.round(date.getTime() / 1000) * 1000).toJSON() ?? "#NUM!";
  const [day = "", time = ""] = timestamp.replace(".000Z", "").split("T");
  if (day === "1899-12-30") return time; // Excel's day 0
  return time === "00:00:00" ? day : `${day} ${time}`;
}
