// Reads one object per row: a JSON array, JSON Lines, or the rows that a program passes to the API.
import type { ImportLimits } from "#wasm";
import { DECLARED_ROLES, type Grid, GridBuilder, LITERAL_CELL } from "./grid.ts";
import { ImportError } from "./import-error.ts";
import { isJsonLines } from "./signatures.ts";
import { normalizeText } from "./text.ts";

export type DataRecord = Readonly<Record<string, unknown>>;

const isRecord = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);
const isMissing = (value: unknown) => value === null || value === undefined || Number.isNaN(value);

export function isRecordList(value: unknown): value is DataRecord[] {
  return Array.isArray(value) && value.length > 0 && value.every(isRecord);
}

function parseJson(text: string, line: number): unknown {
  try {
    // Python writes NaN and Infinity, which JSON lacks.
    const replaceConstant = (token: string) =>
      token.startsWith('"') ? token : token === "NaN" ? "null" : token.replace("Infinity", "1e999");
    return JSON.parse(
      /NaN|Infinity/.test(text)
        ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity/g, replaceConstant)
        : text,
    );
  } catch (error) {
    if (error instanceof SyntaxError) throw new ImportError("BrokenJson", { line, detail: error.message });
    throw error;
  }
}

function formatValue(value: unknown): string {
  if (isMissing(value)) return "";
  return normalizeText(typeof value === "object" ? JSON.stringify(value) : String(value)).replaceAll(
    "\0",
    "",
  );
}

/** With `keepsText`, a string is always a category, even if it looks like a date or a missing marker. */
export function splitRecords(records: readonly DataRecord[], limits: ImportLimits, keepsText: boolean): Grid {
  const keys = new Set<string>();
  for (const record of records) for (const key of Object.keys(record)) keys.add(key);
  const names = [...keys];
  if (names.length === 0) throw new ImportError("NotRecords");
  const getValue = (record: DataRecord, name: string) => (Object.hasOwn(record, name) ? record[name] : null);
  const grid = new GridBuilder(limits);
  grid.add(names.map(formatValue), 1);
  // Each key that a record omits becomes a cell.
  if (names.length * records.length > limits.maxFileBytes) throw new ImportError("TooLarge");
  const flags = keepsText ? new Uint8Array(names.length).fill(LITERAL_CELL) : undefined;
  for (const [index, record] of records.entries())
    grid.add(
      names.map((name) => formatValue(getValue(record, name))),
      index + 1,
      flags,
    );

  const hasOnly = (name: string, isMatch: (value: unknown) => boolean) =>
    records.every((record) => isMissing(getValue(record, name)) || isMatch(record[name]));
  const areNumeric = names.map((name) => hasOnly(name, (value) => typeof value === "number"));
  // Digits in quotes are a code, unless the file quotes all of its numbers.
  const isCode = (name: string) =>
    areNumeric.includes(true) && hasOnly(name, (value) => typeof value === "string" && /^\d+$/.test(value));
  const declarations = names.map((name, column) => ({
    isNumeric: areNumeric[column] || (keepsText || isCode(name) ? false : undefined),
    role: DECLARED_ROLES.feature,
  }));
  return { ...grid.finish(), declarations };
}

export function splitJson(text: string, limits: ImportLimits): Grid {
  let records: unknown;
  if (isJsonLines(text)) {
    records = text.split("\n").flatMap((line, index) => (line.trim() ? [parseJson(line, index + 1)] : []));
  } else {
    const value = parseJson(text, 1);
    // The records may be under a key, as in {"data": [...]}.
    const lists = Array.isArray(value) ? [value] : Object.values(value as DataRecord).filter(isRecordList);
    const isOneRecord =
      lists.length === 0 && !Object.values(value as DataRecord).some((item) => item instanceof Object);
    records = isOneRecord ? [value] : lists.length === 1 ? lists[0] : undefined;
  }
  if (!isRecordList(records)) throw new ImportError("NotRecords");
  return splitRecords(records, limits, false);
}
