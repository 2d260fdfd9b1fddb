import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { getImportError, splitToRows } from "./split-helpers.ts";
import { makeTextRow, makeWorkbook } from "./workbooks.ts";

test("cells give their values, whatever their format or formula", async () => {
  const cells = [
    ["><v>1.2345678901234567E-5</v>", "0.000012345678901234568"],
    ["><f>1+1</f><v>2</v>", "2"],
    [' t="str"><f>A1</f><v> a_x0000_b </v>', "ab"],
    [' t="e"><v>#DIV/0!</v>', ""],
    [' t="b"><v>1</v>', "TRUE"],
    [' s="1"><v>45351</v>', "2024-02-29"],
    [' s="1"><v>45351.354166666664</v>', "2024-02-29 08:30:00"],
    [' s="1"><v>0.5</v>', "12:00:00"],
  ];
  const data = cells
    .map(([xml], index) => `<row r="${index + 1}"><c r="A${index + 1}"${xml}</c></row>`)
    .join("");
  assert.deepEqual(
    (await splitToRows(makeWorkbook({ data }))).rows,
    cells.map(([, text]) => text),
  );
});

test("a column keeps its percent or currency style, unless its styles differ", async () => {
  const makeRow = (row, lastStyle) =>
    `<row r="${row}"><c r="A${row}" s="2"><v>0.07</v></c><c r="B${row}" s="3"><v>-2.5</v></c><c r="C${row}" s="${lastStyle}"><v>0.5</v></c></row>`;
  const { rows } = await splitToRows(makeWorkbook({ data: makeRow(1, 2) + makeRow(2, 0) }));
  assert.deepEqual(rows, ["7%/€-2.5/0.5", "7%/€-2.5/0.5"]);
});

test("takes the first sheet with a table, or the one named, and keeps its row numbers", async () => {
  const bytes = makeWorkbook({
    cover: makeTextRow(1, "Read me"),
    blank: "",
    data: makeTextRow(2, "x", "y") + makeTextRow(3, "1", "a"),
  });
  const { rows, lines, importInfo } = await splitToRows(bytes);
  assert.deepEqual(
    [rows, lines],
    [
      ["/", "x/y", "1/a"],
      [1, 2, 3],
    ],
  );
  assert.deepEqual(
    [importInfo.sheets, importInfo.sheet, importInfo.isUncertain],
    [["cover", "data"], "data", true],
  );
  assert.deepEqual((await splitToRows(bytes, { sheet: "cover" })).rows, ["Read me"]);
  assert.equal(await getImportError(bytes, { sheet: "other" }), "NoSuchSheet 1");
});

test("rejects an invalid workbook", async () => {
  assert.equal(await getImportError(Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0)), "OldWorkbook 1");
  assert.equal(await getImportError(zipSync({ "a.csv": Buffer.from("x") })), "NotAWorkbook 1");
  assert.equal(
    await getImportError(makeWorkbook({ data: makeTextRow(1, "x") }).subarray(0, 300)),
    "BrokenWorkbook 1",
  );
});

test("rejects a workbook that would take too much memory", async () => {
  const makeWorkbookWithLastRow = (cell: string) =>
    makeWorkbook({ data: `${makeTextRow(1, "x")}<row r="1048576">${cell}</row>` });
  assert.equal(
    await getImportError(makeWorkbookWithLastRow('<c r="XFD1048576"><v>1</v></c>')),
    "SheetTooLarge 1",
  );
  assert.deepEqual((await splitToRows(makeWorkbookWithLastRow('<c r="XFD1048576" s="1"/>'))).rows, ["x"]);

  // Only the declared size is large: the archive is rejected before decompression.
  const oversized = Buffer.from(zipSync({ "a.xml": new Uint8Array(2 ** 19) }, { level: 0 }));
  const entry = oversized.indexOf("PK\x01\x02");
  oversized.writeUInt32LE(251 * 2 ** 20, entry + 24);
  assert.equal(await getImportError(oversized), "UnpacksTooLarge 1");
});
