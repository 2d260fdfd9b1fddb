// The package's JavaScript API. coppice.d.ts declares and describes it.
import { splitFile } from "../import/split-file.ts";
import { findFragment } from "../share/link.ts";
import type * as Api from "./coppice.d.ts";
import { InputError, throwIfError } from "./errors.ts";
import {
  DEFAULT_PAGE_URL,
  exportSklearnFiles,
  makeLink,
  parseLanguageCode,
  parsePageUrl,
  writeReport,
} from "./export.ts";
import { writeAnswerKey, writeGrades } from "./lessons.ts";
import { createEngine } from "./module.ts";
import { type ExperimentSource, openExperiment, runAllJobs } from "./open.ts";
import { checkDateOrder, makeTableSource } from "./tables.ts";

export { InputError };

/** Collects the engine's output. A chunk is valid only during `write`, so it is decoded immediately. */
class OutputBuffer {
  readonly #decoder = new TextDecoder();
  text = "";
  readonly write = (bytes: Uint8Array) => {
    this.text += this.#decoder.decode(bytes, { stream: true });
  };
}

function makeExperimentSource(
  experiment: Api.Experiment | Api.Comparison | Api.Lesson | string,
  tables: Api.Tables = {},
): ExperimentSource {
  if (typeof experiment === "string") {
    const fragment = findFragment(experiment);
    if (fragment === undefined) throw new InputError("The experiment must be an object or a Coppice link.");
    return { fragment };
  }
  return {
    json: JSON.stringify(experiment ?? null),
    readTable(name) {
      const table = Object.hasOwn(tables, name) ? tables[name] : undefined;
      if (table === undefined) throw new InputError(`The experiment names ${name}, which is not in tables.`);
      return makeTableSource(name, table);
    },
  };
}

async function runToJson(source: ExperimentSource, { isComparison = false, full = false, explain = false }) {
  const controller = await openExperiment(await createEngine(), source, isComparison);
  await runAllJobs(controller, () => controller.runLocally(Number.POSITIVE_INFINITY));
  const output = new OutputBuffer();
  throwIfError(controller.writeResults(true, full, explain, output.write));
  return JSON.parse(output.text);
}

export const run: typeof Api.run = async (experiment, { tables, full = false, explain = false } = {}) =>
  runToJson(makeExperimentSource(experiment, tables), { full, explain });

export const compare: typeof Api.compare = async (comparison, { tables } = {}) =>
  runToJson(makeExperimentSource(comparison, tables), { isComparison: true });

export const sklearn: typeof Api.sklearn = async (experiment, { tables, language = "en" } = {}) => {
  const engine = await createEngine();
  return exportSklearnFiles(
    engine,
    makeExperimentSource(experiment, tables),
    parseLanguageCode(engine, "language", language),
  );
};

export const inspect: typeof Api.inspect = async (table, { test, full = false, ...options } = {}) => {
  checkDateOrder("dateOrder", options.dateOrder);
  const engine = await createEngine();
  const openTable = async (name: string, contents: Api.Table, sheet?: string) => ({
    name,
    split: await splitFile(engine, makeTableSource(name, contents), { ...options, sheet }),
  });
  const request = {
    file: await openTable("table", table, options.sheet),
    test: test === undefined ? undefined : await openTable("test", test, options.testSheet),
    options,
    json: true,
    full,
  };
  const output = new OutputBuffer();
  throwIfError(engine.inspectFile(request, output.write));
  return JSON.parse(output.text);
};

export const vote: typeof Api.vote = async (table) => {
  const output = new OutputBuffer();
  throwIfError((await createEngine()).runVote(JSON.stringify(table ?? null), true, output.write));
  return JSON.parse(output.text);
};

export const link: typeof Api.link = async (
  experiment,
  { tables, page = DEFAULT_PAGE_URL, allColumns = false } = {},
) => makeLink(makeExperimentSource(experiment, tables), parsePageUrl("page", page), allColumns);

export const key: typeof Api.key = async (lesson, { student = "" } = {}) =>
  JSON.parse(await writeAnswerKey(JSON.stringify(lesson ?? null), String(student), true));

export const grade: typeof Api.grade = async (lesson, submissions) => {
  const files = Object.entries(submissions).map(([name, contents]) => ({
    name,
    bytes:
      contents instanceof Uint8Array
        ? contents
        : new TextEncoder().encode(typeof contents === "string" ? contents : JSON.stringify(contents)),
  }));
  const { json, csv } = await writeGrades(JSON.stringify(lesson ?? null), files);
  return { ...JSON.parse(json), csv };
};

export const report: typeof Api.report = async (
  experiment,
  { tables, page = DEFAULT_PAGE_URL, language = "en" } = {},
) => {
  const engine = await createEngine();
  const options = {
    page: parsePageUrl("page", page),
    languageCode: parseLanguageCode(engine, "language", language),
  };
  const output = new OutputBuffer();
  await writeReport(engine, makeExperimentSource(experiment, tables), options, output.write);
  return output.text;
};
