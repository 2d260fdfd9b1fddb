// Packs the build, installs the tarball offline in an empty directory, and uses it from there.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type * as Api from "../../shell/api/coppice.d.ts";

const root = await mkdtemp(join(tmpdir(), "coppice-package-"));
after(() => rm(root, { recursive: true }));
const [packageDirectory, consumerDirectory] = [join(root, "checkout"), join(root, "course")];
const command = join(consumerDirectory, "node_modules/.bin/coppice");

async function runProgram(program: string, args: string[], cwd = consumerDirectory): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 })).stdout;
}

// A stub for ./dev, since the real one would rewrite dist/ while other tests use it.
await cp("package.json", join(packageDirectory, "package.json"));
await cp("dist", join(packageDirectory, "built"), { recursive: true });
await writeFile(join(packageDirectory, "dev"), '[ "$1" = build ] && cp -R built dist');
const tarball = (await runProgram("npm", ["pack", "--silent"], packageDirectory)).trim();
await mkdir(consumerDirectory);
await writeFile(join(consumerDirectory, "package.json"), '{"type": "module"}');
await runProgram("npm", ["install", "--offline", "--no-audit", join(packageDirectory, tarball)]);
await writeFile(join(consumerDirectory, "entry.js"), 'export * from "coppice";');
const api: typeof Api = await import(pathToFileURL(join(consumerDirectory, "entry.js")).href);

const weather = await readFile("assets/datasets/weather.csv", "utf8");
const experiment = { data: { file: "weather.csv" }, model: { type: "id3" } } as const;
const tables = { "weather.csv": weather };
await writeFile(join(consumerDirectory, "weather.csv"), weather);
await writeFile(join(consumerDirectory, "id3.json"), JSON.stringify(experiment));

test("the package holds the licences", async () => {
  const notices = await readFile(join(consumerDirectory, "node_modules/coppice/dist/notices.txt"), "utf8");
  assert.match(notices, /The Coppice contributors/);
});

const stripTiming = (result: Api.RunResult) => ({ ...result, timing: undefined });

test("the package has no dependencies", async () => {
  const installed = await readdir(join(consumerDirectory, "node_modules"));
  assert.deepEqual(
    installed.filter((name) => !name.startsWith(".")),
    ["coppice"],
  );
});

test("the command and the API grow the same tree", async () => {
  const result = await api.run(experiment, { tables, full: true });
  assert.equal(result.tree?.feature, "outlook");
  const stdout = await runProgram(command, ["run", "id3.json", "--json", "--full"]);
  assert.deepEqual(stripTiming(JSON.parse(stdout)), stripTiming(result));
});

test("the command's threads and the API grow the same forest", async () => {
  const forest = { data: { sample: "wine" }, model: { type: "random_forest", size: 20 } } as const;
  await writeFile(join(consumerDirectory, "forest.json"), JSON.stringify(forest));
  const stdout = await runProgram(command, ["run", "forest.json", "--json", "--full", "--threads", "2"]);
  assert.deepEqual(stripTiming(JSON.parse(stdout)), stripTiming(await api.run(forest, { full: true })));
});

test("a link embeds its table, and the CLI and API produce the same link and report", async () => {
  const page = "https://example.org/trees/";
  const link = await api.link(experiment, { tables, page });
  assert.equal(await runProgram(command, ["link", "id3.json", "--page", page]), `${link}\n`);
  const { rows, accuracy } = (await api.run(link)).train;
  assert.deepEqual([rows, accuracy], [14, 1]);
  const report = await api.report(link, { page, language: "zh" });
  assert.match(report, /信息增益/);
  assert.equal(await runProgram(command, ["report", "id3.json", "--page", page, "--language", "zh"]), report);
});

