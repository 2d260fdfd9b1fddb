// Tests the lesson panel. tests/web/app/lessons_test.cpp checks every step and answer of every lesson.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BUNDLED_LESSONS } from "../../shell/bundled-lessons.ts";
import { type AppPage, startSite } from "./driver.ts";

type Language = "en" | "zh";
type Translations = Record<Language, string>;

interface Question {
  choices?: Translations[];
  answer: number;
  within?: number;
  because: Translations;
}

interface Lesson {
  id: string;
  steps: { text: Translations; question?: Question }[];
}

const lessons = BUNDLED_LESSONS as Lesson[];
const site = await startSite();
after(() => site.close());

const stripEmphasis = (text: string) => text.replaceAll("*", "");

// This lesson has numeric questions, a choice question and a step without a question.
const lesson = lessons.find(({ id }) => id === "overfitting-and-pruning") ?? assert.fail();

/** Follows the instructions of the step at `stepIndex`, and checks the score that it refers to. */
async function performStep(student: AppPage, stepIndex: number): Promise<void> {
  if (stepIndex === 1) await student.selectOption("model.pre_prune", /validation|验证集/);
  if (stepIndex === 2) for (let count = 0; count < 5; count++) await student.click("steps.next");
  const expectedScore = [/42\.9%/, /71\.4%/, /71\.4%/][stepIndex];
  if (expectedScore) assert.match(await student.getText("score.validation"), expectedScore);
}

async function submitAnswer(student: AppPage, question: Question, answer: number): Promise<void> {
  if (question.choices) await student.click(`lesson.choice.${answer}`);
  else await student.type("lesson.answer", String(answer));
}

async function checkQuestion(student: AppPage, question: Question, language: Language) {
  const { choices, answer, within = 0 } = question;
  const because = stripEmphasis(question.because[language]);
  await submitAnswer(student, question, choices ? (answer + 1) % choices.length : answer + 2 * within + 0.01);
  assert.ok(!(await student.getText("lesson.feedback")).includes(because));
  assert.equal(await student.getLocator("lesson.next").isDisabled(), true);
  await submitAnswer(student, question, answer);
  assert.ok((await student.getText("lesson.feedback")).includes(because));
}

// Chromium draws in software here, so fewer pixels make the many clicks cheaper.
const LOW_RESOLUTION = { deviceScaleFactor: 0.5 };

test("a lesson plays to its end in Chinese", async () => {
  const language = "zh";
  const student = await site.open({ ...LOW_RESOLUTION, locale: language });
  try {
    await student.click("screen.lessons");
    await student.click(`lesson.${lesson.id}`);
    for (const [index, step] of lesson.steps.entries()) {
      assert.equal(await student.getText("lesson.text"), stripEmphasis(step.text[language]));
      assert.equal(await student.hasElement("notice.only.note"), false, "the step's model cannot be trained");
      await performStep(student, index);
      if (step.question) await checkQuestion(student, step.question, language);
      await student.click("lesson.next");
    }
    assert.ok(await student.hasElement(`lesson.${lesson.id}`), "the last step leads back to the list");
  } finally {
    await student.close();
  }
});

test("a student who is stuck can reveal the answer, go forward and back, and leave", async () => {
  const student = await site.open(LOW_RESOLUTION);
  await student.click("screen.lessons");
  for (const { id } of lessons) assert.ok(await student.hasElement(`lesson.${id}`), id);
  await student.click("lesson.entropy-and-gain");
  await student.type("lesson.answer", "no idea");
  assert.match(await student.getText("lesson.feedback"), /^This cannot be read as a number/);
  await student.type("lesson.answer", "0.652");
  assert.match(await student.getText("lesson.feedback"), /^Not quite\. Check the logarithm's base/);
  await student.click("lesson.reveal");
  assert.match(await student.getText("lesson.feedback"), /^The answer is 0\.94\./);
  await student.click("lesson.next");
  assert.match(await student.getText("lesson.title"), /2 of 4$/);
  await student.click("lesson.back");
  assert.match(await student.getText("lesson.title"), /1 of 4$/);
  await student.click("lesson.leave");
  assert.equal(await student.hasElement("lesson.text"), false);
  await student.close();
});
