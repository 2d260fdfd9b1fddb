// Reads the text cells that web/figures/csv.cpp escapes with an apostrophe.
import Papa from "papaparse";
import type { ImportLimits } from "#wasm";
import { findQuotedFields } from "./delimited.ts";
import { type Grid, GridBuilder, LITERAL_CELL } from "./grid.ts";
import { countOccurrences } from "./text.ts";

const UTF8_BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/**
 * Returns undefined unless Coppice wrote the file and escaped a cell. Such a file has a byte order mark, CRLF
 * line endings, and an escaped field that is quoted although CSV does not require it, which excludes writers
 * that quote minimally. It quotes no other field without need, which excludes writers that quote all text.
 */
export function splitExportedCsv(bytes: Uint8Array, text: string, limits: ImportLimits): Grid | undefined {
  const hasByteOrderMark = UTF8_BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte);
  if (!hasByteOrderMark || !text.endsWith("\r\n") || !text.includes(`"'`)) return undefined;
  const grid = new GridBuilder(limits);
  let hasEscapeSignature = false;
  let isExportFormat = true;
  let columnCount: number | undefined;
  let line = 1;
  let rowStart = 0;
  Papa.parse<string[]>(text.slice(0, -2), {
    delimiter: ",",
    newline: "\r\n",
    step({ data: fields, errors, meta }, parser) {
      const source = text.slice(rowStart, meta.cursor);
      const flags = findQuotedFields(fields, source, ",");
      columnCount ??= fields.length;
      isExportFormat &&= errors.length === 0 && fields.length === columnCount;
      fields.forEach((field, column) => {
        if (!flags[column]) return;
        if (field.startsWith("'")) {
          hasEscapeSignature ||= !/[,"\r\n]/.test(field);
          flags[column] = LITERAL_CELL;
          fields[column] = field.slice(1);
        } else {
          isExportFormat &&= /[,;"\r\n]/.test(field);
        }
      });
      if (!isExportFormat) return parser.abort();
      grid.add(fields, line, flags);
      line += countOccurrences("\n", source);
      rowStart = meta.cursor;
    },
  });
  return isExportFormat && hasEscapeSignature ? grid.finish() : undefined;
}
