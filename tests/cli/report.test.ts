import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "./coppice.ts";

const files = {
  "input.json": JSON.stringify({ data: { file: "t.csv" }, split: { test_after: 4 }, model: { type: "id3" } }),
  "t.csv": "<script>,好瓜\np,是\np,是\nq,否\nq,否\np,是\np,否\nq,否\nq,否\n",
};

test("a report is self-contained, and its link reproduces its scores", async () => {
  const { stdout: html, stderr } = await runCli(["report", "input.json"], files);
  assert.equal(stderr, "");
  assert.match(html, /^<!doctype html>\n<html lang=en>.*<svg.*<\/html>\n$/s);
  assert.match(html, /Test accuracy<td class=n>75\.0%/);
  assert.match(html, /&#60;script&#62;/);
  assert.doesNotMatch(html, /<script|<link|src=/);
  const link = /<a href="([^"]+)"/.exec(html)?.[1] ?? assert.fail("no link");
  assert.equal(JSON.parse((await runCli(["run", link, "--json"])).stdout).test.accuracy, 0.75);
  assert.equal((await runCli(["report", link])).stdout, html);
});

test("report accepts --language zh and rejects an unknown language", async () => {
  const { stdout } = await runCli(["report", "input.json", "--language", "zh"], files);
  assert.match(stdout, /<html lang=zh-CN>.*增益/s);
  const { status, stderr } = await runCli(["report", "input.json", "--language", "fr"], files);
  assert.equal(status, 2);
  assert.match(stderr, /--language must be en or zh/);
});

test("a report of a partial model has the scores of run", async () => {
  for (const [screen, type] of [
    ["tree", "cart"],
    ["bagging", "bagging"],
    ["boosting", "adaboost"],
  ]) {
    const project = {
      data: { sample: "moons" },
      split: { test: 0.3 },
      model: { type },
      page: { screen, [`${screen}_step`]: 1 },
    };
    const input = { "input.json": JSON.stringify(project) };
    const { stdout: html } = await runCli(["report", "input.json"], input);
    const result = JSON.parse((await runCli(["run", "input.json", "--json"], input)).stdout);
    assert.ok(html.includes(`Test accuracy<td class=n>${(100 * result.test.accuracy).toFixed(1)}%`), type);
    assert.match(html, /The page was at an earlier step/);
  }
});

test("a report omits the calculations that a link hides", async () => {
  const project = {
    data: { sample: "weather" },
    model: { type: "id3" },
    page: { brief: { working: "hidden" } },
  };
  const { stdout } = await runCli(["report", "input.json"], { "input.json": JSON.stringify(project) });
  assert.match(stdout, /hidden the calculations.*<svg/s);
  assert.doesNotMatch(stdout, /class=working|0\.247/);
});
