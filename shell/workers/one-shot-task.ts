// One-shot tasks that would block the main thread. Each runs in its own worker, which isolates out-of-memory
// failures.
import { zipSync } from "fflate";
import { provideCatalogs } from "../catalogs.ts";
import { provideDatasets } from "../datasets.ts";
import { type Engine, startEngine } from "../engine.ts";
import type { ReadRequest } from "../import/reader.ts";
import { makeSklearnFiles } from "../sklearn-script.ts";

interface ProjectTask {
  project: Blob;
  languageCode: string;
}

export interface AnimationFrames {
  width: number;
  height: number;
  /** RGBA pixels, and milliseconds. */
  frames: { data: Uint8ClampedArray<ArrayBuffer>; delay: number }[];
}

export type OneShotTask =
  | { read: ReadRequest }
  | { report: ProjectTask & { link: string } }
  | { score: ProjectTask }
  | { sklearn: ProjectTask }
  | { lessonRequest: Uint8Array }
  | { zip: Record<string, string> }
  | { animation: AnimationFrames };
/** `isInputError` marks an error that the module reported itself, as opposed to a failure of the worker. */
export type OneShotReply = { bytes: Uint8Array<ArrayBuffer> } | { error: string; isInputError?: true };

function writeReport(engine: Engine, project: ArrayBuffer, link: string, languageCode: string): OneShotReply {
  let bytes = new Uint8Array();
  const error = engine.writeReport(project, link, languageCode, (view) => {
    bytes = view.slice();
  });
  return error ? { error, isInputError: true } : { bytes };
}

/** The bytes are the script, or a zip archive if it needs a CSV file beside it. */
async function writeSklearnScript(
  engine: Engine,
  { project, languageCode }: ProjectTask,
): Promise<OneShotReply> {
  const controller = new engine.RunController();
  const error = controller.openExperiment(await project.arrayBuffer(), true, false);
  const files = error ? { error } : makeSklearnFiles(controller, languageCode);
  if ("error" in files) return { error: files.error, isInputError: true };
  const encoder = new TextEncoder();
  if (!files.csv) return { bytes: encoder.encode(files.script) };
  return {
    bytes: zipSync({
      "model.py": encoder.encode(files.script),
      "model.rows.csv": encoder.encode(files.csv),
    }).slice(),
  };
}

export async function runOneShotTask(
  module: WebAssembly.Module,
  task: OneShotTask,
  screens?: WebAssembly.Module,
): Promise<OneShotReply> {
  try {
    if ("zip" in task) {
      const files = Object.entries(task.zip).map(([name, text]) => [name, new TextEncoder().encode(text)]);
      return { bytes: zipSync(Object.fromEntries(files)).slice() };
    }
    if ("animation" in task) {
      const { encode } = await import("modern-gif");
      return { bytes: new Uint8Array(await encode({ ...task.animation, looped: true })) };
    }
    const engine = await startEngine(module);
    if (screens) await engine.linkScreens(screens);
    if ("lessonRequest" in task) {
      const text = new TextDecoder().decode(task.lessonRequest);
      await provideDatasets(engine, (id) => text.includes(`"sample":"${id}"`));
      return { bytes: engine.answerLessonQueries(task.lessonRequest).slice() };
    }
    if (!("read" in task)) {
      const { project, languageCode } =
        "report" in task ? task.report : "score" in task ? task.score : task.sklearn;
      await provideCatalogs(engine, [languageCode]);
      // A project that the page wrote has its tables last, after any lesson.
      const head = await project.slice(0, 2 ** 22).text();
      await provideDatasets(engine, (id) => head.includes(`"sample":"${id}"`));
    }
    if ("report" in task) {
      const { project, link, languageCode } = task.report;
      return writeReport(engine, await project.arrayBuffer(), link, languageCode);
    }
    if ("score" in task) {
      const scores = engine.scoreProject(await task.score.project.arrayBuffer(), task.score.languageCode);
      return { bytes: new TextEncoder().encode(scores) };
    }
    if ("sklearn" in task) return await writeSklearnScript(engine, task.sklearn);
    const { readTable } = await import("../import/reader.ts");
    return { bytes: await readTable(engine, task.read) };
  } catch (error) {
    return { error: String(error) };
  }
}
