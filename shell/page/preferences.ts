import type { PageController } from "#wasm";
import { provideCatalogs } from "../catalogs.ts";
import type { Engine } from "../engine.ts";
import { readShared, SHARED_KEYS } from "./tab-state.ts";

/** How far the student has got in each lesson. Unlike the other preferences, it counts as stored work. */
const PROGRESS = "lessons";

/** Language and theme default to the browser's settings. Choices persist if localStorage is available. */
export class Preferences {
  readonly #engine: Engine;
  #loadedLanguage = "";
  readonly #values = new Map<string, string>();
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  readonly #reducesMotion = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(engine: Engine, onChange: () => void) {
    this.#engine = engine;
    for (const query of [this.#prefersDark, this.#reducesMotion]) query.addEventListener("change", onChange);
    try {
      for (const name of ["language", "theme", "layout", PROGRESS]) {
        const value = localStorage.getItem(`coppice.${name}`);
        if (value) this.#values.set(name, value);
      }
    } catch {}
  }

  get(name: string): string {
    return this.#values.get(name) ?? "";
  }

  clearProgress(): void {
    this.set(PROGRESS, "");
  }

  set(name: string, value: string): void {
    this.#values.set(name, value);
    if (name === PROGRESS && value && readShared(SHARED_KEYS.isDisabled)) return;
    try {
      localStorage.setItem(`coppice.${name}`, value);
    } catch {}
  }

  /** Downloads the catalog of the selected language. Until then, applyTo() keeps the previous language. */
  async loadLanguage(): Promise<void> {
    const code = this.#selectLanguage();
    if (code !== this.#loadedLanguage) await provideCatalogs(this.#engine, [code]);
    if (code === this.#selectLanguage()) this.#loadedLanguage = code;
  }

  applyTo(page: PageController): void {
    page.setLanguage(this.#loadedLanguage);
    const isDark = (this.#values.get("theme") ?? (this.#prefersDark.matches ? "dark" : "light")) === "dark";
    document.documentElement.classList.toggle("dark", isDark);
    page.setDarkMode(isDark);
    page.setReducedMotion(this.#reducesMotion.matches);
  }

  /** Returns the code of the first supported language: the user's choice, then the browser's preferences. */
  #selectLanguage(): string {
    for (const tag of [this.#values.get("language") ?? "", ...navigator.languages]) {
      const code = this.#engine
        .getLanguageCodes()
        .find((candidate) => new RegExp(`^${candidate}\\b`, "i").test(tag));
      if (code) return code;
    }
    return "en";
  }
}
