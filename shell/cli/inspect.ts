import { InputError, throwIfError } from "../api/errors.ts";
import { createEngine } from "../api/module.ts";
import { checkDateOrder } from "../api/tables.ts";
import type { Engine } from "../engine.ts";
import type { ImportOptions } from "../import/reader.ts";
import { type SplitFile, type SplitOptions, splitFile } from "../import/split-file.ts";
import { type Command, getSinglePath, parseCommandLine, readInput, writeStdout } from "./command.ts";

interface NamedFile {
  name: string;
  split: SplitFile;
}

export interface InspectRequest {
  file: NamedFile;
  test: NamedFile | undefined;
  options: ImportOptions;
  json: boolean;
  full: boolean;
}

async function openTable(engine: Engine, path: string, options: SplitOptions): Promise<NamedFile> {
  return { name: path, split: await splitFile(engine, await readInput(path), options) };
}

function parseBooleanOption(
  option: string,
  value: string | undefined,
  trueValue: string,
  falseValue: string,
): boolean | undefined {
  if (value === undefined) return undefined;
  if (value !== trueValue && value !== falseValue)
    throw new InputError(`${option} must be ${trueValue} or ${falseValue}, but it is ${value}.`);
  return value === trueValue;
}

export const inspect: Command = {
  summary: "show how a table is read",
  help: `Usage: coppice inspect FILE [--test FILE] [--json] [--full] [OPTIONS]

Shows how a table is read: each column's type, missing cells and levels, and a notice for
every detected option. FILE is delimited text (CSV, TSV, spaces), ARFF, Orange's .tab, JSON
or an .xlsx workbook.

  --test FILE            also read a test file, matched to FILE's columns
  --json                 print JSON
  --full                 add every value

These override detection, in both files:

  --encoding NAME        such as utf-8, gbk, big5, windows-1252 or utf-16le
  --separator MARK       comma, semicolon, tab, space, bar, or any one character
  --header yes|no        whether a row names the columns
  --missing TEXT         what marks a missing value, in place of ?, NA and the rest; repeat it
                         for several, and write a negative number as --missing=-999
  --decimal point|comma  how to read 1,234 and 1.234 where both ways are possible
  --date-order ORDER     dmy, mdy or ymd: how to read 01/02/2025 where several ways are possible
  --transpose yes|no     whether each row of the file is a variable
  --sheet NAME           FILE's sheet; --test-sheet NAME is the test file's`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, {
      test: { type: "string" },
      json: { type: "boolean", default: false },
      full: { type: "boolean", default: false },
      encoding: { type: "string" },
      separator: { type: "string" },
      header: { type: "string" },
      missing: { type: "string", multiple: true },
      decimal: { type: "string" },
      "date-order": { type: "string" },
      transpose: { type: "string" },
      sheet: { type: "string" },
      "test-sheet": { type: "string" },
    });
    const options: ImportOptions = {
      encoding: values.encoding,
      separator: values.separator,
      header: parseBooleanOption("--header", values.header, "yes", "no"),
      missing: values.missing,
      decimalComma: parseBooleanOption("--decimal", values.decimal, "comma", "point"),
      dateOrder: checkDateOrder("--date-order", values["date-order"]),
      transpose: parseBooleanOption("--transpose", values.transpose, "yes", "no"),
    };
    const engine = await createEngine();
    const file = await openTable(engine, getSinglePath(positionals, "FILE"), {
      ...options,
      sheet: values.sheet,
    });
    const test =
      values.test === undefined
        ? undefined
        : await openTable(engine, values.test, { ...options, sheet: values["test-sheet"] });
    throwIfError(
      engine.inspectFile({ file, test, options, json: values.json, full: values.full }, writeStdout),
    );
  },
};
