// Projects saved by earlier releases must keep their meaning; see tests/projects/README.md.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { findFragment, unpackLink } from "../../shell/share/link.ts";
import { runCli } from "./coppice.ts";

const readFixture = (name: string) => readFileSync(`tests/projects/${name}`, "utf8");
const scores: Record<string, { train: number; test: number }> = JSON.parse(readFixture("scores.json"));

test("every released link has its recorded scores", () => {
  const links = readdirSync("tests/projects").filter((name) => name.endsWith(".link"));
  assert.deepEqual(
    links.sort(),
    Object.keys(scores).map((name) => `${name}.link`),
  );
});

for (const [name, recorded] of Object.entries(scores)) {
  test(`the released ${name} project opens as a link and as a file`, async () => {
    const link = readFixture(`${name}.link`).trim();
    const unpacked = unpackLink(findFragment(link) ?? "");
    assert.ok("project" in unpacked);
    assert.deepEqual(
      JSON.parse(new TextDecoder().decode(unpacked.project)),
      JSON.parse(readFixture(`${name}.json`)),
    );
    for (const source of [link, resolve(`tests/projects/${name}.json`)]) {
      const { stdout, stderr } = await runCli(["run", source, "--json"]);
      assert.equal(stderr, "");
      for (const [part, expected] of Object.entries(recorded)) {
        const { accuracy, mse } = JSON.parse(stdout)[part];
        assert.ok(Math.abs((accuracy ?? mse) - expected) < 1e-12, `${part}: ${accuracy ?? mse}`);
      }
    }
  });
}

test("the released projects use every key of a page, and the manual has each", async () => {
  const manual = readFileSync("docs/sharing.md", "utf8");
  const pages = Object.keys(scores).map((name) => JSON.parse(readFixture(`${name}.json`)).page);
  for (const part of ["", "voting", "compare", "brief"]) {
    const page = part ? { [part]: { unknown: 1 } } : { unknown: 1 };
    const { stderr } = await runCli(["report", "input.json"], {
      "input.json": JSON.stringify({ data: { sample: "weather" }, model: { type: "id3" }, page }),
    });
    const keys = /The keys here are: (.*)\./.exec(stderr)?.[1]?.split(", ") ?? assert.fail(stderr);
    const used = new Set(pages.flatMap((page) => Object.keys((part ? page[part] : page) ?? {})));
    assert.deepEqual([...used].sort(), keys.toSorted());
    for (const key of keys) assert.ok(manual.includes(`\`${part ? `${part}.` : ""}${key}\``), key);
  }
});
