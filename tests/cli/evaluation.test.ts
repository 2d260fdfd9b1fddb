// Class weights, early stopping and comparisons, through the built API and the command line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, run } from "../../dist/api.mjs";
import { runCli } from "./coppice.ts";

const IMBALANCED = { data: { sample: "imbalanced", size: 400 }, split: { test: 0.3 } };
const runTable = (table: string, model) =>
  run({ data: { file: "t" }, model }, { tables: { t: table }, full: true });

test("integer class weights give the tree of repeated rows", async () => {
  const rows = Array.from(
    { length: 30 },
    (_, index) => `${(index * 7) % 30},${index % 4 === 0 ? "a" : "b"}\n`,
  );
  const weighted = await runTable(`x,y\n${rows.join("")}`, {
    type: "cart",
    max_depth: 3,
    class_weight: { a: 3 },
  });
  const repeatedRows = rows.map((row) => row.repeat(row.includes("a") ? 3 : 1));
  const repeated = await runTable(`x,y\n${repeatedRows.join("")}`, { type: "cart", max_depth: 3 });
  const describe = (node) => [node.threshold, node.prediction, node.children?.map(describe)];
  assert.deepEqual(describe(weighted.tree), describe(repeated.tree));
});

test("early stopping keeps the model of the round with the lowest validation loss", async () => {
  for (const type of ["gradient_boosting", "xgboost", "adaboost"]) {
    const experiment = { data: { sample: "moons", label_noise: 0.2 }, split: { test: 0.2, validation: 0.3 } };
    const stopped = await run(
      { ...experiment, model: { type, size: 500, early_stopping: 5 } },
      { full: true },
    );
    const losses = stopped.validation_losses;
    const bestRound = losses.indexOf(Math.min(...losses)) + 1;
    assert.deepEqual([stopped.rounds.length, losses.length], [bestRound, bestRound + 5], type);
    const fixed = await run({ ...experiment, model: { type, size: bestRound } }, { full: true });
    assert.deepEqual(stopped.test.probabilities, fixed.test.probabilities, type);
  }
  await assert.rejects(
    run({ ...IMBALANCED, model: { type: "xgboost", early_stopping: 3 } }),
    /needs a validation set/,
  );
});

test("threshold_by chooses between the best gain and the best gain ratio", async () => {
  const table = `x,y\n${[..."aabaabbabb"].map((label, index) => `${index + 1},${label}\n`).join("")}`;
  const getThreshold = async (threshold_by: string) =>
    (await runTable(table, { type: "c45", threshold_by })).tree.threshold;
  // At 5.5 the gain is 0.278 and so is its ratio. At 2.5 the gain is 0.236, and its ratio 0.328.
  assert.deepEqual([await getThreshold("gain"), await getThreshold("gain_ratio")], [5.5, 2.5]);
});

test("a multiway forest of one unsampled tree is ID3", async () => {
  const runWeather = (model) => run({ data: { sample: "weather" }, model }, { full: true });
  const forest = await runWeather({
    type: "random_forest",
    size: 1,
    replace: false,
    max_features: "all",
    branching: "multiway",
    criterion: "entropy",
  });
  assert.deepEqual(forest.importance, (await runWeather({ type: "id3" })).importance);
});

test("the cut-off's precision and recall follow from the probabilities", async () => {
  const model = { type: "logistic", cutoff: 0.2 };
  const { test: scored, classes } = await run({ ...IMBALANCED, model }, { full: true });
  assert.deepEqual(
    scored.predictions,
    scored.probabilities.map(([, probability]) => classes[Number(probability > 0.2)]),
  );
  const [[, falsePositives], [falseNegatives, truePositives]] = scored.metrics.confusion;
  assert.equal(
    scored.predictions.filter((label) => label === classes[1]).length,
    truePositives + falsePositives,
  );
  assert.equal(scored.metrics.recall[1], truePositives / (truePositives + falseNegatives));
});

test("leave-one-out pools the predictions for a metric that one row cannot have", async () => {
  // The nearest neighbour is right on the outer four rows, and wrong on the middle two.
  const tables = { t: "x,y\n0,a\n1,a\n10,b\n11,a\n20,b\n21,b\n" };
  const scoreBy = async (metric) =>
    (
      await compare(
        { data: { file: "t" }, models: [{ type: "knn", k: 1 }], folds: "loo", metric },
        { tables },
      )
    ).models[0].cv.mean;
  assert.equal(await scoreBy("precision"), 2 / 3);
  assert.ok(Math.abs((await scoreBy("kappa")) - 1 / 3) < 1e-12);
});

test("a value that equals the displayed threshold takes the left branch", async () => {
  const experiment = { data: { file: "t", test_file: "u" }, model: { type: "cart" } };
  const result = await run(experiment, {
    tables: { t: "x,y\n1.496,a\n1.498,b\n", u: "x\n1.497\n" },
    full: true,
  });
  assert.deepEqual([result.tree.threshold, result.test.predictions], [1.497, ["a"]]);
});

test("a comparison scores each model as run does, on any number of threads", async () => {
  const models = [
    { type: "cart", max_depth: 2 },
    { type: "random_forest", size: 10 },
  ];
  const comparison = {
    ...IMBALANCED,
    models,
    metric: "auc",
    repeats: 2,
    sweep: [{ setting: "label_noise", values: [0, 0.3] }],
  };
  const result = await compare(comparison);
  assert.equal(result.models[0].cv.scores.length, 10);
  for (const [index, model] of models.entries()) {
    assert.equal(result.models[index].test.score, (await run({ ...IMBALANCED, model })).test.metrics.auc);
  }
  const noisy = await run({
    ...IMBALANCED,
    data: { ...IMBALANCED.data, label_noise: 0.3 },
    model: models[0],
  });
  assert.deepEqual(
    result.sweep.map((point) => point.test.score),
    [result.models[0].test.score, noisy.test.metrics.auc],
  );
  const files = { "input.json": JSON.stringify(comparison) };
  assert.deepEqual(
    JSON.parse((await runCli(["compare", "input.json", "--json", "--threads", "2"], files)).stdout),
    result,
  );
  assert.match((await runCli(["compare", "input.json"], files)).stdout, /chance/);
  assert.match((await runCli(["run", "input.json"], files)).stderr, /coppice compare/);
});
