// Splits a file's bytes into a grid of cells. core/import infers the header and column types.

import type { FileFormat, ImportErrorInfo } from "#wasm";
import type { Engine } from "../engine.ts";
import { decodeText } from "./decode.ts";
import { splitDelimited, WHITESPACE_SEPARATOR } from "./delimited.ts";
import { splitExportedCsv } from "./exported-csv.ts";
import type { Grid } from "./grid.ts";
import { ImportError } from "./import-error.ts";
import { splitOrange } from "./orange.ts";
import { type DataRecord, splitJson, splitRecords } from "./records.ts";
import { detectSeparator } from "./separator.ts";
import { isC45Names, isJson, isLibsvm } from "./signatures.ts";
import { normalizeText } from "./text.ts";

/** Omitted options are detected. Options that do not apply to the file's format are ignored. */
export interface SplitOptions {
  /** Any label that TextDecoder knows. */
  encoding?: string;
  /** One character or its name; a space stands for any run of spaces and tabs. */
  separator?: string;
  /** The sheet's name. */
  sheet?: string;
}

/** The options used, for ImportInfo in core/data/import_options.h. A field that does not apply is empty. */
export interface ImportInfo {
  format: FileFormat;
  encoding: string;
  separator: string;
  sheets: string[];
  sheet: string;
  /** True if the encoding or sheet was detected heuristically and may be wrong. */
  isUncertain: boolean;
}

/** The core splits ARFF itself, since that format declares what its fields mean. */
type Content = Grid | { arff: Uint8Array };
export type SplitFile = { importInfo: ImportInfo } & (Content | { error: ImportErrorInfo });

/** A file's bytes, or the rows that a program passes to the API. */
export type TableSource = Uint8Array | readonly DataRecord[];

const ZIP_SIGNATURE = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE_SIGNATURE = [0xd0, 0xcf, 0x11, 0xe0];
const SEPARATOR_NAMES = new Map(
  Object.entries({ comma: ",", semicolon: ";", tab: "\t", "\\t": "\t", space: " ", bar: "|" }),
);

export async function splitFile(
  engine: Engine,
  source: TableSource,
  options: SplitOptions = {},
): Promise<SplitFile> {
  // Filled in incrementally, so that an error result still lists the workbook's sheets.
  const importInfo: ImportInfo = {
    format: engine.FileFormat.Delimited,
    encoding: "",
    separator: "",
    sheets: [],
    sheet: "",
    isUncertain: false,
  };
  try {
    if (!(source instanceof Uint8Array)) {
      importInfo.format = engine.FileFormat.Json;
      return { importInfo, ...splitRecords(source, engine.IMPORT_LIMITS, true) };
    }
    const bytes = source;
    const startsWith = (signature: number[]) => signature.every((byte, index) => bytes[index] === byte);
    if (bytes.length > engine.IMPORT_LIMITS.maxFileBytes) throw new ImportError("TooLarge");
    if (startsWith(OLD_OFFICE_SIGNATURE)) throw new ImportError("OldWorkbook");
    if (startsWith(ZIP_SIGNATURE))
      return { importInfo, ...(await splitWorkbook(engine, bytes, options, importInfo)) };
    const text = await decodeText(bytes, options.encoding, importInfo);
    importInfo.isUncertain = !options.encoding && !importInfo.encoding.startsWith("utf-");
    const exported =
      (options.separator || ",") === "," && splitExportedCsv(bytes, text, engine.IMPORT_LIMITS);
    if (exported) return { importInfo: { ...importInfo, separator: "," }, ...exported };
    return { importInfo, ...splitText(engine, normalizeText(text), options, importInfo) };
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    const { codeName, line, detail } = error;
    return { importInfo, error: { code: engine.ImportErrorCode[codeName], line, detail } };
  }
}

async function splitWorkbook(
  engine: Engine,
  bytes: Uint8Array,
  { sheet: name }: SplitOptions,
  importInfo: ImportInfo,
): Promise<Grid> {
  importInfo.format = engine.FileFormat.Workbook;
  const { convertSheetToGrid, selectDefaultSheet, readSheets } = await import("./workbook.ts");
  const sheets = await readSheets(bytes, engine.IMPORT_LIMITS);
  importInfo.sheets = sheets.map((sheet) => sheet.name);
  const sheet = name ? sheets.find((other) => other.name === name) : selectDefaultSheet(sheets);
  if (!sheet && sheets.length > 0) throw new ImportError("NoSuchSheet", { detail: name });
  importInfo.sheet = sheet?.name ?? "";
  importInfo.isUncertain = !name && sheets.length > 1;
  return convertSheetToGrid(sheet?.rows ?? [], engine.IMPORT_LIMITS);
}

function splitText(
  engine: Engine,
  fullText: string,
  { separator: separatorName = "" }: SplitOptions,
  importInfo: ImportInfo,
): Content {
  const requestedSeparator = SEPARATOR_NAMES.get(separatorName) ?? separatorName;
  const firstStatement = /^[ \t]*([^%\s].{0,9})/m.exec(fullText)?.[1] ?? "";
  if (/^@relation\b/i.test(firstStatement)) {
    importInfo.format = engine.FileFormat.Arff;
    return { arff: new TextEncoder().encode(fullText) };
  }
  const unfencedText = fullText.startsWith("```") ? fullText.replace(/^```.*/gm, "") : fullText;
  if (isJson(unfencedText)) {
    importInfo.format = engine.FileFormat.Json;
    return splitJson(unfencedText, engine.IMPORT_LIMITS);
  }
  if (!requestedSeparator && isLibsvm(fullText)) throw new ImportError("Libsvm");
  if (!requestedSeparator && isC45Names(fullText)) throw new ImportError("C45Names");
  if (requestedSeparator && !/^[^"\r\n]$/u.test(requestedSeparator))
    throw new ImportError("BadSeparator", { detail: requestedSeparator });
  // Excel's way to declare the separator.
  const declaration = /^"?sep=([^"\n])"?\1*\n/i.exec(fullText);
  const text = fullText.slice(declaration?.[0].length);
  const separator = requestedSeparator || (declaration?.[1] ?? detectSeparator(text));
  importInfo.separator = separator === ", " ? "," : separator;
  const orange = separator !== WHITESPACE_SEPARATOR && splitOrange(text, separator, engine.IMPORT_LIMITS);
  if (orange) importInfo.format = engine.FileFormat.Orange;
  return orange || splitDelimited(text, separator, declaration ? 2 : 1, engine.IMPORT_LIMITS);
}
