// Recognizes text formats by their first lines.

const MAX_SAMPLE_LENGTH = 2 ** 18;

export const isJson = (text: string) => /^\s*(\[\s*(\[|\]\s*$)|(\[\s*)?\{\s*["}])/.test(text);

export const isJsonLines = (text: string) =>
  /^\s*\{.*\}[ \t\r]*\n\s*\{/.test(text.slice(0, MAX_SAMPLE_LENGTH));

/** Whether JSON `text` holds rows. The `data` of a project is an object, never a list. */
export function isJsonTable(text: string): boolean {
  const hasRecordList = /^\s*\[|"(data|rows|records)"\s*:\s*\[\s*\{/.test(text);
  return isJsonLines(text) || (hasRecordList && !/"data"\s*:\s*\{/.test(text));
}

function getSampleLines(text: string, comment: RegExp): string[] {
  return text
    .slice(0, MAX_SAMPLE_LENGTH)
    .split("\n", 20)
    .map((line) => line.replace(comment, "").trim())
    .filter((line) => line !== "");
}

/** Each line is a label, then pairs such as 3:0.5 in ascending order of index. */
export function isLibsvm(text: string): boolean {
  const rows = getSampleLines(text, /#.*/).map((line) =>
    line.split(/\s+/).filter((word) => !word.startsWith("qid:")),
  );
  const isRow = ([label = "", ...pairs]: string[]) =>
    /^[-+\d.,e]+$/.test(label) &&
    pairs.every(
      (pair, index) =>
        /^(0|[1-9]\d*):[-+\d.eE]*$/.test(pair) &&
        (index === 0 || Number.parseInt(pair, 10) > Number.parseInt(pairs[index - 1] ?? "", 10)),
    );
  // Pairs that are all like 8:30 are times.
  const hasPair = rows.some((row) => row.slice(1).some((pair) => !/^\d\d?:[0-5]\d$/.test(pair)));
  return hasPair && rows.every(isRow);
}

/** Most lines declare an attribute, as in "wind: calm, gusty." or "knots: continuous." */
export function isC45Names(text: string): boolean {
  const lines = text
    .slice(0, MAX_SAMPLE_LENGTH)
    .split("\n")
    .map((line) => line.replace(/(^|\s)\|.*/, "").trim())
    .filter((line) => line !== "");
  const attributeCount = lines.filter((line) =>
    /^[^:,;\t"]+:\s*(continuous\.?|ignore\.|[^:,]*,[^:]*\.)$/.test(line),
  ).length;
  return 2 * attributeCount >= lines.length && (attributeCount > 1 || (lines[0]?.endsWith(".") ?? false));
}
