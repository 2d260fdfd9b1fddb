// Checks that every path and identifier that core/README.md names exists.
import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { test } from "node:test";

const readme = readFileSync("core/README.md", "utf8");
const findMatches = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
const findCodeSpans = (text: string) => findMatches(text, /`([^`]+)`/g);
const isPath = (span: string) => span.includes("/");
const readCode = (path: string) => readFileSync(path, "utf8").replaceAll(/\/\/.*/g, "");

/** Matches a type or function definition, but not a call: a return type or `Class::` must precede the name. */
const hasDefinition = (code: string, name: string) =>
  new RegExp(`(class|struct) ${name} [{:]|[\\w>&*]( | \\w+::)${name}\\([^;{]*\\)[\\w\\s]*\\{`).test(code);

test("every path and link in core/README.md exists", () => {
  const paths = [...findCodeSpans(readme).filter(isPath), ...findMatches(readme, /\]\(([^)#]+)/g)];
  assert.deepEqual(
    paths.filter((path) => path !== "core/" && !existsSync(`core/${path}`)),
    [],
  );
});

test("each table row of core/README.md names definitions in its file", () => {
  const rows = readme.split("\n").filter((line) => line.startsWith("|") && line.includes("`"));
  assert.ok(rows.length > 0);
  for (const row of rows) {
    const [path, ...names] = findCodeSpans(row);
    assert.ok(names.length > 0, `no function in: ${row}`);
    const code = readCode(`core/${path}`);
    for (const name of names) assert.ok(hasDefinition(code, name), `core/${path} does not define ${name}`);
  }
});

test("every other identifier in core/README.md occurs in the code", () => {
  const identifiers = new Set(
    globSync("core/**/*.{cpp,h}").flatMap((path) => readCode(path).match(/\w+/g) ?? []),
  );
  assert.deepEqual(
    findCodeSpans(readme).filter((span) => !isPath(span) && !identifiers.has(span)),
    [],
  );
});
