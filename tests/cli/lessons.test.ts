// `coppice key` and `coppice grade`, and the released files in tests/lessons.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { grade, key, link, run } from "../../dist/api.mjs";
import { BUNDLED_LESSONS } from "../../shell/bundled-lessons.ts";
import { findAllFragments, findFragment, packLink, unpackLink } from "../../shell/share/link.ts";
import { runCli } from "./coppice.ts";

const readSample = (name: string) => readFileSync(`tests/lessons/${name}`, "utf8");
const lesson = JSON.parse(readSample("week-3.json"));
const makeSubmission = (id: string, answers: object = {}) => ({
  version: 1,
  lesson: "week-3",
  student: { id, name: "N" },
  answers,
});

test("the released lesson gives its recorded key, and its submissions their recorded grades", async () => {
  const files = Object.fromEntries(
    ["week-3.json", "s001.json", "s002.link"].map((name) => [name, readSample(name)]),
  );
  const expected = JSON.parse(readSample("expected.json"));
  assert.deepEqual(
    JSON.parse((await runCli(["key", "week-3.json", "--student", "s001", "--json"], files)).stdout),
    expected.key,
  );
  assert.deepEqual(
    JSON.parse((await runCli(["grade", "week-3.json", "s001.json", "s002.link", "--json"], files)).stdout),
    expected.grades,
  );
});

test("without a student, the key is what run gives", async () => {
  const { rounds } = await run(lesson.steps[2].state, { full: true });
  assert.equal((await key(lesson)).answers.q3, rounds?.[1]?.alpha);
});

test("an ID is trimmed and case-folded in any script", async () => {
  assert.deepEqual(
    await key(lesson, { student: " ÉLAN-Straße\u3000" }),
    await key(lesson, { student: "élan-STRASSE" }),
  );
  assert.notDeepEqual(await key(lesson, { student: "élan" }), await key(lesson, { student: "elan" }));
  assert.notDeepEqual(
    await key(lesson, { student: "a" }),
    await key({ ...lesson, id: "week-4" }, { student: "a" }),
  );
});

test("only a submission's answers count", async () => {
  const { answers } = await key(lesson, { student: "a" });
  const forged = {
    ...makeSubmission("b", { q1: answers.q1, q9: 1 }),
    total: 8,
    points: { q5: 3 },
    states: 3,
  };
  const { students } = await grade(lesson, [makeSubmission("a", answers), forged]);
  assert.deepEqual(
    students.map(({ total }) => total),
    [5, 0],
  );
});

test("each bad file is named, and the others are still graded", async () => {
  const damagedZip = zipSync({
    "a.json": strToU8(JSON.stringify(makeSubmission("z")).repeat(9)),
    "b.json": strToU8(JSON.stringify(makeSubmission("b"))),
  });
  damagedZip.fill(0xff, 36, 46);
  const files = {
    "l.json": JSON.stringify(lesson),
    "a.json": `\uFEFF${JSON.stringify(makeSubmission("a"))}`,
    "twice.json": JSON.stringify(makeSubmission(" A")),
    "cut.txt": `https://example.org/#${packLink(JSON.stringify(makeSubmission("c"))).slice(0, -20)}`,
    "deep.json": `{"answers": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    "photo.png": new Uint8Array([137, 80, 78, 71]),
    "not.zip": "text",
    "part.zip": damagedZip,
    "bomb.zip": zipSync({ "big.json": new Uint8Array(5 * 2 ** 20) }),
  };
  const args = ["grade", "l.json", ...Object.keys(files), "absent.json"];
  const { students, errors } = JSON.parse((await runCli([...args, "--json"], files)).stdout);
  assert.deepEqual(
    students.map(({ id }: { id: string }) => id),
    ["a", "b"],
  );
  const causes = {
    "l.json": /not a submission/,
    "twice.json": /duplicate.*a\.json/,
    "cut.txt": /cut off|truncated|incomplete/,
    "deep.json": /answers must be/,
    "photo.png": /not a submission/,
    "not.zip": /damaged/,
    "part.zip/a.json": /damaged/,
    "bomb.zip/big.json": /4 MB/,
    "absent.json": /does not exist/,
  };
  assert.deepEqual(
    errors.map(({ file }: { file: string }) => file),
    Object.keys(causes),
  );
  for (const [index, cause] of Object.values(causes).entries()) assert.match(errors[index].message, cause);
  const { status, stdout, stderr } = await runCli(args, files);
  assert.equal(status, 0);
  assert.match(stdout, /Student ID,Name,q1,q2,q3,q4,q5,Total,.*\r\na,N,0,0,0,0,0,0,/);
  assert.equal(stderr.trim().split("\n").length, errors.length);
});

test("a fault of the lesson is an input error that names its question", async () => {
  const faulty = structuredClone(lesson);
  faulty.steps[0].question.answer_path = "tree/candidates/height/gain";
  await assert.rejects(key(faulty), { name: "InputError", message: /^q1: .*height/ });
  await assert.rejects(grade(faulty, []), { name: "InputError", message: /^q1: / });
});

test("the students' link has no answers, and cannot give a key", async () => {
  const unpacked = unpackLink(findFragment(await link(lesson)) ?? "");
  const json = "project" in unpacked ? new TextDecoder().decode(unpacked.project) : assert.fail();
  assert.doesNotMatch(json, /"answer":|because|private note/);
  await assert.rejects(key(JSON.parse(json)), /students' copy/);
});

test("links are found in a list, in prose and across line breaks", () => {
  const [first = "", second = ""] = ["a", "b"].map((id) => packLink(JSON.stringify(makeSubmission(id))));
  const wrapped = second.replace(/.{40}/g, "$&\r\n");
  assert.deepEqual(
    findAllFragments(
      `See https://x.org/#${first}.\nhttps://x.org/#${wrapped}\nThanks, coppice.html#${first}`,
    ),
    [first, second],
  );
});

test("every file in assets/lessons is bundled, in order", () => {
  const files = readdirSync("assets/lessons").map((name) =>
    JSON.parse(readFileSync(`assets/lessons/${name}`, "utf8")),
  );
  assert.deepEqual(BUNDLED_LESSONS, files);
});
