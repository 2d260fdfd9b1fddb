// The Evaluate screen, and Compare's agreement with the command line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "../../dist/api.mjs";
import { makeTextFile, useSite } from "./driver.ts";

const site = useSite();

function makeDefaultTable() {
  const rows = Array.from({ length: 600 }, (_, index) => {
    const balance = (index * 37) % 601;
    return `C${index},${balance},${(index * 53) % 97},${balance + 3 * ((index * 71) % 89) > 720 ? "Yes" : "No"}\n`;
  });
  return makeTextFile("default.csv", `id,balance,income,default\n${rows.join("")}`);
}

test("a 20% cut-off, its precision and recall, and the exported probabilities agree", async () => {
  const app = await site.current.open();
  await app.upload(makeDefaultTable());
  await app.click("screen.evaluate");
  await app.selectOption("evaluate.source", "Another model");
  await app.type("evaluate.cutoff.value", "20");
  await app.page.reload();
  await app.waitUntilIdle();
  const scores = Object.fromEntries(await app.getRows("metrics.overall.table"));
  await app.click("judged.tab.rows");
  const [header, ...lines] = (await app.exportCard("judged", /CSV/))
    .split("\r\n")
    .map((line) => line.split(","));
  const rows = lines
    .map((cells) => Object.fromEntries(cells.map((cell, index) => [header[index], cell])))
    .filter((row) => Object.values(row).some((cell) => /test/i.test(cell)));
  assert.match(rows[0].id, /^C\d+$/);
  const flagged = rows.filter((row) => Number(row["P(Yes)"]) > 0.2);
  assert.deepEqual(
    flagged,
    rows.filter((row) => row.Prediction === "Yes"),
  );
  const countDefaults = (subset) => subset.filter((row) => row.default === "Yes").length;
  const formatShare = (total: number) => `${((100 * countDefaults(flagged)) / total).toFixed(1)}%`;
  assert.deepEqual(
    [scores["Precision of Yes"], scores["Recall of Yes"]],
    [formatShare(flagged.length), formatShare(countDefaults(rows))],
  );

  await app.drag(
    await app.getPoint("curves.roc.figure", 0.3, 0.3),
    await app.getPoint("curves.roc.figure", 0.95, 0.05),
  );
  assert.equal(Object.fromEntries(await app.getRows("metrics.overall.table"))["Recall of Yes"], "100.0%");
  await app.close();
});

test("a clicked row gets its own waterfall", async () => {
  const app = await site.current.open();
  await app.click("screen.evaluate");
  await app.click("evaluate.mode.1");
  await app.click("explained.rows.table.row.2");
  const [, , [rowLabel, , prediction]] = await app.getRows("explained.rows.table");
  assert.match(
    await app.getText("shap.only.note"),
    new RegExp(`^Test row ${Number.parseInt(rowLabel, 10)} is predicted as ${prediction}`),
  );
  await app.close();
});

test("Compare shows the numbers that the API gives for its link", async () => {
  const app = await site.current.open();
  await app.click("screen.compare");
  await app.selectOption("compare.metric", "AUC");
  await app.type("compare.repeats.value", "2");
  const { pairs, metric } = await compare(await app.getShareLink());
  assert.equal(metric, "auc");
  assert.deepEqual(
    (await app.getRows("pairs.only.table")).map((row) => row[2]),
    pairs.map(({ t }) => t.toFixed(3)),
  );
  await app.click("pinned.1.open");
  assert.match(await app.getText("steps.narration"), /50/);
  await app.close();
});
