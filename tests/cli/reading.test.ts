// Dates, quantities, layouts, formats and defaults, through the built API.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { type Experiment, type InspectOptions, inspect, link, run, type Table } from "../../dist/api.mjs";
import { isJsonTable } from "../../shell/import/signatures.ts";
import { findFragment, unpackLink } from "../../shell/share/link.ts";
import { makeWorkbook } from "../shell/workbooks.ts";

const toDays = (date: string) => Date.parse(date) / 86_400_000;
const makeRange = (length: number) => Array.from({ length }, (_, index) => index);
const makeTable = (cells: string[]) => `value\tkind\n${cells.map((cell) => `${cell}\ta\n`).join("")}`;

async function readColumn(cells: string[], options: InspectOptions = {}) {
  const { columns, notices } = await inspect(makeTable(cells), { full: true, ...options });
  return { ...columns[0], notices: notices.join("\n") };
}

function runTable(table: Table, data: Experiment["data"] = {}, tables = {}) {
  return run(
    { data: { file: "t", ...data }, model: { type: "cart" } },
    { tables: { t: table, ...tables }, full: true },
  );
}

async function readNames(table: Table) {
  const { columns, rows } = await inspect(table);
  return [rows, ...columns.map(({ name }) => name)];
}

async function makeProject(table: Table) {
  const url = await link(
    { data: { file: "t" }, model: { type: "cart" } },
    { tables: { t: table }, allColumns: true },
  );
  const unpacked = unpackLink(findFragment(url) ?? "");
  assert.ok("project" in unpacked);
  return JSON.parse(Buffer.from(unpacked.project).toString());
}

