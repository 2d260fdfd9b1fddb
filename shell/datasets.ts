// The built-in datasets that are not in the module; see core/import/builtin_datasets.h.
import type { Engine } from "./engine.ts";

const IMPORTERS: Record<string, () => Promise<{ default: string }>> = {
  "breast-cancer": () => import("../assets/datasets/breast-cancer.csv"),
  diabetes: () => import("../assets/datasets/diabetes.csv"),
  penguins: () => import("../assets/datasets/penguins.csv"),
  wine: () => import("../assets/datasets/wine.csv"),
};

/** Provides each of those datasets whose id satisfies `isNeeded`. */
export async function provideDatasets(engine: Engine, isNeeded: (id: string) => boolean): Promise<void> {
  for (const [id, importFile] of Object.entries(IMPORTERS)) {
    if (isNeeded(id)) engine.provideDatasetFile(id, (await importFile()).default);
  }
}
