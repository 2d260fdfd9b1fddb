import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findFragment, packLink, unpackLink } from "../../shell/share/link.ts";
import { type Files, runCli, runExperiment } from "./coppice.ts";

const forest = { split: { test: 0.3 }, model: { type: "random_forest", size: 5, min_leaf: 2 }, seed: 7 };
const iris = { "iris.csv": readFileSync("assets/datasets/iris.csv") };

async function runLinkCommand(
  experiment: object,
  files: Files = {},
  options: string[] = [],
): Promise<string> {
  const input = { ...files, "input.json": JSON.stringify(experiment) };
  const { status, stdout, stderr } = await runCli(["link", "input.json", ...options], input);
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

test("a link is short, and reproduces its experiment's results without its files", async () => {
  for (const [data, maxLength] of [
    [{ sample: "penguins" }, 300],
    [{ file: "iris.csv" }, 2000],
  ] as const) {
    const link = await runLinkCommand({ ...forest, data }, iris);
    assert.ok(link.length < maxLength, `${link.length} characters`);
    const [direct, linked] = [
      await runExperiment({ ...forest, data }, ["--json", "--full"], iris),
      await runCli(["run", link, "--json", "--full"]),
    ].map(({ stdout }) => ({ ...JSON.parse(stdout), timing: null, notices: null }));
    assert.deepEqual(linked, direct);
  }
});

test("a link uses the --page URL, and can be read from a file", async () => {
  const experiment = { ...forest, data: { sample: "weather" } };
  const { link } = JSON.parse(
    await runLinkCommand(experiment, {}, ["--json", "--page", "https://example.org/ml/#old"]),
  );
  assert.match(link, /^https:\/\/example\.org\/ml\/#1\.[\w-]+\.\w{7}$/);
  assert.equal((await runCli(["run", "hand-in.txt"], { "hand-in.txt": `${link}\r\n` })).status, 0);
  const rejected = await runCli(["link", "input.json", "--page", "javascript:alert(1)"]);
  assert.match(rejected.stderr, /--page must be an http/);
});

test("a truncated, corrupt or newer link is reported as such", async () => {
  const link = `#${packLink(JSON.stringify({ ...forest, data: { sample: "iris" } }))}`;
  for (const [invalidLink, expectedError] of [
    [link.slice(0, -20), /truncated/],
    [`${link.slice(0, 10)}${link.slice(11)}`, /damaged/],
    [link.replace("#1", "#2"), /newer/],
    [`#${packLink('{"version": 2}')}`, /version 2/],
  ] as const) {
    const { status, stdout, stderr } = await runCli(["run", invalidLink]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, expectedError);
  }
});

test("neither a link nor a project can make a command read a file", async () => {
  const model = { type: "cart" };
  const makeLink = (data: object) => `#${packLink(JSON.stringify({ data, model }))}`;
  const files = {
    ...iris,
    "hand-in.txt": makeLink({ sample: "iris", validation_file: "iris.csv" }),
    "page.json": JSON.stringify({ data: { file: "iris.csv" }, model, page: {} }),
    "tables.json": JSON.stringify({ data: { file: "iris.csv" }, model, tables: {} }),
  };
  for (const args of [
    ["run", makeLink({ file: "iris.csv" })],
    ["link", makeLink({ sample: "iris", test_file: "iris.csv" })],
    ["report", "hand-in.txt"],
    ["run", "page.json"],
    ["run", "tables.json"],
  ]) {
    const { status, stderr } = await runCli(args, files);
    assert.equal(status, 2);
    assert.match(stderr, /needs the table "iris.csv"/);
  }
});

test("link rejects an invalid experiment", async () => {
  const input = JSON.stringify({ data: { sample: "iris" }, model: { type: "linear" } });
  const { status, stderr } = await runCli(["link", "input.json"], { "input.json": input });
  assert.equal(status, 2);
  assert.match(stderr, /model\.type/);
});

test("link refuses what the page or a browser could not open", async () => {
  const digits = (seed: number) => createHash("sha256").update(String(seed)).digest().readUInt32LE();
  const rows = Array.from({ length: 100_000 }, (_, row) => `${digits(row)},${digits(-row)},${row % 2}`);
  const files = { "large.csv": ["x1,x2,y", ...rows].join("\n") };
  for (const [experiment, cause] of [
    [{ data: { sample: "iris" }, page: { screne: "tree" } }, /page\.screne/],
    [{ data: { file: "large.csv", features: ["x1", "x2"] } }, /would be \d+ characters.*project file/],
  ] as const) {
    const input = JSON.stringify({ ...experiment, model: { type: "cart" } });
    const { status, stdout, stderr } = await runCli(["link", "input.json"], {
      ...files,
      "input.json": input,
    });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
  }
});

test("a link has the unused columns only with --all-columns", async () => {
  const experiment = { data: { file: "t.csv", features: ["x"] }, model: { type: "cart" } };
  const files = { "t.csv": "name,x,y\nann,1,a\nann,2,b\n" };
  for (const [options, expected] of [
    [[], ["x", "y"]],
    [["--all-columns"], ["name", "x", "y"]],
  ]) {
    const link = unpackLink(findFragment(await runLinkCommand(experiment, files, options)) ?? "");
    assert.ok("project" in link);
    const columns: { name: string }[] = JSON.parse(new TextDecoder().decode(link.project)).tables["t.csv"];
    assert.deepEqual(
      columns.map(({ name }) => name),
      expected,
    );
  }
});
