import assert from "node:assert/strict";
import { test } from "node:test";
import { getImportError, splitToRows } from "./split-helpers.ts";

test("finds each separator, also below a title", async () => {
  for (const separator of [",", ";", "\t", "|", "，", "；", "   "]) {
    const { rows } = await splitToRows("Title\nx,y\n1,2".replaceAll(",", separator));
    assert.deepEqual(rows, ["Title", "x/y", "1/2"]);
  }
});

test("decimal commas are not detected as separators", async () => {
  assert.deepEqual((await splitToRows("1,5;2,5\n3,5;4,5")).rows, ["1,5/2,5", "3,5/4,5"]);
});

test("applies a sep= line and includes it in line numbers", async () => {
  const { rows, lines } = await splitToRows("sep=,\r\na;b,c");
  assert.deepEqual([rows, lines], [["a;b/c"], [2]]);
});

test("counts lines across any line end, empty lines and quoted line breaks", async () => {
  const { rows, lines } = await splitToRows('a,b\r\n"1\r\n2",3\r\r4,5');
  assert.deepEqual(rows, ["a/b", "1\n2/3", "", "4/5"]);
  assert.deepEqual(lines, [1, 2, 4, 5]);
});

test("reports which cells were quoted", async () => {
  const { rows, quoted } = await splitToRows('"a"",b" ,NA,"NA",5" nail, "c"');
  assert.deepEqual([rows, quoted], [['a",b/NA/NA/5" nail/c'], "10101"]);
  assert.deepEqual((await splitToRows('a, b\n1, "x, y"')).rows, ["a/b", "1/x, y"]);
});

test("normalizes identical-looking text", async () => {
  assert.deepEqual((await splitToRows("\ufeffe\u0301 ,\u3000a\u00a0b\u200b")).rows, ["é/a b"]);
});

test("detects whitespace as the separator only if no other fits as well", async () => {
  const cases: [string, string[]][] = [
    ['  a   "b, c" \n 1\t""', ["a/b, c", "1/"]],
    ["x y\n1,5 2,5\n3,5 4", ["x/y", "1,5/2,5", "3,5/4"]],
    ["1,5 2,5\n3,5 4,5", ["1,5/2,5", "3,5/4,5"]],
    ['18.0   8\t"a b"\n15.0   6\t"c"', ["18.0/8/a b", "15.0/6/c"]],
    ["x y\n1\t2\n3\t4", ["x/y", "1/2", "3/4"]],
    ["My title\nx\ty\n1\t2", ["My title", "x/y", "1/2"]],
    ["My title\nx, y\n1, 2", ["My title", "x/y", "1/2"]],
    ["New York\t1\nSan Jose\t2", ["New York/1", "San Jose/2"]],
  ];
  for (const [text, rows] of cases) assert.deepEqual((await splitToRows(text)).rows, rows);
});

test("cells copied from a spreadsheet keep empty cells and line breaks", async () => {
  const { rows } = await splitToRows('a b\tc\td\r\n\t"x\ny"\t1,5\r\n5" nail\t\t\r\n');
  assert.deepEqual(rows, ["a b/c/d", "/x\ny/1,5", '5" nail//', ""]);
});

test("random cells survive quoting with every separator", async () => {
  let seed = 7;
  const nextInt = (bound: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  const makeRandomCell = () =>
    `a${Array.from({ length: nextInt(5) }, () => '1 ,;|"\n是，'[nextInt(9)]).join("")}z`;
  for (const separator of [",", ";", "\t", "|", "，", " "]) {
    const rows = Array.from({ length: 100 }, () => [makeRandomCell(), makeRandomCell(), makeRandomCell()]);
    const text = rows
      .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator))
      .join("\r\n");
    const split = await splitToRows(text, { separator });
    assert.deepEqual(
      split.rows,
      rows.map((row) => row.join("/")),
    );
    assert.equal(split.quoted, "1".repeat(300));
  }
});

