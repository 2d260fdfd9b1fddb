import assert from "node:assert/strict";
import { test } from "node:test";
import { type CliResult, runCli, runExperiment } from "./coppice.ts";

const weather = { data: { sample: "weather" }, model: { type: "id3" } };

function getStdout({ status, stdout, stderr }: CliResult): string {
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout;
}

const stripTiming = (result: CliResult) =>
  getStdout(result).replace(/, fitted in \S+ ms|"timing":\{[^}]*\}/, "");

test("help lists the commands, and a command's help its options", async () => {
  const listed = getStdout(await runCli(["--help"])).match(/(?<=^ {2})\w+/gm);
  assert.deepEqual(listed, [
    "inspect",
    "run",
    "compare",
    "vote",
    "link",
    "report",
    "sklearn",
    "key",
    "grade",
    "serve",
  ]);
  const help = getStdout(await runCli(["run", "--help"]));
  for (const option of ["--json", "--full", "--threads N"])
    assert.match(help, new RegExp(`^ {2}${option} `, "m"));
});

test("bad input exits 2 with the cause, and prints no result", async () => {
  const run = (change: object, ...options: string[]) =>
    runExperiment({ ...weather, ...change }, options, {
      "long.csv": "x,y\n1,a\n1,2,b\n",
      "t.csv": "x,y\n1,a\n",
    });
  const cases: [() => Promise<CliResult>, RegExp][] = [
    [() => runCli([]), /^Usage: coppice COMMAND/],
    [() => runCli(["grow"]), /no command called grow/],
    [() => runCli(["run"]), /exactly one EXPERIMENT/],
    [() => runCli(["run", "absent.json"]), /Cannot read absent\.json/],
    [() => runCli(["run", "e.json"], { "e.json": '{\n"data": }' }), /not valid JSON.*line 2/],
    [() => run({}, "--fast"), /--fast/],
    [() => run({}, "--threads", "0"), /--threads must be .* but it is 0/],
    [() => run({ model: { type: "cart", depth: 2 } }), /model\.depth is not a known key/],
    [
      () => run({ model: { type: "bagging", base: { type: "cart", min_leaf: -1 } } }),
      /model\.base\.min_leaf must/,
    ],
    [() => run({ model: { type: "cart", criterion: "squared_error" } }), /model\.criterion does not suit/],
    [() => run({ data: { file: "absent.csv" } }), /Cannot read .*absent\.csv/],
    [() => run({ data: { file: "t.csv", target: "z" } }), /data\.target names "z".* x, y/],
    [() => run({ data: { file: "t.csv", test_file: "long.csv" } }), /^long\.csv: Line 3/],
    [() => run({ split: { test: 1 } }), /no rows to train on.*split\.test/],
  ];
  for (const [perform, expectedError] of cases) {
    const { status, stdout, stderr } = await perform();
    assert.match(stderr, expectedError);
    assert.deepEqual([status, stdout], [2, ""], stderr);
  }
});

test("results depend on the seed but not on the thread count", async () => {
  for (const [sample, model] of [
    ["penguins", { type: "random_forest", size: 40 }],
    ["diabetes", { type: "bagging", size: 9, base: { type: "adaboost", size: 3 } }],
    ["iris", { type: "xgboost", size: 5, subsample: 0.5 }],
  ]) {
    const report = async (seed: number, ...options: string[]) =>
      stripTiming(
        await runExperiment({ data: { sample }, split: { test_rows: [1, 150] }, model, seed }, [
          "--json",
          "--full",
          ...options,
        ]),
      );
    const singleThreaded = await report(1, "--threads", "1");
    assert.equal(await report(1, "--threads", "3"), singleThreaded);
    assert.equal(await report(1), singleThreaded);
    assert.notEqual(await report(2), singleThreaded);
  }
});

test("a tree is printed with its scores and importances", async () => {
  assert.equal(
    stripTiming(await runExperiment(weather)),
    `ID3 predicting play from 4 features

          Rows  Accuracy  Baseline
Training  14    100.0%    64.3%

Metric                Training
Balanced accuracy     100.0%
Macro F1              1.000
Cohen's κ             1.000
Matthews correlation  1.000
Log loss              0.000
AUC                   1.000
Average precision     1.000

Training  Rows  Precision  Recall  F1
no        5     100.0%     100.0%  1.000
yes       9     100.0%     100.0%  1.000

5 leaves, depth 2
outlook = overcast → yes (4 rows)
outlook = rainy
|  windy = false → yes (3 rows)
|  windy = true → no (2 rows)
outlook = sunny
|  humidity = high → no (3 rows)
|  humidity = normal → yes (2 rows)

Feature   Importance
humidity  36.9%
windy     36.9%
outlook   26.2%
`,
  );
});

test("AdaBoost's rounds are printed with the textbook's numbers", async () => {
  const experiment = { data: { sample: "ten-points" }, model: { type: "adaboost", size: 3 } };
  assert.match(
    getStdout(await runExperiment(experiment)),
    /^Round +e +α +Z\n1 +0\.300 +0\.424 .*\n2 +0\.214 +0\.650 .*\n3 +0\.182 +0\.752 /m,
  );
});

test("a test file without a target gets predictions, truncated unless --full is given", async () => {
  const experiment = { data: { file: "a.csv", test_file: "b.csv" }, model: { type: "cart" } };
  const files = { "a.csv": "x,y\n1,low\n9,high\n", "b.csv": `x\n${"2\n".repeat(41)}8\n` };
  assert.match(
    getStdout(await runExperiment(experiment, [], files)),
    /\n40 +low +0\.000 +1\.000\n… 2 more lines; --full prints all\.\n$/,
  );
  assert.match(getStdout(await runExperiment(experiment, ["--full"], files)), /\n41 +low .+\n42 +high .+\n$/);
});
