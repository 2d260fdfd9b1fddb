// Answer keys, grades and students' links, for the command line and the API.
import type { Engine } from "../engine.ts";
import { readSubmissionFile } from "../import/submissions.ts";
import { throwIfError } from "./errors.ts";
import { compileScreens, createEngine } from "./module.ts";

type LessonJson = string | Uint8Array;

/** Calls `call` with a sink, and returns each text that the engine wrote to it. */
function collectTexts(call: (write: (bytes: Uint8Array) => void) => string): string[] {
  const texts: string[] = [];
  throwIfError(call((bytes) => texts.push(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes))));
  return texts;
}

async function createLinkedEngine(): Promise<Engine> {
  const engine = await createEngine();
  await engine.linkScreens(await compileScreens());
  return engine;
}

export async function writeAnswerKey(
  lesson: LessonJson,
  studentId: string,
  asJson: boolean,
): Promise<string> {
  const engine = await createLinkedEngine();
  return collectTexts((write) => engine.writeAnswerKey(lesson, studentId, asJson, write)).join("");
}

/** A file whose `bytes` are undefined could not be read. */
export async function writeGrades(
  lesson: LessonJson,
  files: { name: string; bytes: Uint8Array | undefined }[],
): Promise<{ json: string; csv: string }> {
  const engine = await createLinkedEngine();
  const sources = files.flatMap(({ name, bytes }) =>
    bytes ? readSubmissionFile(engine, name, bytes) : [{ name, error: engine.LinkErrorCode.MissingFile }],
  );
  const [json = "", csv = ""] = collectTexts((write) => engine.writeGrades(lesson, sources, write));
  return { json, csv };
}

export function isLesson(json: LessonJson): boolean {
  try {
    return "steps" in JSON.parse(typeof json === "string" ? json : new TextDecoder().decode(json));
  } catch {
    return false;
  }
}

export const writeStudentLesson = (engine: Engine, lesson: LessonJson): string =>
  collectTexts((write) => engine.writeStudentLesson(lesson, write)).join("");
