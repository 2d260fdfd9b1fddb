// Exports an experiment as a link, a report or a scikit-learn script.
import type { SharingOptions } from "#wasm";
import type { Engine } from "../engine.ts";
import { MAX_LINK_LENGTH, MAX_UNPACKED_BYTES, packLink } from "../share/link.ts";
import { makeSklearnFiles, type SklearnFiles } from "../sklearn-script.ts";
import { InputError, throwIfError } from "./errors.ts";
import { isLesson, writeStudentLesson } from "./lessons.ts";
import { compileScreens, createEngine } from "./module.ts";
import { type ExperimentSource, openExperiment } from "./open.ts";

/** The default URL of `coppice serve`. */
export const DEFAULT_PAGE_URL = "http://127.0.0.1:8080/";

/** `option` is the parameter name to use in the error message. */
export function parsePageUrl(option: string, value: string): string {
  if (URL.canParse(value) && /^https?:$/.test(new URL(value).protocol))
    return new URL(value).href.replace(/#.*/s, "");
  throw new InputError(`${option} must be an http or https address, but it is ${value}.`);
}

export function parseLanguageCode(engine: Engine, option: string, value: string): string {
  const codes = engine.getLanguageCodes();
  if (codes.includes(value)) return value;
  const expected = new Intl.ListFormat("en", { type: "disjunction" }).format(codes);
  throw new InputError(`${option} must be ${expected}, but it is ${value}.`);
}

async function serializeValidatedProject(engine: Engine, source: ExperimentSource): Promise<string> {
  const controller = await openExperiment(engine, source);
  throwIfError(controller.validate());
  return controller.serializeProject();
}

/** Returns the link, or an InputError if no browser could open it. Throws if the page would reject `project`. */
function packProject(
  engine: Engine,
  project: string,
  page: string,
  options: SharingOptions,
): string | InputError {
  let shared = new Uint8Array();
  throwIfError(
    engine.writeSharedProject(project, options, (view) => {
      shared = view.slice();
    }),
  );
  return packJson(shared, page);
}

function packJson(shared: Uint8Array, page: string): string | InputError {
  const advice = "Share the table as a project file, or use fewer rows or columns.";
  if (shared.length > MAX_UNPACKED_BYTES)
    return new InputError(
      `The project is ${shared.length} bytes, and a link holds ${MAX_UNPACKED_BYTES}. ${advice}`,
    );
  const url = `${page}#${packLink(new TextDecoder().decode(shared))}`;
  return url.length <= MAX_LINK_LENGTH
    ? url
    : new InputError(
        `The link would be ${url.length} characters, and browsers open at most ${MAX_LINK_LENGTH}. ${advice}`,
      );
}

export async function makeLink(
  source: ExperimentSource,
  page: string,
  includesUnusedColumns: boolean,
): Promise<string> {
  const engine = await createEngine();
  const url =
    "json" in source && isLesson(source.json)
      ? packJson(new TextEncoder().encode(writeStudentLesson(engine, source.json)), page)
      : packProject(engine, await serializeValidatedProject(engine, source), page, {
          includesUnusedColumns,
          includesDraftAssignment: true,
        });
  if (url instanceof InputError) throw url;
  return url;
}

export async function exportSklearnFiles(
  engine: Engine,
  source: ExperimentSource,
  languageCode: string,
): Promise<SklearnFiles> {
  const files = makeSklearnFiles(await openExperiment(engine, source), languageCode);
  if ("error" in files) throw new InputError(files.error);
  return files;
}

export async function writeReport(
  engine: Engine,
  source: ExperimentSource,
  { page, languageCode }: { page: string; languageCode: string },
  write: (bytes: Uint8Array) => void,
): Promise<void> {
  const project = await serializeValidatedProject(engine, source);
  const url = packProject(engine, project, page, {
    includesUnusedColumns: false,
    includesDraftAssignment: false,
  });
  await engine.linkScreens(await compileScreens());
  throwIfError(engine.writeReport(project, url instanceof InputError ? "" : url, languageCode, write));
}
