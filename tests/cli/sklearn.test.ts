// Runs the exported scripts under scikit-learn, which ./dev installs.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { sklearn } from "../../dist/api.mjs";
import { runCli } from "./coppice.ts";

const directory = await mkdtemp(join(tmpdir(), "coppice-"));
after(() => rm(directory, { recursive: true }));

/** Returns, for each script, its lines as { split: [scikit-learn's score, Coppice's] }. */
async function runScripts(paths: string[]) {
  // One process runs them all, since importing scikit-learn takes longer than a fit.
  const program = "import runpy, sys\nfor path in sys.argv[1:]:\n    runpy.run_path(path)\n    print('end')";
  const { stdout } = await promisify(execFile)(".tools/python/bin/python", ["-c", program, ...paths]);
  return stdout.split("end\n").map((output) => {
    const lines = [...output.matchAll(/^(\w+) \w+ (\S+) Coppice (\S+)$/gm)];
    return Object.fromEntries(
      lines.map(([, split, theirs, ours]) => [split, [Number(theirs), Number(ours)]]),
    );
  });
}

const MOONS = { sample: "moons", size: 400 };
const IMBALANCED = { sample: "imbalanced", size: 600 };
const DIABETES = { sample: "diabetes" };
const STUMPS = [1, 2, 3].map((depth) => ({ type: "cart", max_depth: depth }));
const EXACT = 1e-6;
const CLOSE = 0.06;

// Each has a name, the data, the model, and the largest difference in scores, relative for regression.
const CASES = [
  ["a shallow tree", MOONS, { type: "cart", max_depth: 3 }, EXACT],
  ["a single leaf", MOONS, { type: "cart", max_depth: 0 }, EXACT],
  ["a given α", DIABETES, { type: "cart", prune: "cost_complexity", alpha: 100 }, EXACT],
  ["a cross-validated α", DIABETES, { type: "cart", prune: "cost_complexity", alpha: "cv" }, EXACT],
  ["a cut-off", IMBALANCED, { type: "cart", max_depth: 2, cutoff: 0.1 }, EXACT],
  ["class weights", IMBALANCED, { type: "cart", max_depth: 2, class_weight: "balanced" }, EXACT],
  ["AdaBoost", { sample: "breast-cancer" }, { type: "adaboost", size: 10 }, EXACT],
  ["gradient boosting", DIABETES, { type: "gradient_boosting", size: 20, max_depth: 2 }, EXACT],
  [
    "exponential loss",
    MOONS,
    { type: "gradient_boosting", size: 10, max_depth: 1, loss: "exponential" },
    EXACT,
  ],
  ...["plurality", "soft", "unanimous", "borda", "veto"].map((combine) => [
    `the rule ${combine}`,
    MOONS,
    { type: "voting", members: STUMPS, combine },
    EXACT,
  ]),
  [
    "a weighted vote",
    MOONS,
    { type: "voting", members: STUMPS, combine: "weighted", weights: [5, 1, 1] },
    EXACT,
  ],
  ["a median", DIABETES, { type: "voting", members: STUMPS, combine: "median" }, EXACT],
  ["nearest neighbours", MOONS, { type: "knn" }, EXACT],
  ["a forest with large leaves", MOONS, { type: "random_forest", min_leaf: 40 }, CLOSE],
  ["a forest on categories", { sample: "penguins" }, { type: "random_forest", size: 50 }, CLOSE],
  ["bagging", MOONS, { type: "bagging", size: 30 }, CLOSE],
  ["stacking", MOONS, { type: "stacking", members: STUMPS }, CLOSE],
];

test("scikit-learn's scores equal Coppice's, or are close where the model is random", async () => {
  const paths = CASES.map((_, index) => join(directory, `${index}.py`));
  for (const [index, [, data, model]] of CASES.entries()) {
    await writeFile(paths[index], (await sklearn({ data, split: { test: 0.4 }, model })).script);
  }
  const results = await runScripts(paths);
  const mismatches = CASES.flatMap(([name, , , tolerance], index) =>
    ["train", "test"].flatMap((split) => {
      const [theirs, ours] = results[index][split];
      return Math.abs(theirs - ours) <= tolerance * Math.max(1, ours)
        ? []
        : [`${name}, ${split}: ${theirs} and ${ours}`];
    }),
  );
  assert.deepEqual(mismatches, []);
});

test("the script runs where boosting keeps no member", async () => {
  const tables = { "xor.csv": await readFile("tests/reference/data/xor.csv") };
  const { script } = await sklearn({ data: { file: "xor.csv" }, model: { type: "adaboost" } }, { tables });
  await writeFile(join(directory, "xor.py"), script);
  assert.deepEqual((await runScripts([join(directory, "xor.py")]))[0].train, [0.5, 0.5]);
});

test("a large table goes in a CSV file beside the script", async () => {
  const experiment = { data: { sample: "hastie", size: 3000 }, split: { test: 0.3 }, model: STUMPS[1] };
  const files = { "input.json": JSON.stringify(experiment) };
  assert.match((await runCli(["sklearn", "input.json"], files)).stderr, /Give --output NAME\.py/);
  const path = join(directory, "large.py");
  assert.equal((await runCli(["sklearn", "input.json", "--output", path], files)).status, 0);
  assert.ok((await readFile(path)).length < 5000);
  const [theirs, ours] = (await runScripts([path]))[0].test;
  assert.ok(Math.abs(theirs - ours) < EXACT, `${theirs} and ${ours}`);
});

test("a model that scikit-learn cannot express is refused with the reason", async () => {
  for (const [model, reason] of [
    [{ type: "bagging", size: 2, base: { type: "xgboost", size: 2 } }, /has no XGBoost/],
    [{ type: "adaboost", size: 2, base: { type: "logistic" } }, /cannot put/],
    [{ type: "voting", combine: "soft", members: [{ type: "voting", members: STUMPS }] }, /cannot put/],
  ]) {
    await assert.rejects(sklearn({ data: MOONS, model }), reason);
  }
});
