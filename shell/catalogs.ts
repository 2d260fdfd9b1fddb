// The translations, which are not in the module; see core/support/localized_text.h.
import type { Engine } from "./engine.ts";

const IMPORTERS: Record<string, () => Promise<{ default: Record<string, string> }>> = {
  en: () => import("../assets/translations/en.json", { with: { type: "json" } }),
  zh: () => import("../assets/translations/zh.json", { with: { type: "json" } }),
};

/** Provides the catalog of each language in `codes`, by default all. */
export async function provideCatalogs(engine: Engine, codes = Object.keys(IMPORTERS)): Promise<void> {
  for (const [code, importFile] of Object.entries(IMPORTERS)) {
    if (codes.includes(code)) engine.provideCatalog(code, JSON.stringify((await importFile()).default));
  }
}
