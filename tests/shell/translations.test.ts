// Checks every catalog in assets/translations against the keys that the sources use; see
// core/support/localized_text.h.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, test } from "node:test";
import { BUNDLED_LESSONS } from "../../shell/bundled-lessons.ts";

const readFile = (path: string) => readFileSync(path, "utf8");
const findCaptures = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
const findInFiles = (glob: string, pattern: RegExp) =>
  globSync(glob).flatMap((path) => findCaptures(readFile(path), pattern));

// Comments and other literals are matched too, so that nothing inside them counts as a use.
const CPP_TOKEN = /\/\/.*|'(?:[^'\\\n]|\\.)'|"((?:[^"\\\n]|\\.)+)"_t\b|"(?:[^"\\\n]|\\.)*"/g;
const usedKeys = new Set([
  ...findInFiles("{core,web}/**/*.{cpp,h}", CPP_TOKEN),
  ...findInFiles("shell/**/*.ts", /"(startup\.\w+)"/g),
]);
const catalogPaths = globSync("assets/translations/*.json");
const english: Record<string, string> = JSON.parse(readFile("assets/translations/en.json"));

const listPlaceholders = (template = "") => [...new Set(findCaptures(template, /\{(\d)\}/g))].sort().join();

function isMalformed(template: string): boolean {
  const plainText = template.replaceAll(/\{\d(\|[^{}|]*\|[^{}|]*)?\}/g, "");
  return plainText.includes("{") || plainText.split("*").length % 2 === 0;
}

test("the scan finds keys in C++ and TypeScript", () => {
  assert.ok(usedKeys.has("setting.max_depth.help") && usedKeys.has("startup.crashed"));
});

test("the language table has one row for each catalog, under the catalog's code", () => {
  assert.deepEqual(
    findInFiles("core/support/language.cpp", /\{"([\w-]+)",/g).sort(),
    catalogPaths.map((path) => basename(path, ".json")).sort(),
  );
  const rows = readFile("shell/catalogs.ts").matchAll(/(\w+): \(\) => import\("\.\.\/assets\/(.+?)"/g);
  assert.deepEqual(
    [...rows].map(([, code, path]) => `${code} assets/${path}`).sort(),
    catalogPaths.map((path) => `${basename(path, ".json")} ${path}`).sort(),
  );
});

test("every built-in lesson text is in Chinese too", () => {
  const untranslated: string[] = [];
  JSON.parse(JSON.stringify(BUNDLED_LESSONS), (_, value) => {
    if (value?.en && !value.zh) untranslated.push(value.en);
    return value;
  });
  assert.deepEqual(untranslated, []);
});

for (const path of catalogPaths) {
  describe(path, () => {
    const catalog: Record<string, string> = JSON.parse(readFile(path));
    const findKeys = (predicate: (key: string, template: string) => boolean) =>
      Object.entries(catalog).flatMap(([key, template]) => (predicate(key, template) ? [key] : []));

    test("has every key that the sources use", () => {
      assert.deepEqual(
        [...usedKeys].filter((key) => !catalog[key]),
        [],
      );
    });

    test("has no unused key", () => {
      assert.deepEqual(
        findKeys((key) => !usedKeys.has(key.replace(/^on_page\./, ""))),
        [],
      );
    });

    test("defines no key twice", () => {
      // JSON.parse keeps only the last of two equal keys.
      assert.equal(findCaptures(readFile(path), /^ {2}"(.+?)":/gm).length, Object.keys(catalog).length);
    });

    test("uses the same placeholders as English", () => {
      assert.deepEqual(
        findKeys((key, template) => listPlaceholders(template) !== listPlaceholders(english[key])),
        [],
      );
    });

    test("has well-formed placeholders and paired emphasis marks", () => {
      assert.deepEqual(
        findKeys((_, template) => isMalformed(template)),
        [],
      );
    });
  });
}