test("detects the encoding, even with little non-ASCII text", async () => {
  const encodeLatin1 = (text: string) => Buffer.from(text, "latin1");
  const numbers = "23,45.5\n".repeat(40_000);
  const cases: [Uint8Array, string, string][] = [
    [encodeLatin1(`\xc4\xea\xc1\xe4,\xca\xd5\xc8\xeb\n${numbers}`), "gb18030", "年龄/收入"],
    [encodeLatin1(`${numbers}${"1,\xca\xc7\n2,\xb7\xf1\n".repeat(200)}`), "gb18030", "2/否"],
    [encodeLatin1("\xa6\x7e\xc4\xd6,\xa6\xac\xa4\x4a\n1,2"), "big5", "年齡/收入"],
    [encodeLatin1("x,y\n1,caf\xe9 \x80"), "windows-1252", "1/café €"],
    [Buffer.from("\ufeffx,y\n1,是", "utf16le"), "utf-16le", "1/是"],
    [Buffer.from("\ufeffx,y\n1,是", "utf16le").swap16(), "utf-16be", "x/y"],
    [Buffer.from("x\ty\n1\ta\n2\tb\n", "utf16le"), "utf-16le", "2/b"],
  ];
  for (const [bytes, encoding, row] of cases) {
    const { importInfo, rows } = await splitToRows(bytes);
    assert.equal(importInfo.encoding, encoding);
    assert.ok(rows.includes(row), row);
  }
});

test("valid UTF-8 is read as UTF-8, even where the detector would disagree", async () => {
  for (const [text, lastRow] of [
    [`${"23,45.5\n".repeat(40_000)}1,是`, "1/是"],
    ["ID3,C4.5\n1,2", "1/2"], // the signature of an MP3 file
    ["x,y\n1,\ufffd", "1/\ufffd"],
  ] as const) {
    const { importInfo, rows } = await splitToRows(text);
    assert.deepEqual([importInfo.encoding, importInfo.isUncertain, rows.at(-1)], ["utf-8", false, lastRow]);
  }
});

test("UTF-16 with few ASCII characters is detected in both byte orders", async () => {
  const comment = "这家餐厅的菜非常好吃".repeat(8);
  const bytes = Buffer.from(`\ufeff${`${comment},正面\n`.repeat(50)}`, "utf16le");
  for (const variant of [bytes, Buffer.from(bytes).swap16()])
    assert.equal((await splitToRows(variant)).rows[0], `${comment}/正面`);
});

test("an explicit encoding or separator overrides detection", async () => {
  const { rows, importInfo } = await splitToRows(Buffer.from("\xe4\xe0:a,b", "latin1"), {
    encoding: "cp1251",
    separator: ":",
  });
  assert.deepEqual([rows, importInfo.encoding, importInfo.isUncertain], [["да/a,b"], "windows-1251", false]);
});

test("reports an import error with its line number", async () => {
  assert.equal(
    await getImportError(Buffer.from("a,b\n1,caf\xe9", "latin1"), { encoding: "utf-8" }),
    "Undecodable 2",
  );
  assert.equal(await getImportError("a,b\n1,\0", { encoding: "utf-8" }), "Binary 2");
  assert.equal(
    await getImportError(Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), new Uint8Array(99)])),
    "NotText 1",
  );
  assert.equal(await getImportError("a", { encoding: "morse" }), "UnknownEncoding 1");
  assert.equal(await getImportError("a", { separator: '"' }), "BadSeparator 1");
  assert.equal(await getImportError('a,b\n1,2\n3,"x\n4,y'), "UnclosedQuote 3");
  assert.equal(await getImportError('a,b\n1,"x\n2,"y"'), "StrayQuote 2");
});

test("aborts as soon as a table exceeds a limit", async () => {
  assert.equal(await getImportError(new Uint8Array(50 * 2 ** 20 + 1)), "TooLarge 1");
  assert.equal(await getImportError(`${"1,2\n".repeat(300_000)}"`), "TooManyRows 1");
  assert.equal(await getImportError(`a\n${"1,".repeat(2001)}\n"`), "TooManyColumns 2");
  assert.equal(await getImportError(`${"1,".repeat(2000)}\n${",\n".repeat(300_000)}`), "none");
});
