import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "../cli/coppice.ts";
import { type AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();

async function openProject(project: object): Promise<AppPage> {
  const app = await site.current.open();
  await app.upload(makeTextFile("project.json", JSON.stringify(project)));
  return app;
}

async function exportNamedFile(app: AppPage, card: string, format: RegExp) {
  const download = app.page.waitForEvent("download");
  const contents = await app.exportCard(card, format);
  return { name: (await download).suggestedFilename(), contents };
}

test("exports are complete and name their step", async () => {
  const app = await openProject({
    data: { sample: "moons", size: 2500 },
    model: { type: "adaboost", size: 40 },
    page: { screen: "boosting", boosting_step: 2, tabs: { worked: "rows" } },
  });
  const rows = await exportNamedFile(app, "worked", /CSV/);
  assert.match(rows.name, /Row by row, Round 2 of 40 \(partial model\)\.csv$/);
  assert.equal(rows.contents.trim().split("\r\n").length, 2501);
  const plot = await exportNamedFile(app, "round", /SVG/);
  assert.ok((plot.contents.match(/<circle|<polygon/g) ?? []).length >= 2500);
  assert.match(plot.contents, /Round 2 of 40/);
  assert.match(await app.exportCard("sum", /SVG/), />#1<.*>#40</s);
  await app.close();
});

const SPECIAL_TEXTS = [
  ...["+", "-", "=1+1", "@a", "-x", "'=a", "'tis", "'tis, so", "'", "''+", "a\tb", "\t=1", " a ", "a\r\nb"],
  ...[
    "1",
    "-1.5",
    "+1",
    "007",
    "1e3",
    "1,234",
    "１２",
    "?",
    "NA",
    "#N/A",
    "＝1",
    "a;b",
    "|a",
    '"',
    "a\u00a0b",
    "=a,b",
  ],
];
const FRAGMENTS = [..."+-=@'\",;|\t\n\r ?1.e#a好", "NA"];

/** Returns the special texts followed by random ones, without duplicates. */
function generateTexts(count: number): string[] {
  let state = 1;
  const nextInt = (bound: number) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  const texts = new Set(SPECIAL_TEXTS);
  while (texts.size < count)
    texts.add(Array.from({ length: 1 + nextInt(4) }, () => FRAGMENTS[nextInt(FRAGMENTS.length)]).join(""));
  return [...texts];
}

// Each text is both a column's name and its only category, so no other text makes that column categorical.
for (const texts of [generateTexts(300), ["=a,b"]]) {
  test(`an exported table of ${texts.length} texts reads back exactly`, async () => {
    const columns = [
      ...texts
        .filter((text) => text !== "#")
        .map((text) => ({ name: text, levels: [text], values: [0, null, 0, 0] })),
      { name: "number", values: [0.1 + 0.2, -1e-7, null, 3] },
      { name: "class", levels: ["no", "yes"], values: [0, 1, 0, 1] },
    ];
    const app = await openProject({
      data: { file: "t" },
      model: { type: "cart" },
      tables: { t: columns },
      page: { screen: "data" },
    });
    const csv = await app.exportCard("tables", /CSV/);
    const unquotedText = csv.replace(/"(?:[^"]|"")*"/g, (field) => (/^"[=+\-@\t\r]/.test(field) ? "=" : "x"));
    for (const field of unquotedText.split(/,|\r\n/))
      assert.ok(!/^[=+\-@\t]/.test(field) || Number.isFinite(Number(field)), field);

    await app.upload(makeTextFile("exported.csv", csv));
    const saved = await app.download(() => app.selectOption("more", "Save a project file"));
    const imported: typeof columns = JSON.parse(saved.toString()).tables["exported.csv"];
    assert.deepEqual(imported.slice(1), columns);
    await app.close();

    const { stdout } = await runCli(["inspect", "t.csv", "--json"], { "t.csv": csv });
    assert.deepEqual(
      JSON.parse(stdout)
        .columns.slice(1)
        .map(({ name }: { name: string }) => name),
      columns.map(({ name }) => name),
    );
  });
}

test("a table that takes several frames to export has each row once", async () => {
  const app = await site.current.open();
  const rows = Array.from(
    { length: 30_000 },
    (_, row) => `${row + 0.5},${row % 97},${row % 97 < 40 ? "a" : "b"}`,
  );
  await app.upload(makeTextFile("long.csv", `x,z,y\n${rows.join("\n")}`));
  await app.click("space.tab.rows");
  const [header = "", ...lines] = (await app.exportCard("space", /CSV/)).trim().split("\r\n");
  const column = header.split(",").indexOf("x");
  assert.deepEqual(
    lines.map((line) => Number(line.split(",")[column])).sort((a, b) => a - b),
    rows.map((_, row) => row + 0.5),
  );
  await app.close();
});
