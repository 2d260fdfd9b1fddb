// Detects the field separator. Papa's detection averages over ten lines, so it fails on a title row, and it
// does not support runs of whitespace.
import Papa from "papaparse";
import { WHITESPACE_SEPARATOR } from "./delimited.ts";

// In order of precedence on a tie. Commas come last because they also occur in numbers and sentences.
const CANDIDATE_SEPARATORS = ["\t", ";", "|", "；", ",", "，", ", "];
const MAX_SAMPLE_LINES = 200;
const NUMBER = /^[-+]?[\d.]*,?\d+$/;

interface WidthMode {
  /** The most frequent field count above 1; `rowCount` rows have it. */
  width: number;
  rowCount: number;
}

function findWidthMode(rows: string[][]): WidthMode {
  const counts = new Map<number, number>();
  let best = { width: 0, rowCount: 0 };
  for (const { length } of rows.filter((row) => row.length > 1)) {
    const rowCount = (counts.get(length) ?? 0) + 1;
    counts.set(length, rowCount);
    if (rowCount > best.rowCount) best = { width: length, rowCount };
  }
  return best;
}

/** Only for counting fields: each quoted string is replaced by a one-word placeholder. */
function splitWords(line: string): string[] {
  return line.replace(/"[^"]*"/g, "x").match(/\S+/g) ?? [];
}

/** Returns the separator that maximizes the number of rows with the same field count. */
export function detectSeparator(text: string): string {
  const sample = text.slice(0, 2 ** 18);
  let best = { separator: ",", width: 0, rowCount: 0 };
  for (const separator of CANDIDATE_SEPARATORS) {
    const { data } = Papa.parse<string[]>(sample, {
      delimiter: separator,
      newline: "\n",
      preview: MAX_SAMPLE_LINES,
    });
    const mode = findWidthMode(data);
    if (mode.rowCount > best.rowCount) best = { separator, ...mode };
  }
  const lines = sample.split("\n", MAX_SAMPLE_LINES);
  const prefersWhitespace =
    best.separator === "\t"
      ? prefersWhitespaceToTabs(lines, best)
      : prefersWhitespaceToSeparator(lines, best);
  return prefersWhitespace ? WHITESPACE_SEPARATOR : best.separator;
}

/** In a whitespace-separated table, other separators occur only in quotes, decimals or a title row. */
function prefersWhitespaceToSeparator(lines: string[], separatorMode: WidthMode): boolean {
  const rows = lines.map(splitWords);
  const separatorFreeRows = rows.filter((row) =>
    row.every((word) => NUMBER.test(word) || !/[,;|，；]/.test(word)),
  );
  const score = findWidthMode(separatorFreeRows).rowCount - (rows.length - separatorFreeRows.length);
  return score > 0 && score >= separatorMode.rowCount;
}

/**
 * Prefers tabs unless some rows also need spaces, since tab-separated values may contain spaces or be empty.
 */
function prefersWhitespaceToTabs(lines: string[], tabMode: WidthMode): boolean {
  if (2 * lines.filter((line) => /\d {2,}[-\d]/.test(line)).length > tabMode.rowCount) return true;
  // Above a header, a title may happen to have as many words as there are columns.
  const firstRowIndex = lines.findIndex((line) => line.split("\t").length === tabMode.width);
  const isHeader = !lines[firstRowIndex]?.split("\t").some((field) => NUMBER.test(field.trim()));
  const table = lines.slice(isHeader ? Math.max(firstRowIndex, 0) : 0);
  return findWidthMode(table.map(splitWords)).rowCount > tabMode.rowCount;
}
