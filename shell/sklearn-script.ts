import type { RunController } from "#wasm";

export interface SklearnFiles {
  script: string;
  /** Empty if the script embeds its rows. */
  csv: string;
}

/** Trains the experiment that `controller` has opened, and returns its script or why it has none. */
export function makeSklearnFiles(
  controller: RunController,
  languageCode: string,
): SklearnFiles | { error: string } {
  const texts: string[] = [];
  const error = controller.writeSklearnScript(languageCode, (bytes) =>
    texts.push(new TextDecoder().decode(bytes)),
  );
  const [script = "", csv = ""] = texts;
  return error ? { error } : { script, csv };
}
