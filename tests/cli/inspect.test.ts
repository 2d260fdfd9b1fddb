import assert from "node:assert/strict";
import { test } from "node:test";
import { makeTextRow, makeWorkbook } from "../shell/workbooks.ts";
import { type Files, runCli } from "./coppice.ts";

const inspect = (files: Files, ...args: string[]) => runCli(["inspect", ...args], files);

test("describes a table and its test file as JSON", async () => {
  const files = { "a.csv": "x;y\r\n1,5;是\r\n?;否\r\n", "b.csv": "y,x\n是,3\n" };
  const report = JSON.parse((await inspect(files, "a.csv", "--test", "b.csv", "--json", "--full")).stdout);
  const x = { name: "x", type: "numeric", identifier: false, levels: [] };
  const y = { name: "y", type: "categorical", identifier: false, missing: 0 };
  assert.deepEqual(report.columns, [
    { ...x, missing: 1, values: [1.5, null] },
    { ...y, levels: ["否", "是"], values: ["是", "否"] },
  ]);
  assert.deepEqual(report.test, {
    rows: 1,
    header: true,
    reading: {
      format: "text",
      encoding: "utf-8",
      separator: ",",
      sheet: null,
      sheets: [],
      decimal_comma: false,
      missing: [],
    },
    notices: [],
    columns: [
      { ...x, missing: 0, values: [3] },
      { ...y, levels: ["是"], values: ["是"] },
    ],
  });
});

test("a bare NA among quoted text is missing, and a quoted one is a category", async () => {
  const files = { "r.csv": '"","region"\n"1","NA"\n"2",NA\n"3","EU"\n' };
  const [names, region] = JSON.parse((await inspect(files, "r.csv", "--json", "--full")).stdout).columns;
  assert.equal(names.identifier, true);
  assert.deepEqual(region.values, ["NA", null, "EU"]);
});

test("every detected option can be overridden", async () => {
  const files = { "a.txt": Buffer.from("\xe4\xe0;1.234;-9\n?;2;5,5", "latin1") };
  const options = "--encoding cp1251 --separator semicolon --header no --missing=-9 --decimal point".split(
    " ",
  );
  const report = JSON.parse((await inspect(files, "a.txt", "--json", "--full", ...options)).stdout);
  assert.deepEqual(
    report.columns.map(({ values }: { values: unknown }) => values),
    [
      ["да", "?"],
      [1.234, 2],
      [null, 5.5],
    ],
  );
  assert.deepEqual([report.reading.encoding, report.reading.missing], ["windows-1251", ["-9"]]);
});

test("reads two sheets of a workbook as a table and its test file", async () => {
  const files = {
    "w.xlsx": makeWorkbook({
      train: makeTextRow(1, "x", "y") + makeTextRow(2, "1", "a"),
      test: makeTextRow(1, "y", "x") + makeTextRow(2, "b", "2"),
    }),
  };
  const { stdout } = await inspect(
    files,
    "w.xlsx",
    "--test",
    "w.xlsx",
    "--test-sheet",
    "test",
    "--json",
    "--full",
  );
  const report = JSON.parse(stdout);
  assert.deepEqual(report.notices, ["The workbook has 2 sheets (“train”, “test”), and “train” is read."]);
  assert.deepEqual([report.reading.sheet, report.test.columns[0].values], ["train", [2]]);
  assert.match(
    (await inspect(files, "w.xlsx", "--sheet", "x")).stderr,
    /no sheet called “x”.*“train”, “test”/,
  );
});

test("prints aligned text without control characters", async () => {
  assert.equal(
    (await inspect({ "c.csv": "含糖率值,y\n1,\x1b[2J\n2.5,b\n" }, "c.csv")).stdout,
    `2 rows, 2 columns
Text; UTF-8; separator: Comma; with a header

Column    Type         Missing  Values
含糖率值  numeric      0        1 to 2.5
y         categorical  0        2 categories: “\\u001b[2J”, “b”
`,
  );
});

test("bad input exits 2 and names the file and the cause", async () => {
  const files = {
    "good.csv": "x,y\n1,a\n",
    "long.csv": "x,y\n1,a\n1,250,b\n",
    "latin.csv": Buffer.from("x,y\n1,\xe9\n", "latin1"),
    "word.csv": "x,y\n\x07,a\n",
  };
  const cases: [string[], RegExp][] = [
    [["long.csv"], /^long\.csv: Line 3 has 3 fields, but the table has 2 columns/],
    [["good.csv", "--test", "latin.csv", "--encoding", "utf-8"], /^latin\.csv: Line 2 is not valid UTF-8/],
    [["good.csv", "--test", "word.csv"], /^word\.csv: .* line 2 holds “\\u0007”/],
    [["absent.csv"], /Cannot read absent\.csv/],
    [["good.csv", "--header", "maybe"], /--header must be yes or no/],
    [[], /exactly one FILE/],
  ];
  for (const [args, expectedError] of cases) {
    const { status, stdout, stderr } = await inspect(files, ...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, expectedError);
  }
});
