// Three typical course assignments, completed through the UI, including the exported files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runExperiment } from "../cli/coppice.ts";
import { useSite } from "./driver.ts";

const site = useSite();
const DATA_DIRECTORY = "tests/reference/data";
const parseCsv = (text: string) =>
  text
    .replace(/^\uFEFF/, "")
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));

test("the watermelon tree unpruned, pre-pruned and post-pruned", async () => {
  const app = await site.current.open();
  await app.upload(`${DATA_DIRECTORY}/watermelon.csv`);
  await app.click("screen.data");
  await app.selectOption("data.validation.way", "Listed rows");
  await app.type("data.validation.rows", "4, 5, 8, 9, 11-13");
  // The textbook omits the two numeric features and breaks the tie at the root in favor of 脐部.
  for (const column of [7, 8]) await app.selectOption(`column.${column}.role`, "Not used");
  await app.selectOption("data.first_feature", "脐部");
  await app.click("screen.tree");
  const exportResults = async () => {
    await app.press("End");
    const errors = parseCsv(await app.exportCard("quality", /CSV/)).at(-1);
    return {
      text: await app.exportCard("tree", "Text"),
      score: await app.getText("score.validation"),
      correctCount: Math.round(7 * (1 - Number(errors?.[2]))),
    };
  };
  const unpruned = await exportResults();
  assert.deepEqual([unpruned.score, unpruned.correctCount], ["Validation accuracy: 42.9%", 3]);
  assert.match(unpruned.text, /^脐部 = /);

  await app.selectOption("model.pre_prune", /[Vv]alidation/);
  const prePruned = await exportResults();
  assert.deepEqual([prePruned.score, prePruned.correctCount], ["Validation accuracy: 71.4%", 5]);
  assert.match(prePruned.text, /^(脐部 = .*\n){3}\nTree, Split 1 of 1\n$/);

  await app.selectOption("model.pre_prune", "None");
  await app.selectOption("model.prune", /Reduced/);
  await app.click("model.prune_on_tie");
  const postPruned = await exportResults();
  assert.deepEqual([postPruned.score, postPruned.correctCount], ["Validation accuracy: 71.4%", 5]);
  assert.ok(prePruned.text.length < postPruned.text.length && postPruned.text.length < unpruned.text.length);

  assert.match(await app.exportCard("tree", /SVG/), /^<svg .*>脐部<\/text>/s);
  assert.match(await app.exportCard("tree", "Graphviz"), /n0 \[label="脐部/);
  const png = await app.download(() => app.selectOption("tree.export", /PNG/));
  assert.equal(png.subarray(1, 4).toString(), "PNG");
  await app.close();
});

test("training and test errors for six depths and three criteria", async () => {
  const app = await site.current.open();
  await app.upload(`${DATA_DIRECTORY}/two-class.csv`);
  await app.click("data.more");
  await app.click("data.test.way");
  await app.upload(
    `${DATA_DIRECTORY}/two-class.test.csv`,
    await app.findId("data.test.way.menu", "Another file…"),
  );
  await app.click("data.more");
  await app.click("screen.compare");
  await app.click("compare.mode.1");
  await app.type("sweep.0.values", "1-6");
  await app.selectOption("sweep.1", "Criterion");
  await app.click(await app.findId("sweep.1.value", "Gain ratio"));
  const [header, ...rows] = parseCsv(await app.exportCard("sweep", /CSV/));
  assert.deepEqual(header?.slice(0, 4), [
    "Maximum depth",
    "Criterion",
    "Training: Error rate",
    "Test: Error rate",
  ]);
  assert.equal(rows.length, 18);

  const files = Object.fromEntries(
    ["two-class.csv", "two-class.test.csv"].map((name) => [name, readFileSync(`${DATA_DIRECTORY}/${name}`)]),
  );
  for (const [index, criterion, depth] of [
    [1, "entropy", 2],
    [9, "gini", 4],
    [17, "error", 6],
  ] as const) {
    const experiment = {
      data: { file: "two-class.csv", test_file: "two-class.test.csv" },
      model: { type: "cart", criterion, max_depth: depth },
    };
    const { train, test } = JSON.parse((await runExperiment(experiment, ["--json"], files)).stdout);
    const [displayedDepth, , ...errors] = rows[index] ?? [];
    assert.equal(Number(displayedDepth), depth);
    assert.deepEqual(
      errors.slice(0, 2).map((getError) => Number(getError).toFixed(9)),
      [train, test].map(({ accuracy }) => (1 - accuracy).toFixed(9)),
    );
  }
  await app.close();
});

test("a regression tree sized by cross-validation, against ensembles, in a report", async () => {
  const app = await site.current.open();
  await app.selectOption("data.table", "Diabetes");
  await app.selectOption("model.prune", /Cost/);
  const [, leaves] = /the tree has (\d+) of its/.exec(await app.getText("steps.narration")) ?? [];
  assert.ok(Number(leaves) < 30);
  await app.click("model.pin");
  await app.click("screen.compare");
  await app.selectOption("pinned.add", "Bagging");
  const table = await app.getRows("comparison.only.table");
  const getError = (model: RegExp) => Number(table.find(([name]) => model.test(name ?? ""))?.[3]);
  assert.ok(getError(/Random forest/) < getError(/pruned/) && getError(/pruned/) < getError(/CART$/));
  assert.ok(getError(/Bagging/) < getError(/mean/) && getError(/Gradient/) < getError(/mean/));

  const report = (await app.download(() => app.selectOption("more", "Save a report"))).toString();
  for (const [name, ...numbers] of table)
    assert.ok(report.includes(`${name}<td class=n>${numbers[0]}`), name);
  assert.match(report, new RegExp(`${leaves} leaves.*<svg.*Best split.*g\\(t\\)`, "s"));
  assert.doesNotMatch(report, /<script|src=/);
  const linkedApp = await site.current.open({}, /href="([^"]+)"/.exec(report)?.[1]);
  assert.deepEqual(
    (await linkedApp.getRows("comparison.only.table")).map((row) => row.slice(0, -1)),
    table.map((row) => row.slice(0, -1)),
  );
  await Promise.all([app.close(), linkedApp.close()]);
});