describe("values", () => {
  test("every spelling of dates and numbers gives the same tree", async () => {
    const rows = makeRange(40).map((index) => ({
      date: new Date(Date.UTC(2025, 0, 1 + 9 * index)),
      share: ((index * 37) % 100) / 1000,
      price: 900.25 + 70 * ((index * 11) % 40),
      label: "abc"[(index * index + (index >> 2)) % 3],
    }));
    const makeCsv = (
      locale: string,
      date: Intl.DateTimeFormatOptions,
      currency: string,
      separator: string,
    ) => {
      const lines = rows.map((row) => [
        row.date.toLocaleDateString(locale, { timeZone: "UTC", ...date }),
        row.share.toLocaleString(locale, { style: "percent", minimumFractionDigits: 1 }),
        row.price.toLocaleString(locale, { style: "currency", currency }),
        row.label,
      ]);
      const formatLine = (cells: unknown[]) => cells.map((cell) => `"${cell}"`).join(separator);
      return [["date", "share", "price", "label"], ...lines].map(formatLine).join("\n");
    };
    const expected = await runTable(rows.map((row) => ({ ...row, date: toDays(row.date.toJSON()) })));
    for (const feature of expected.features) assert.ok((expected.importance?.[feature] ?? 0) > 0, feature);
    for (const table of [
      makeCsv("en-US", {}, "USD", ","),
      makeCsv("en-US", { dateStyle: "short" }, "USD", ","),
      makeCsv("en-US", { dateStyle: "full" }, "USD", ","),
      makeCsv("en-GB", {}, "GBP", ","),
      makeCsv("en-GB", { dateStyle: "medium" }, "GBP", "\t"),
      makeCsv("de-DE", {}, "EUR", ";"),
      makeCsv("fr-FR", {}, "EUR", ";"),
      makeCsv("zh-CN", {}, "CNY", ","),
      makeCsv("zh-CN", { dateStyle: "long" }, "CNY", ","),
      JSON.stringify(rows),
    ])
      assert.deepEqual((await runTable(table)).tree, expected.tree, table.slice(0, 120));
  });

  test("date-times are days in UTC", async () => {
    const cells = [
      "2025-03-01 18:00",
      "2025-03-01T18:00:00.000Z",
      "2025-03-02T02:00:00+08:00",
      "1 Mar 2025 6:00 PM",
    ];
    const { values, format, identifier } = await readColumn(cells);
    assert.deepEqual([values, format, identifier], [cells.map(() => 20148.75), "datetime", false]);
  });

  test("text that resembles a date or a quantity stays categorical", async () => {
    for (const cells of [
      ["1.2.10", "1.3.11"],
      ["10-19", "20-29"],
      ["1, 2, 10", "3, 4, 11"],
      ["May", "June"],
      ["2025-02-30", "2025-02-31"],
      ["$5", "€5"],
      ["5%", "7"],
      ["59:30", "1:02:00"],
      ["inf", "Inf"],
    ])
      assert.equal((await readColumn(cells, { header: true })).type, "categorical", cells.join());
  });

  test("a stray cell among dates is named", async () => {
    const { notices } = await readColumn(["2025-03-01", "2025-03-02", "2025-03-32", "2025-03-04"]);
    assert.match(notices, /line 4 holds .2025-03-32/);
  });

  test("an ambiguous date order is reported, and can be chosen", async () => {
    const cells = ["01/02/2025", "03/04/2025"];
    assert.match((await readColumn(cells)).notices, /cannot be told apart.*01\/02\/2025.*2025-01-02/);
    const { values, notices } = await readColumn(cells, { dateOrder: "dmy" });
    assert.deepEqual([values?.[0], notices], [toDays("2025-02-01"), ""]);
  });

  test("a test file follows the training file's date order", async () => {
    const [ambiguous, dayFirst] = [makeTable(["01/02/2025"]), makeTable(["25/02/2025"])];
    const inspection = await inspect(dayFirst, { test: ambiguous, full: true });
    assert.deepEqual(inspection.test?.columns[0]?.values, [toDays("2025-02-01")]);
    await assert.rejects(inspect(ambiguous, { test: dayFirst }), /date order/);
    await assert.rejects(inspect(dayFirst, { test: makeTable(["45000"]) }), /holds dates/);
  });

  test("negative amounts and durations", async () => {
    assert.deepEqual((await readColumn(["-$5", "$-6", "($1,200.50)", "0"])).values, [-5, -6, -1200.5, 0]);
    assert.deepEqual((await readColumn(["6:00:00", "36:00:00"])).values, [0.25, 1.5]);
  });

  test("accounting formats, currency codes and numeric months", async () => {
    assert.deepEqual((await readColumn(["$(1,250.50)", "$-", "$3.00"])).values, [-1250.5, 0, 3]);
    assert.deepEqual((await readColumn(["EUR 7", "EUR 8.5"])).values, [7, 8.5]);
    assert.deepEqual(
      (await readColumn(["03/2025", "11/2025"])).values,
      ["2025-03-01", "2025-11-01"].map(toDays),
    );
  });

  test("summary rows, footnotes and Orange's name prefixes are not data", async () => {
    assert.deepEqual(await readNames("who,x,y\na,1,2\nb,3,4\nc,5,6\nAverage,3,4\nSource: a survey\n"), [
      3,
      "who",
      "x",
      "y",
    ]);
    assert.deepEqual(await readNames("C#size\tcD#kind\n1\ta\n2\tb\n"), [2, "size", "kind"]);
    assert.deepEqual(await readNames("x,1,2,3,4,5,6,7\ny,2,4,1,5,7,3,3\nkind,a,b,a,b,a,b,a\n"), [
      7,
      "x",
      "y",
      "kind",
    ]);
  });

  test("formatted values are class labels in their own form", async () => {
    const result = await runTable("x,y\n1,$5\n2,$5\n3,$10\n4,$10\n");
    assert.deepEqual(result.classes, ["$10", "$5"]);
  });
});

