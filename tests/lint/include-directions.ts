// Fails if a C++ file includes a header from a directory that its own may not depend on.
import { globSync, readFileSync } from "node:fs";

/** Each directory of core/ and web/ may include itself, those listed, and whatever those may include. */
const DEPENDENCIES: Record<string, string[]> = {
  support: [],
  data: ["support"],
  import: ["data"],
  model: ["data"],
  tree: ["model"],
  learners: ["model"],
  ensemble: ["tree", "learners"],
  evaluation: ["ensemble"],
  experiment: ["evaluation", "import"],
  export: ["experiment"],
  figures: ["export"],
  document: ["figures"],
  runtime: ["document"],
  features: ["runtime"],
  grading: ["features"],
  app: ["grading"],
  report: ["app"],
  platform: ["figures", "imgui", "emscripten"],
  widgets: ["platform"],
  views: ["app", "widgets"],
  first_screen: ["views"],
  bindings: ["views", "report"],
};

const canInclude = (directory: string, included: string): boolean =>
  directory === included || (DEPENDENCIES[directory] ?? []).some((next) => canInclude(next, included));

const errors: string[] = [];
for (const path of globSync("{core,web}/*/**/*.{cpp,h}")) {
  const directory = path.split("/")[1] ?? "";
  if (!(directory in DEPENDENCIES)) errors.push(`${path}: ${directory}/ is not listed in DEPENDENCIES`);
  const includes = readFileSync(path, "utf8").matchAll(/^#include (?:"([^"/]+)|<(imgui|emscripten))/gm);
  for (const [, projectDirectory, library] of includes) {
    const included = projectDirectory ?? library ?? "";
    if (!canInclude(directory, included)) errors.push(`${path}: ${directory}/ may not include ${included}`);
  }
}
for (const error of errors) console.error(error);
process.exitCode = errors.length > 0 ? 1 : 0;
