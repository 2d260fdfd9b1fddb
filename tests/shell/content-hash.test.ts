import assert from "node:assert/strict";
import { test } from "node:test";
import { hashContent } from "../../shell/page/content-hash.ts";

test("content hashes equal those that stored tables have as keys, also over several steps", () => {
  assert.equal(hashContent("abc"), "31865f853a1d8e93c3ec3cd3f9b4c888");
  assert.equal(hashContent("决策树".repeat(300_001)), "3c3baade2c282073762ce370a8840e2a");
});
