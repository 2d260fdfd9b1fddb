// Times grading 300 submissions of ten questions, through the page and the command line.
import { strToU8, zipSync } from "fflate";
import { makeTextFile, startSite } from "../browser/driver.ts";
import { runCli } from "../cli/coppice.ts";
import { formatHeader, formatNumber, formatRow } from "./report.ts";

const STUDENT_COUNT = 300;
const PATHS_BY_MODEL = [
  [{ type: "c45" }, ["tree/impurity", "tree/feature", "tree/threshold", "test/accuracy"]],
  [{ type: "cart", prune: "cost_complexity", alpha: "cv" }, ["leaves", "test/accuracy"]],
  [{ type: "adaboost", size: 10 }, ["rounds/0/error", "rounds/1/alpha"]],
  [{ type: "random_forest" }, ["oob/accuracy", "test/accuracy"]],
] as const;

function makeFiles(sample: string) {
  const steps = PATHS_BY_MODEL.flatMap(([model, paths]) =>
    paths.map((path, index) => ({
      ...(index === 0 && { state: { data: { sample }, split: { test: 0.3 }, model } }),
      question: { answer_path: path === "tree/threshold" && sample === "watermelon" ? "depth" : path },
    })),
  );
  const answers = Object.fromEntries(steps.map((_, index) => [`q${index + 1}`, "0.5"]));
  const submissions = Array.from({ length: STUDENT_COUNT }, (_, index) => [
    `${index}.json`,
    strToU8(JSON.stringify({ lesson: "bench", student: { id: index, name: "N" }, answers })),
  ]);
  return {
    "lesson.json": JSON.stringify({ id: "bench", mode: "graded", variant: { rows: 0.8 }, steps }),
    "class.zip": zipSync(Object.fromEntries(submissions)),
  };
}

async function measureSeconds(action: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  await action();
  return formatNumber((performance.now() - start) / 1000);
}

export async function timeGrading(): Promise<void> {
  console.log(`\n## Grading\n\n${formatHeader("Table", "Page, s", "Command line, s")}`);
  const site = await startSite();
  for (const sample of ["watermelon", "iris"]) {
    const files = makeFiles(sample);
    const app = await site.open();
    await app.upload(makeTextFile("lesson.json", files["lesson.json"]));
    await app.click("course.mode.2");
    const pageSeconds = await measureSeconds(async () => {
      await app.upload(makeTextFile("class.zip", Buffer.from(files["class.zip"])), "grading.add");
      await app.page.getByText(`${STUDENT_COUNT} submissions graded`).waitFor({ state: "attached" });
    });
    await app.close();
    const cliSeconds = await measureSeconds(async () => {
      const { status, stderr } = await runCli(["grade", ...Object.keys(files)], files);
      if (status !== 0) throw new Error(stderr);
    });
    console.log(formatRow(sample, pageSeconds, cliSeconds));
  }
  await site.close();
}
