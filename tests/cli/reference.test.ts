// Runs every reference case through the built API, in this one process.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, test } from "node:test";
import { compare, InputError, inspect, run, vote } from "../../dist/api.mjs";
import { type Check, findMismatch } from "./reference-check.ts";

type Case = { id: string; checks?: Check[]; error_mentions?: string[] } & (
  | { command: "inspect"; file: string; test_file?: string }
  | { command: "run" | "vote" | "compare"; arguments?: string[]; input: { data?: Record<string, string> } }
);

const ROOT = "tests/reference";

const readTable = (name: string) => readFileSync(`${ROOT}/data/${name}`);

function runCase(testCase: Case): Promise<unknown> {
  if (testCase.command === "inspect") {
    const { file, test_file } = testCase;
    return inspect(readTable(file), { full: true, test: test_file ? readTable(test_file) : undefined });
  }
  if (testCase.command === "vote") return vote(testCase.input);
  const files = Object.entries(testCase.input.data ?? {}).filter(([key]) => key.endsWith("file"));
  const tables = Object.fromEntries(files.map(([, name]) => [name, readTable(name)]));
  if (testCase.command === "compare") return compare(testCase.input, { tables });
  return run(testCase.input, { tables, full: true, explain: testCase.arguments?.includes("--explain") });
}

async function verifyCase(testCase: Case): Promise<void> {
  const { error_mentions: words, checks } = testCase;
  if (words) {
    return assert.rejects(runCase(testCase), (error: Error) => {
      for (const word of words) assert.ok(error.message.includes(word), `no ${word} in: ${error.message}`);
      return error instanceof InputError;
    });
  }
  assert.ok(checks?.length, "the case checks nothing");
  const output = await runCase(testCase);
  const mismatches = checks.flatMap((check) => {
    const mismatch = findMismatch(output, check);
    return mismatch ? [`${check.path} ${mismatch}`] : [];
  });
  assert.deepEqual(mismatches, []);
}

const groups = readdirSync(`${ROOT}/cases`).filter((name) => name.endsWith(".json"));
assert.notEqual(groups.length, 0);
for (const group of groups) {
  describe(basename(group, ".json"), () => {
    const cases: Case[] = JSON.parse(readFileSync(`${ROOT}/cases/${group}`, "utf8"));
    assert.notEqual(cases.length, 0);
    for (const testCase of cases) test(testCase.id, () => verifyCase(testCase));
  });
}

test("a check passes only on the value that it names", () => {
  const output = { rounds: [{ z: 0.5, alpha: null }, { z: 1 }], notices: ["a b", "c"] };
  const expectations: [Check, boolean][] = [
    [{ path: "rounds/*/z", is: [0.5 + 1e-10, "*"] }, true],
    [{ path: "rounds/*/z", is: [0.5 + 1e-8, "*"] }, false],
    [{ path: "rounds/*/z", is: [0.5] }, false],
    [{ path: "rounds/0/z", is: 0.5 + 1e-10, within: 0 }, false],
    [{ path: "rounds/-1/z", is: 1.05, within: 0.1 }, true],
    [{ path: "rounds/1/z", is: "1" }, false],
    [{ path: "rounds/#", between: [2, 2] }, true],
    [{ path: "rounds/#", between: [3, 4] }, false],
    [{ path: "rounds/0/alpha", is: null }, true],
    [{ path: "rounds/0/alpha", between: [-1, 1] }, false],
    [{ path: "rounds/1/alpha", is: null }, false],
    [{ path: "rounds/*/alpha", is: "*" }, false],
    [{ path: "rounds/2", is: "*" }, false],
    [{ path: "notices", mentions: ["a", "b"] }, true],
    [{ path: "notices", mentions: ["a", "c"] }, false],
  ];
  for (const [check, passes] of expectations) {
    assert.equal(findMismatch(output, check) === undefined, passes, JSON.stringify(check));
  }
});
