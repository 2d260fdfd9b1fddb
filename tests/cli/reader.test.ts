import assert from "node:assert/strict";
import { test } from "node:test";
import { type ImportOptions, readTable } from "../../shell/import/reader.ts";
import { engine } from "../shell/engine.ts";

const importText = async (text: string, options: ImportOptions = {}, reference?: Uint8Array) =>
  Buffer.from(await readTable(engine, { bytes: Buffer.from(text), options, reference }));
// Only the core can deserialize a table, but its values and message keys appear verbatim in the bytes.
const encodeDoubles = (...values: number[]) => Buffer.from(Float64Array.from(values).buffer);

test("serializes a table according to the import options", async () => {
  assert.ok((await importText("1.5\n2.5\n3.5")).includes(encodeDoubles(1.5, 2.5, 3.5)));
  const withHeader = await importText("1.5\n2.5\n3.5", { header: true });
  assert.ok(withHeader.includes(encodeDoubles(2.5, 3.5)) && !withHeader.includes(encodeDoubles(1.5)));
});

test("reads a holdout file against the serialized training table, and serializes an error", async () => {
  const reference = await importText("x,y\n1,a\n2,b");
  assert.ok((await importText("y,x\na,7\nb,8", {}, reference)).includes(encodeDoubles(7, 8)));
  assert.ok((await importText("y,x\na,ten", {}, reference)).includes("companion.not_a_number"));
});
