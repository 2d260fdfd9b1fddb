import assert from "node:assert/strict";
import { test } from "node:test";
import { splitToRows } from "./split-helpers.ts";

test("the escaped cells of an export are literal", async () => {
  const { rows, quoted } = await splitToRows(`\uFEFF#,y\r\n1,"'+"\r\n2,"' a,b"\r\n3,'tis\r\n`);
  assert.deepEqual(rows, ["#/y", "1/+", "2/ a,b", "3/'tis"]);
  assert.equal(quoted, "00020200");
});

test("the files of other programs keep their apostrophes", async () => {
  for (const [csv, expected] of [
    [`\uFEFFx,y\r\n1,'+\r\n`, "1/'+"],
    [`\uFEFFx,y\r\n1,"'=a,b"\r\n`, "1/'=a,b"],
    [`\uFEFF"x","y"\r\n1,"'+"\r\n`, "1/'+"],
    [`\uFEFFx,y\r\n"1","'+"\r\n`, "1/'+"],
    [`x,y\r\n1,"'+"\r\n`, "1/'+"],
    [`\uFEFFx,y\n1,"'+"\n`, "1/'+"],
  ] as const)
    assert.equal((await splitToRows(csv)).rows[1], expected, csv);
});
