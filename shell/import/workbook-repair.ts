// Rewrites the parts of a workbook that read-excel-file rejects or misreads.
import { strFromU8, strToU8 } from "fflate";

// ECMA-376 part 1, 18.8.30: the built-in formats that have a time but no date.
const TIME_FORMAT_IDS = ["18", "19", "20", "21", "32", "33", "45", "46", "47"];
const PERCENT_FORMAT_IDS = ["9", "10"];
const SECONDS_PER_DAY = 86_400;

export function findTags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}(?=[\\s/>])[^<>]*>`, "g")) ?? [];
}

export function getAttribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2];
}

export function parseColumnLetters(letters: string): number {
  return [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
}

function formatColumnLetters(column: number): string {
  if (column <= 0) return "";
  return formatColumnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

/** An omitted `r` attribute means the next row or cell. */
function addCellAddresses(xml: string): string {
  if (!/<(?:\w+:)?c(?=[\s/>])(?![^<>]*\sr=)/.test(xml)) return xml;
  let [row, column] = [0, 0];
  return xml.replace(/(<(?:\w+:)?(row|c))(?=[\s/>])([^<>]*>)/g, (tag, start, name, rest) => {
    const address = /\sr=["']([A-Z]{0,3})(\d+)/.exec(rest);
    if (name === "row") [row, column] = [address ? Number(address[2]) : row + 1, 0];
    else column = address ? parseColumnLetters(address[1] ?? "") : column + 1;
    return address ? tag : `${start} r="${formatColumnLetters(column)}${row}"${rest}`;
  });
}

function formatDuration(days: number): string {
  const milliseconds = Math.round(Math.abs(days) * SECONDS_PER_DAY * 1000);
  const minutesAndSeconds = new Date(milliseconds % 3_600_000).toJSON().slice(14, -1).replace(".000", "");
  return `${days < 0 ? "-" : ""}${Math.floor(milliseconds / 3_600_000)}:${minutesAndSeconds}`;
}

type NumberFormatter = (value: number) => string;

function formatPercent(value: number): string {
  // Multiplying by 100 would round.
  const [mantissa, exponent] = value.toExponential().split("e");
  return `${Number(`${mantissa}e${Number(exponent) + 2}`)}%`;
}

const CURRENCY_FORMATTERS = new Map<string | undefined, NumberFormatter>(
  [..."$€£¥￥"].map((symbol) => [symbol, (value) => `${symbol}${value}`]),
);

function selectFormatter(formatCode: string): NumberFormatter | undefined {
  const code = formatCode.replace(/&quot;.*?&quot;|\\.|\[(?![hms]+\])[^[\]]*\]/gi, "");
  if (/[dye]/i.test(code)) return undefined;
  if (/h|s|\[m/i.test(code)) return formatDuration;
  // "[$" starts a locale's currency, as in [$€-407].
  return code.includes("%")
    ? formatPercent
    : CURRENCY_FORMATTERS.get(/(?<!\[)[$€£¥￥]/.exec(formatCode)?.[0]);
}

/** Returns, per cell style, how to write a number that it shows as a duration, a percentage or money. */
function listStyleFormatters(stylesXml: string): (NumberFormatter | undefined)[] {
  const formatters = new Map<string | undefined, NumberFormatter | undefined>();
  for (const id of TIME_FORMAT_IDS) formatters.set(id, formatDuration);
  for (const id of PERCENT_FORMAT_IDS) formatters.set(id, formatPercent);
  for (const tag of findTags(stylesXml, "numFmt"))
    formatters.set(getAttribute(tag, "numFmtId"), selectFormatter(getAttribute(tag, "formatCode") ?? ""));
  return findTags(stylesXml.split(/<\/?(?:\w+:)?cellXfs\b/)[1] ?? "", "xf").map((tag) =>
    formatters.get(getAttribute(tag, "numFmtId")),
  );
}

/** The library would drop a number's unit, and return a duration as a date near the workbook's epoch. */
function convertQuantitiesToText(xml: string, formatters: (NumberFormatter | undefined)[]): string {
  if (!formatters.some(Boolean)) return xml;
  const cell = /<((?:\w+:)?)c(\s[^<>]*[^<>/])>\s*(?:<\1f\b[^<>]*>(?:[^<]*<\/\1f>)?\s*)?<\1v>([^<]+)/g;
  const readAttributes = (attributes = "") => ({
    isNumber: (getAttribute(attributes, "t") ?? "n") === "n",
    column: /\sr=["']([A-Z]*)/.exec(attributes)?.[1],
    format: formatters[Number(getAttribute(attributes, "s") ?? 0)],
  });
  // Mixed units would make a column categorical, so such a column keeps its plain numbers.
  const columnFormats = new Map<string | undefined, NumberFormatter | undefined>();
  for (const [, , attributes] of xml.matchAll(cell)) {
    const { isNumber, column, format } = readAttributes(attributes);
    if (isNumber)
      columnFormats.set(
        column,
        !columnFormats.has(column) || columnFormats.get(column) === format ? format : undefined,
      );
  }
  return xml.replace(cell, (source, prefix, attributes, value) => {
    const { isNumber, column, format } = readAttributes(attributes);
    const isConverted = format === formatDuration ? Math.abs(value) < 1e7 : columnFormats.get(column);
    if (!isNumber || !format || !isConverted || !Number.isFinite(Number(value))) return source;
    return `<${prefix}c r="${getAttribute(attributes, "r")}" t="str"><${prefix}v>${format(Number(value))}`;
  });
}

export function repairParts(parts: Record<string, Uint8Array>): void {
  const formatters = listStyleFormatters(strFromU8(parts["xl/styles.xml"] ?? new Uint8Array()));
  for (const [name, bytes] of Object.entries(parts)) {
    const xml = strFromU8(bytes);
    const repaired = xml.includes("sheetData")
      ? convertQuantitiesToText(addCellAddresses(xml), formatters)
      : xml.replace(/(<[^<>]*\sdate1904=["'])true/, (_, start) => `${start}1`);
    if (repaired !== xml) parts[name] = strToU8(repaired);
  }
}
