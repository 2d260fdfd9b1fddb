// Reads Orange's tab-separated format, whose second and third rows hold each column's type and role.
import Papa from "papaparse";
import type { ImportLimits } from "#wasm";
import { splitDelimited } from "./delimited.ts";
import { type ColumnDeclaration, DECLARED_ROLES, type Grid } from "./grid.ts";

const TYPE_KEYWORD = /^(c|continuous|numeric|d|discrete|categorical|s|string|text|t|time)$/;
const FLAG = /^(c|class|m|meta|i|ignore|w|weight|\S+=.*)?$/;
const NAME_PREFIX = /^(?!#)([cmi]?)([CDST]?)#(?=.)/;
const MISSING_MARKER = /^\s*[?~]\s*$/;

const isBlankRow = (fields: string[]) => fields.every((field) => field.trim() === "");

function parseDeclaration(type: string, flags: string[]): ColumnDeclaration {
  const hasFlag = (pattern: RegExp) => flags.some((flag) => pattern.test(flag));
  const isIgnored = hasFlag(/^(m|meta|i|ignore|w|weight)$/) || /^(s|string|text)$/.test(type);
  const { target, ignored, feature } = DECLARED_ROLES;
  return {
    // Any other type is a list of categories.
    isNumeric: /^(t|time)?$/.test(type) ? undefined : /^(c|continuous|numeric)$/.test(type),
    role: hasFlag(/^(c|class)$/) ? target : isIgnored ? ignored : feature,
  };
}

/** In the one-row header, a name such as `cD#kind` starts with its column's flag and type. */
function splitPrefixedHeader(
  text: string,
  names: string[],
  separator: string,
  limits: ImportLimits,
): Grid | undefined {
  const prefixes = names.map((name) => NAME_PREFIX.exec(name));
  if (prefixes.filter(Boolean).length < 2) return undefined;
  const grid = splitDelimited(text, separator, 1, limits, (fields, line) =>
    isBlankRow(fields)
      ? undefined
      : fields.map((field) => field.replace(line === 1 ? NAME_PREFIX : MISSING_MARKER, "")),
  );
  return {
    ...grid,
    declarations: prefixes.map((prefix) =>
      parseDeclaration(prefix?.[2]?.toLowerCase() ?? "", [prefix?.[1] ?? ""]),
    ),
  };
}

/** Returns undefined unless `text` starts with one of Orange's headers. */
export function splitOrange(text: string, separator: string, limits: ImportLimits): Grid | undefined {
  const { data } = Papa.parse<string[]>(text.slice(0, 2 ** 18), {
    delimiter: separator,
    newline: "\n",
    preview: 4,
  });
  const [names = [], types = [], roles = []] = data.map((row) => row.map((field) => field.trim()));
  const flags = roles.map((role) => role.split(/(?<!\\) +/));
  // Rows of one-letter categories, as in UCI's mushroom table, could pass for types and flags.
  const isOrange =
    data.length === 4 &&
    names.length > 1 &&
    types.some((type) => TYPE_KEYWORD.test(type)) &&
    types.every((type) => type === "" || TYPE_KEYWORD.test(type) || type.includes(" ")) &&
    flags.flat().every((flag) => FLAG.test(flag)) &&
    roles.some((role) => role.length !== 1);
  if (!isOrange) return splitPrefixedHeader(text, names, separator, limits);
  const grid = splitDelimited(text, separator, 1, limits, (fields, line) => {
    if (line === 1) return fields;
    if (line <= 3 || isBlankRow(fields)) return undefined;
    return fields.map((field) => field.replace(MISSING_MARKER, ""));
  });
  return {
    ...grid,
    declarations: names.map((_, column) => parseDeclaration(types[column] ?? "", flags[column] ?? [])),
  };
}