test("the CLI and API combine votes identically", async () => {
  const members = [0.6, 0.55, 0.1].map((probability) => ({
    probabilities: [[probability, 1 - probability]],
  }));
  const table = { classes: ["a", "b"], members };
  const result = await api.vote(table);
  assert.deepEqual([result.rules.plurality?.predictions, result.rules.soft?.predictions], [["a"], ["b"]]);
  await writeFile(join(consumerDirectory, "votes.json"), JSON.stringify(table));
  assert.deepEqual(JSON.parse(await runProgram(command, ["vote", "votes.json", "--json"])), result);
});

test("the command serves the page", async (context) => {
  const server = spawn(command, ["serve", "--port", "0"]);
  context.after(() => server.kill());
  const url = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? assert.fail();
  const html = await (await fetch(url)).text();
  assert.match(html, /<canvas/);
  const moduleName = /coppice-\w+\.wasm/.exec(html)?.[0] ?? assert.fail("index.html names no module");
  assert.equal((await fetch(`${url}${moduleName}`)).headers.get("content-type"), "application/wasm");
});

test("rows keep their names, types and missing values", async () => {
  const rows = [
    { spam: "spam", "it's, 长": "a\\b 'c'", code: "07", size: 1e-7, seen: true },
    { spam: "ham", "it's, 长": "?", code: "7", size: Number.NaN, seen: false },
    { spam: "spam", "it's, 长": null, code: "7", size: -2 },
  ];
  const { columns } = await api.inspect(rows, { full: true });
  assert.deepEqual(Object.fromEntries(columns.map(({ name, values }) => [name, values])), {
    spam: ["spam", "ham", "spam"],
    "it's, 长": ["a\\b 'c'", "?", null],
    code: ["07", "7", "7"],
    size: [1e-7, null, -2],
    seen: ["true", "false", null],
  });
});

test("rows without a target are predicted", async () => {
  const known = [1, 2, 8, 9].map((x) => ({ x, size: x < 5 ? "small" : "large" }));
  const { test: part } = await api.run(
    { data: { file: "known", test_file: "new" }, model: { type: "cart" } },
    { tables: { known, new: [{ x: 7 }, { x: 0 }] }, full: true },
  );
  assert.deepEqual(part?.predictions, ["large", "small"]);
});

test("inspect reads bytes, and takes overrides", async () => {
  const bytes = await readFile("assets/datasets/weather.csv");
  assert.equal((await api.inspect(bytes, { test: weather })).test?.rows, 14);
  assert.equal((await api.inspect(bytes, { header: false })).rows, 15);
});

test("bad input is an InputError that names its cause", async () => {
  const cases: [() => Promise<unknown>, RegExp][] = [
    [() => api.run(experiment), /weather\.csv, which is not in tables/],
    [() => api.run({ ...experiment, model: { type: "id3", depth: 2 } }, { tables }), /depth/],
    [() => api.run("id3.json"), /an object or a Coppice link/],
    [() => api.inspect([]), /one object for each row/],
    [() => api.vote({ members: [] }), /members/],
    [() => api.link(experiment, { tables, page: "trees" }), /^page must be/],
  ];
  for (const [attempt, expectedError] of cases)
    await assert.rejects(
      attempt,
      (error) => error instanceof api.InputError && expectedError.test(error.message),
    );
});

test("the manual's examples type-check against the package, and print the documented output", async () => {
  const manual = await readFile("docs/api.md", "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1] ?? "");
  assert.notEqual(examples.length, 0);
  const misuse =
    'import { run } from "coppice";\n// @ts-expect-error\nrun({ data: {}, model: { type: "oak" } });';
  await writeFile(join(consumerDirectory, "misuse.ts"), misuse);
  for (const [index, example] of examples.entries()) {
    await writeFile(join(consumerDirectory, `example${index}.ts`), example);
    const expectedLines = [...example.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => `${match[1]}\n`);
    assert.equal(
      await runProgram(process.execPath, ["--input-type=module", "--eval", example]),
      expectedLines.join(""),
    );
  }
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };
  await writeFile(join(consumerDirectory, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  assert.equal(await runProgram(resolve("node_modules/.bin/tsc"), []), "");
});