describe("layouts", () => {
  test("headers below captions and comments, and headers of numbers", async () => {
    const body = "1 2 x\n3 4 y\n5 6 x\n";
    assert.deepEqual(await readNames(`Table 2 Results\na b c\n${body}`), [3, "a", "b", "c"]);
    assert.deepEqual(
      await readNames(`# one, two, three, four\n# more\na,b,c\n${body.replaceAll(" ", ",")}`),
      [3, "a", "b", "c"],
    );
    assert.deepEqual(await readNames("land,1990,2000\nA,1,2\nB,3,4\nC,5,6\n"), [3, "land", "1990", "2000"]);
    assert.deepEqual(await readNames("Ann,1,2\nBo,3,4\nCy,5,6\n"), [3, "V1", "V2", "V3"]);
    assert.deepEqual(await readNames("2025-03-01,1\n2025-03-02,2\n"), [2, "V1", "V2"]);
    assert.deepEqual(await readNames("2025-03-01,2025-03-02\n1,2\n"), [1, "2025-03-01", "2025-03-02"]);
    assert.deepEqual(await readNames("Leaf,Leaf,Stem,Stem\nx,y,x,y\n1,2,3,4\n"), [
      1,
      "Leaf x",
      "Leaf y",
      "Stem x",
      "Stem y",
    ]);
  });

  test("captions as wide as the table, grouped names, and default or quoted names", async () => {
    const examples: [string, string][] = [
      ["Some loan data\nage income y\n1 2 a\n3 4 b\n", "2|age|income|y"],
      ["age income y\nyears usd -\n1 2 a\n3 4 b\n", "2|age|income|y"],
      ["Picnic days\nSky Picnic\nclear yes\nclear no\ngrey no\ngrey yes\n", "4|Sky|Picnic"],
      ["Table 1, loans\nage,y\n1,a\n2,b\n", "2|age|y"],
      ["Leaf,,Stem,\nx,y,z,w\n1,2,3,4\n", "1|Leaf x|Leaf y|Stem z|Stem w"],
      ["400,410,420,label\n1.5,2,3,a\n1,2.5,3,b\n", "2|400|410|420|label"],
      ["0,1,2\n1.5,2,a\n1,2.5,b\n", "2|0|1|2"],
      ["'a','b'\n1,2\n4,5\n7,8\n", "3|a|b"],
    ];
    for (const [table, expected] of examples) assert.equal((await readNames(table)).join("|"), expected);
    await assert.rejects(inspect("| classes\ngood, bad\nwage: continuous\ncola: none, tc.\n"), /C4\.5/);
  });

  test("a header with too few fields is blamed", async () => {
    await assert.rejects(inspect("a,b\n1,2,x\n1,3,y\n"), /header on line 1 has 2 fields.*have 3/);
  });

  test("transposition can be refused or requested", async () => {
    assert.equal((await inspect("x,1,2,3,4\ny,5,6,7,8\n", { transpose: false })).columns.length, 5);
    const result = await runTable(
      "x,1,2,3\ny,no,no,yes\n",
      { reading: { transpose: true }, test_file: "u" },
      { u: "x,3\ny,yes\n" },
    );
    assert.deepEqual([result.train.rows, result.test?.accuracy], [3, 1]);
  });
});

