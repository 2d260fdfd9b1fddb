// Extracts from the translation catalogs the messages that the page shows without the module's help.
import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";

/** Returns each "startup.*" message by its key and then by language code, English first. */
export function readStartupMessages(): Record<string, Record<string, string>> {
  const messages: Record<string, Record<string, string>> = {};
  for (const path of new Set([
    "assets/translations/en.json",
    ...globSync("assets/translations/*.json").sort(),
  ])) {
    const catalog: Record<string, string> = JSON.parse(readFileSync(path, "utf8"));
    for (const [key, text] of Object.entries(catalog))
      if (key.startsWith("startup.")) messages[key] = { ...messages[key], [basename(path, ".json")]: text };
  }
  return messages;
}
