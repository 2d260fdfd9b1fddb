import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runCli } from "./coppice.ts";

const vote = (table: object, ...options: string[]) =>
  runCli(["vote", "table.json", ...options], { "table.json": JSON.stringify(table) });

test("the manual's table gives the documented predictions", async () => {
  const table = JSON.parse(/```json\n([^`]*)```/.exec(readFileSync("docs/voting.md", "utf8"))?.[1] ?? "");
  const { rules, diversity } = JSON.parse((await vote(table, "--json")).stdout);
  assert.deepEqual(rules.plurality, { predictions: ["cat", "dog"], accuracy: 1 });
  assert.deepEqual(rules.weighted, { predictions: ["dog", "dog"], accuracy: 0.5 });
  assert.deepEqual(rules.soft.predictions, ["dog", "dog"]);
  assert.deepEqual(rules.unanimous.predictions, [null, "dog"]);
  assert.deepEqual(rules.bayesian.predictions, ["cat", "dog"]);
  assert.equal(diversity.disagreement, 1 / 3);
  assert.match((await vote(table)).stdout, /^Plurality +100\.0% +cat +dog$/m);
});

test("without targets there are no scores, and no combination method that needs them", async () => {
  const members = [{ labels: [2, 10] }, { labels: [2, 10] }];
  const { classes, rules, diversity } = JSON.parse((await vote({ members }, "--json")).stdout);
  assert.deepEqual(classes, ["2", "10"]);
  assert.deepEqual([rules.plurality, rules.bayesian], [{ predictions: ["2", "10"] }, undefined]);
  assert.deepEqual([diversity.kappa, diversity.disagreement], [1, null]);
});

test("an error in the table is reported with its key", async () => {
  const classes = ["a", "b"];
  for (const [table, expectedError] of [
    [{ classes }, /members is required/],
    [{ classes, members: [{ labels: ["c"] }] }, /members\[0\]\.labels must be one of a, b/],
    [{ classes, members: [{ probabilities: [[0.5, 0.7]] }] }, /probabilities\[0\].*1\.2/],
    [{ members: [{ values: [1] }, { values: [1, 2] }] }, /members\[1\] has 2 rows/],
    [{ truth: [1, 2], members: [{ values: [1] }] }, /truth has 2 rows/],
    [{ members: [{ weight: 0, values: [1] }] }, /weight/],
  ] as const) {
    const { status, stderr } = await vote(table);
    assert.equal(status, 2);
    assert.match(stderr, expectedError);
  }
});
