// Checks docs/experiments.md against what the CLI accepts and prints.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runExperiment } from "./coppice.ts";

const manual = readFileSync("docs/experiments.md", "utf8");
const source = readFileSync("core/experiment/setting_table.cpp", "utf8");

const findCaptures = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
const findCodeSpans = (text = "") => findCaptures(text, /`([^`]+)`/g);

/** The cells of each table row under a second-level heading. */
function getSectionRows(heading: string): string[][] {
  const section = manual.split(/^## /m).find((text) => text.startsWith(`${heading}\n`)) ?? "";
  return findCaptures(section, /^\|(.*)\|$/gm).map((row) => row.split("|").map((cell) => cell.trim()));
}

const modelRows = getSectionRows("Model settings");
const settingRows = new Map(
  modelRows.flatMap(([name, ...cells]) => findCodeSpans(name).map((key) => [key, cells] as const)),
);
const MODEL_KEYS = ["type", "base", "members", "weights", "seed_indices", "meta", "splits", "unused"];
const minimal = { data: { sample: "moons" }, model: { type: "cart" } };

/** Parses the accepted keys from the error message for an unknown key in `part`. */
async function getAcceptedKeys(part: object): Promise<string[]> {
  const { stderr } = await runExperiment({ ...minimal, ...part });
  return /The keys here are: (.*)\./.exec(stderr)?.[1]?.split(", ") ?? assert.fail(stderr);
}

test("every setting is documented with its choices, and no other", () => {
  const settings = source.split(/case Setting::/).slice(1);
  const names = settings.map((entry) => findCaptures(entry, /\.name = "(\w+)"/g).join());
  assert.ok(names.includes("max_depth"));
  assert.deepEqual([...settingRows.keys()].sort(), names.toSorted());
  for (const [index, name] of names.entries()) {
    const choices = findCaptures(settings[index] ?? "", /\{"(\w+)", "[\w.]+"_t/g);
    assert.deepEqual(findCodeSpans(settingRows.get(name)?.[1]).sort(), choices.sort(), name);
  }
});

test("each model type takes the settings documented for it", async () => {
  const { stderr } = await runExperiment({ ...minimal, model: { type: "?" } });
  const types = /one of:? (.*), but/.exec(stderr)?.[1]?.split(", ") ?? assert.fail(stderr);
  const parseModelTypes = (cell = "") =>
    cell
      .split(", ")
      .flatMap((item) => findCodeSpans(modelRows.find(([group]) => group === item)?.[1] ?? item));
  for (const type of types) {
    const acceptedKeys = await getAcceptedKeys({ model: { type, unknown: 1 } });
    const documented = [...settingRows].filter(([, [users]]) => parseModelTypes(users).includes(type));
    assert.deepEqual(
      documented.map(([name]) => name).sort(),
      acceptedKeys.filter((key) => !MODEL_KEYS.includes(key)).sort(),
      type,
    );
  }
});

test("every other key of the file is documented", async () => {
  const top = await getAcceptedKeys({ unknown: 1 });
  const data = await getAcceptedKeys({ data: { ...minimal.data, unknown: 1 } });
  const split = await getAcceptedKeys({ split: { unknown: 1 } });
  const keys = [
    ...top.filter((key) => !["data", "split", "model"].includes(key)),
    ...data.map((key) => `data.${key}`),
    ...split.map((key) => `split.${key}`),
    ...MODEL_KEYS.map((key) => `model.${key}`),
  ];
  assert.deepEqual(
    getSectionRows("The file")
      .flatMap(([key]) => findCodeSpans(key))
      .sort(),
    keys.sort(),
  );
});

test("the examples run", async () => {
  const examples = findCaptures(manual, /```json\n([^`]*)```/g);
  assert.notEqual(examples.length, 0);
  for (const example of examples) {
    const { status, stderr } = await runExperiment(JSON.parse(example));
    assert.equal(status, 0, stderr);
  }
});
