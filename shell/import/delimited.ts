// Splits text into fields with Papa Parse.
import Papa from "papaparse";
import type { ImportLimits } from "#wasm";
import { type Grid, GridBuilder } from "./grid.ts";
import { ImportError } from "./import-error.ts";
import { countOccurrences } from "./text.ts";

/** The separator value that means any run of spaces and tabs. */
export const WHITESPACE_SEPARATOR = " ";

/** Returns the fields to store for a row, or undefined to skip it. */
type RowMapper = (fields: string[], line: number) => string[] | undefined;

/** Single quotes delimit text if no field is in double quotes and each field that opens one also closes it. */
function detectQuote(text: string, separator: string): string {
  const lines = text.slice(0, 2 ** 16).split("\n", 200);
  const rows = (lines.length > 1 ? lines.slice(0, -1) : lines).filter((line) => line !== "");
  const boundary = `\\u{${separator.codePointAt(0)?.toString(16)}}`;
  const quotedField = new RegExp(`(?<=^|${boundary}) ?'(?:[^']|'')*'(?=$|${boundary})`, "gu");
  const otherQuote = new RegExp(`(?:^|${boundary}) ?['"]`, "u");
  const unquotedRows = rows.map((row) => row.replace(quotedField, ""));
  const quotedRowCount = unquotedRows.filter((row, index) => row !== rows[index]).length;
  const hasQuotedHeader = unquotedRows[0]?.replaceAll(separator, "") === "";
  return quotedRowCount > 0 &&
    (hasQuotedHeader || 2 * quotedRowCount > rows.length) &&
    !unquotedRows.some((row) => otherQuote.test(row))
    ? "'"
    : '"';
}

/** Splits a row of a tab-separated file at spaces, if its numbers then line up with the previous row's. */
function splitSpacedRow(fields: string[], previousFields: string[]): string[] {
  if (fields.length >= previousFields.length) return fields;
  const words = fields.join(" ").match(/\S+/g) ?? [];
  const isNumber = (field = "") => /^[-+]?[.,]?\d/.test(field.trim());
  const isAligned =
    words.length === previousFields.length &&
    words.some((word) => isNumber(word)) &&
    words.every((word, column) => isNumber(word) === isNumber(previousFields[column]));
  return isAligned ? words : fields;
}

export function splitDelimited(
  fullText: string,
  separator: string,
  firstLine: number,
  limits: ImportLimits,
  mapRow: RowMapper = (fields) => fields,
): Grid {
  const splitsOnWhitespace = separator === WHITESPACE_SEPARATOR;
  const text = splitsOnWhitespace ? fullText.replace(/[\t\u3000]/g, WHITESPACE_SEPARATOR) : fullText;
  const grid = new GridBuilder(limits, text.length);
  let line = firstLine;
  let rowStart = 0;
  let previousFields: string[] = [];
  const quoteChar = detectQuote(text, separator);
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    quoteChar,
    escapeChar: quoteChar,
    step({ data: fields, errors: [error], meta }) {
      if (error)
        throw new ImportError(error.code === "MissingQuotes" ? "UnclosedQuote" : "StrayQuote", { line });
      const source = text.slice(rowStart, meta.cursor);
      const quoted = source.includes(quoteChar)
        ? findQuotedFields(fields, source, separator, quoteChar)
        : undefined;
      if (splitsOnWhitespace) {
        const isField = (_: unknown, index: number) => fields[index] !== "" || quoted?.[index] === 1;
        grid.add(fields.filter(isField), line, quoted?.filter(isField));
      } else {
        previousFields = separator === "\t" && !quoted ? splitSpacedRow(fields, previousFields) : fields;
        const row = mapRow(previousFields, line);
        if (row) grid.add(row, line, quoted);
      }
      line += countOccurrences("\n", source);
      rowStart = meta.cursor;
    },
  });
  return grid.finish();
}

/**
 * Returns 1 for each quoted field, which Papa does not report, by locating `fields` in `source`. Also strips,
 * in place, the quotes that Papa leaves on a field with leading whitespace.
 */
export function findQuotedFields(
  fields: string[],
  source: string,
  separator: string,
  quote = '"',
): Uint8Array {
  const indentedField = quote === '"' ? /^\s+"((?:[^"]|"")*)"\s*$/ : /^\s+'((?:[^']|'')*)'\s*$/;
  const quoted = new Uint8Array(fields.length);
  let offset = 0;
  fields.forEach((field, column) => {
    if (source[offset] === quote) {
      quoted[column] = 1;
      offset =
        source.indexOf(separator, offset + field.length + countOccurrences(quote, field) + 2) +
        separator.length;
      return;
    }
    offset += field.length + separator.length;
    const unquoted = indentedField.exec(field)?.[1];
    if (unquoted === undefined) return;
    quoted[column] = 1;
    fields[column] = unquoted.replaceAll(quote + quote, quote);
  });
  return quoted;
}