describe("formats", () => {
  test("Orange's types and roles", async () => {
    const table = "note\tgrade\tx\tz\nstring\t1 2\tc\td\nmeta\tclass\t\t\nhi\t1\t0.5\t7\nho\t2\t?\t?\n\n";
    const { columns } = await inspect(table);
    assert.deepEqual(
      columns.map(({ type, missing }) => `${type} ${missing}`),
      ["categorical 0", "categorical 0", "numeric 1", "categorical 1"],
    );
    const { target, features } = await runTable(table);
    assert.deepEqual([target, features], ["grade", ["x", "z"]]);
  });

  test("JSON records keep their types, and other JSON is refused", async () => {
    const records = [
      { zip: "007", x: 1.5, y: 0 },
      { zip: "008", y: 1 },
      { zip: null, x: 2, y: 1 },
    ];
    for (const table of [JSON.stringify(records, null, 2), JSON.stringify({ data: records })]) {
      const { columns } = await inspect(table, { full: true });
      assert.deepEqual(
        columns.slice(0, 2).map(({ values }) => values),
        [
          ["007", "008", null],
          [1.5, null, 2],
        ],
      );
      assert.equal((await runTable(table)).task, "classification");
      assert.ok(isJsonTable(table));
    }
    assert.equal((await runTable(records)).task, "classification");
    assert.ok(!isJsonTable(JSON.stringify(await makeProject(records))));
    const pasted = '```json\n{"x": NaN, "y": "NaN!"}\n{"x": -Infinity}\n{"x": 1}\n```\n';
    assert.deepEqual(
      (await inspect(pasted, { full: true })).columns.map(({ values }) => values),
      [
        [null, null, 1],
        ["NaN!", null, null],
      ],
    );
    await assert.rejects(inspect('{"x": [1, 2]}'), /not a list of records/);
    await assert.rejects(inspect('{"x": 1}\n{"x": 2}\n{"x":\n'), /line 3/);
  });

  test("a workbook with durations, the 1904 date system and no cell addresses", async () => {
    const header = ["day", "time"].map((name) => `<c t="inlineStr"><is><t>${name}</t></is></c>`).join("");
    const rows = [1.5, 100.25].map(
      (days) => `<row><c s="1"><v>44000</v></c><c s="4"><f>A1</f><v>${days}</v></c></row>`,
    );
    const parts = unzipSync(makeWorkbook({ Data: `<row>${header}</row>${rows.join("")}` }));
    const replaceText = (name: string, text: string, replacement: string) => {
      parts[name] = strToU8(strFromU8(parts[name] ?? new Uint8Array()).replace(text, replacement));
    };
    replaceText("xl/workbook.xml", "<sheets>", '<workbookPr date1904="true"/><sheets>');
    replaceText("xl/styles.xml", "</cellXfs>", '<xf numFmtId="46"/></cellXfs>');
    const { columns } = await inspect(zipSync(parts), { full: true });
    const day = toDays("1904-01-01") + 44000;
    assert.deepEqual(
      columns.map(({ format, values }) => [format, values]),
      [
        ["date", [day, day]],
        ["h:mm:ss", [1.5, 100.25]],
      ],
    );
  });
});

describe("experiments and projects", () => {
  const prices = `x,price\n${makeRange(12)
    .map((index) => `${index},${100 * Math.max(index, 1)}\n`)
    .join("")}`;

  test("test_reading overrides reading for the test file", async () => {
    const data = {
      test_file: "u",
      reading: { separator: "semicolon", decimal: "comma", missing: [-1] },
      test_reading: { separator: ",", decimal: "point" },
    } as const;
    const result = await runTable("x;y\n1.000;a\n3.000;b\n", data, { u: "x,y\n2.500,a\n-1,a\n" });
    assert.deepEqual([result.tree?.threshold, result.test?.predictions?.[0]], [2000, "a"]);
    await assert.rejects(
      runTable(prices, { reading: JSON.parse('{"date_order": "dym"}') }),
      /data\.reading\.date_order/,
    );
  });

  test("a new project stores its columns, task and formats", async () => {
    const project = await makeProject(prices.replace(/,(\d)/g, ",$$$1"));
    assert.deepEqual(project.data, { file: "t", target: "price", task: "regression", features: ["x"] });
    assert.equal(project.tables.t[1].format, "$#");
  });

  test("a project from the first release keeps the defaults that it had", async () => {
    const project = await makeProject(prices);
    project.data = { file: "t" };
    assert.equal((await run(project)).task, "regression");
    delete project.tables.t[1].continuous;
    assert.equal((await run(project)).task, "classification");

    const vouchers = `code,x,y\n${makeRange(60)
      .map((index) => `v${index % 40},${index % 7},${index % 2}\n`)
      .join("")}`;
    const voucherProject = await makeProject(vouchers);
    assert.deepEqual(voucherProject.data.features, ["x"]);
    assert.deepEqual((await run({ ...voucherProject, data: { file: "t" } })).features, ["code", "x"]);
  });

  test("duplicate test rows have a training row's features and target", async () => {
    const result = await runTable(
      "x,y\n1,a\n?,b\n3,b\n",
      { test_file: "u" },
      { u: "x,y\n1,a\n1,a\n?,b\n3,a\n4,b\n" },
    );
    assert.equal(result.test?.duplicate_rows, 3);
  });
});
