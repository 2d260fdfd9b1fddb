// Writing, handing out, answering and grading an assignment.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { packLink } from "../../shell/share/link.ts";
import { runCli } from "../cli/coppice.ts";
import { type AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();
const LESSON_PATH = "tests/lessons/week-3.json";

async function signIn(student: AppPage, id: string): Promise<void> {
  await student.type("student.id", id);
  await student.type("student.name", "张三");
  await student.click("student.start");
}

async function computeKey(lesson: string | Buffer, id: string) {
  const { stdout } = await runCli(["key", "l.json", "--student", id, "--json"], { "l.json": lesson });
  return JSON.parse(stdout).answers;
}

test("a teacher asks for a clicked number, and a student's answer to it is graded", async () => {
  const teacher = await site.current.open();
  await teacher.selectOption("data.table", /Weather/);
  await teacher.selectOption("more", "Add as a step");
  await teacher.typeLines("editor.text", "Grow the tree.\nUse *gain*.");
  await teacher.click("editor.section.1");
  await teacher.selectOption("editor.type", /^A number/);
  await teacher.click("picker.start");
  await teacher.click("why.why.table.row.0", 0.94);
  assert.equal(
    await teacher.getText("picker.answer"),
    "Answer: The root › outlook › Gain. Here it is 0.2467.",
  );
  await teacher.click("editor.mask");
  assert.match(await teacher.getText("editor.warning.0"), /can read the answer/);
  await teacher.click("editor.mask");
  await teacher.click("editor.section.2");
  await teacher.click("editor.card.quality.error");
  await teacher.reload();
  await teacher.click("editor.done");
  await teacher.click("teacher.back");
  await teacher.type("draft.name", "Week 3");
  await teacher.click("draft.variant");
  await teacher.click("draft.hand_out");
  const link = await teacher.getLocator("hand_out.address").inputValue();
  const expected = (await computeKey(await teacher.download(() => teacher.click("hand_out.lesson")), "s1"))
    .q1;
  await teacher.press("Escape");

  const student = await site.current.open({}, link);
  await signIn(student, " S1 ");
  assert.equal(await student.getText("lesson.text"), "Grow the tree.\nUse gain.");
  assert.equal(await student.hasElement("quality.tab.error"), false);
  assert.equal((await student.getRows("why.why.table")).find(([name]) => name === "outlook")?.at(-1), "?");
  assert.match(await student.exportCard("why", /CSV/), /^outlook,.*,\?\r$/m);
  await student.type("lesson.answer", expected.toFixed(3));
  await student.click("lesson.leave");
  await student.page.goto("about:blank");
  await student.page.goto(link);
  await student.waitUntilIdle();
  await student.type("student.id", "s1");
  await student.click("student.resume");
  await student.click("lesson.next");
  assert.match(await student.getText("hand_in.answer.0"), new RegExp(expected.toFixed(3)));
  await student.click("hand_in.link");
  const submissionLink = await student.getLocator("hand_in.address").inputValue();
  await student.close();

  await teacher.click("course.mode.2");
  await teacher.typeLines("grading.links", `Dear teacher,\n${submissionLink}\nThanks`);
  assert.deepEqual(await teacher.getRows("gradebook.table"), [["S1", "张三", "✓ 1", "1"]]);
  await teacher.close();
});

test("a zip is graded in spite of bad files, and the teacher's marks are kept and exported", async () => {
  const key = await computeKey(readFileSync(LESSON_PATH), "007");
  const makeSubmission = (id: string, name: string, lesson = "week-3") =>
    JSON.stringify({ version: 1, lesson, student: { id, name }, answers: { ...key, q5: "It has stumps." } });
  const zip = zipSync({
    "a/007.json": strToU8(makeSubmission("007", "=1+1")),
    "a/again.json": strToU8(makeSubmission("007", "Again")),
    "b/text.html": strToU8(
      `<a href="https://example.org/#${packLink(makeSubmission("s2", "<b>Bo</b>"))}">link</a>`,
    ),
    "cut.json": strToU8("{"),
    "week-2.json": strToU8(makeSubmission("s3", "Cy", "week-2")),
  });
  const teacher = await site.current.open();
  await teacher.upload(LESSON_PATH);
  await teacher.click("course.mode.2");
  await teacher.upload(makeTextFile("class.zip", Buffer.from(zip)), "grading.add");
  assert.match(
    await teacher.getText("teacher.summary"),
    /2 submissions graded.*2 answers to read · 3 files not graded$/,
  );
  assert.deepEqual((await teacher.getRows("gradebook.table"))[0], [
    "007",
    "=1+1",
    "✓ 2",
    "✓ 1",
    "✓ 1",
    "✓ 1",
    "to read",
    "5",
  ]);
  assert.match((await teacher.getTexts("graded_answer.only.line")).join(), new RegExp(key.q1.toFixed(3)));
  await teacher.click("grading.open");
  assert.ok((await teacher.getRows("why.why.table")).flat().includes(key.q1.toFixed(3)));
  assert.equal(await teacher.getLocator("screen.bagging").isDisabled(), false);
  await teacher.click("teacher.back");
  await teacher.click("grading.next");
  await teacher.type("grading.points", "2.5");
  await teacher.typeLines("grading.comment", "Say why.");
  await teacher.reload();

  const csv = await teacher.download(() => teacher.selectOption("grading.save", /CSV/));
  assert.equal(csv.toString().split("\r\n")[1], `"'007","'=1+1",2,1,1,1,2.5,7.5,,q5: Say why.`);
  const feedback = unzipSync(await teacher.download(() => teacher.selectOption("grading.save", /Feedback/)));
  assert.deepEqual(Object.keys(feedback), ["007 =1+1.txt", "s2 bBob.txt"]);
  assert.match(
    strFromU8(feedback["007 =1+1.txt"] ?? assert.fail()),
    /Total: 7\.5 of 8 points.*Comment: Say why\./s,
  );
  await teacher.click("gradebook.tab.rejected");
  assert.deepEqual(
    (await teacher.getTexts("rejected.")).filter((text) => text.startsWith("class.zip")),
    ["class.zip/a/again.json", "class.zip/cut.json", "class.zip/week-2.json"],
  );
  await teacher.close();
});

test("the HTML file works from a disk, keeps answers, and saves itself with another lesson", async (context) => {
  const directory = mkdtempSync(join(tmpdir(), "coppice-"));
  context.after(() => rmSync(directory, { recursive: true }));
  const openSavedPage = async (teacher: AppPage, name: string) => {
    await teacher.click("draft.hand_out");
    writeFileSync(join(directory, name), await teacher.download(() => teacher.click("hand_out.page")));
    await teacher.close();
    return site.current.open({}, pathToFileURL(join(directory, name)).href);
  };
  const teacher = await site.current.open();
  await teacher.upload(LESSON_PATH);
  const student = await openSavedPage(teacher, "first.html");
  await signIn(student, "s1");
  await student.type("lesson.answer", "2/3");
  await student.reload();
  await student.click("lesson.hand_in");
  const [file] = await Promise.all([student.page.waitForEvent("download"), student.click("hand_in.file")]);
  assert.equal(file.suggestedFilename(), "s1 张三 - Week 3 trees.json");
  assert.deepEqual(JSON.parse(readFileSync(await file.path(), "utf8")).answers, { q1: "2/3" });
  await student.press("Escape");

  await student.click("lesson.leave");
  await student.click("copy.assignment-splits");
  const next = await openSavedPage(student, "second.html");
  assert.equal(await next.getText("student.title"), "Assignment: choosing splits");
  await next.selectOption("more", "Open a link");
  await next.type("open_link.address", readFileSync("tests/lessons/week-3.link", "utf8"));
  assert.equal(await next.getText("student.title"), "Week 3: trees");
  await next.close();
});

test("practice names the quantity that a wrong answer is, and then shows the calculation", async () => {
  const state = { data: { sample: "weather" }, model: { type: "id3" } };
  const question = { text: "Gain?", answer_path: "tree/candidates/outlook/gain", mask: true };
  const student = await site.current.open(
    {},
    `${site.current.url}#${packLink(JSON.stringify({ id: "p", steps: [{ state, question }] }))}`,
  );
  await student.type("lesson.answer", "0.152");
  assert.equal(
    await student.getText("lesson.feedback"),
    "Not quite. 0.152 is another quantity: The root › humidity › Gain.",
  );
  assert.equal((await student.getRows("why.why.table"))[0]?.at(-1), "?");
  await student.type("lesson.answer", "２４.７％");
  assert.match(await student.getText("lesson.calculation"), /= 0\.247$/);
  assert.equal((await student.getRows("why.why.table"))[0]?.at(-1), "0.247");
  await student.close();
});
