/**
 * Normalizes Unicode, line endings and invisible characters, so that identical-looking text compares equal.
 */
export function normalizeText(text: string): string {
  return text
    .normalize()
    .replace(/\r\n?/g, "\n")
    .replace(/[\u00a0\u2009\u202f]/g, " ")
    .replace(/[\u200b\ufeff]/g, "");
}

export function countOccurrences(character: string, text: string): number {
  let count = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1)) count++;
  return count;
}
