// Converts bytes to text. Valid UTF-8 needs one TextDecoder call; any other file adds one jschardet call.
import { ImportError } from "./import-error.ts";
import { countOccurrences, normalizeText } from "./text.ts";

// Maps jschardet's names to TextDecoder labels. With more candidates, jschardet misclassifies short Chinese
// tables as Korean, and Western ones as Cyrillic or Central European.
const DETECTABLE_ENCODINGS: Record<string, string> = {
  "utf-16": "utf-16le",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  gb18030: "gb18030",
  big5: "big5",
  cp932: "shift_jis",
  "windows-1252": "windows-1252",
};
const MAX_SAMPLE_BYTES = 2 ** 18;

/**
 * Decodes `bytes` as `label`, or detects the encoding if `label` is omitted. Sets `importInfo.encoding` even
 * if decoding fails, so that the error can name it and the page can offer another.
 */
export async function decodeText(
  bytes: Uint8Array,
  label: string | undefined,
  importInfo: { encoding: string },
): Promise<string> {
  // jschardet reads only a prefix and rejects some valid UTF-8 as binary, so it must not decide this case.
  // It is also a 700 KB download. NUL bytes are valid UTF-8, but indicate UTF-16.
  let text = label || bytes.includes(0) ? undefined : tryDecode(bytes, "utf-8");
  importInfo.encoding = text !== undefined ? "utf-8" : resolveLabel(label || (await detectEncoding(bytes)));
  text ??= tryDecode(bytes, importInfo.encoding);
  if (text !== undefined && !text.includes("\0")) return text;

  const lenientText = normalizeText(text ?? new TextDecoder(importInfo.encoding).decode(bytes));
  const errorIndex = lenientText.indexOf(text === undefined ? "\ufffd" : "\0");
  throw new ImportError(text === undefined ? "Undecodable" : "Binary", {
    line: 1 + countOccurrences("\n", lenientText.slice(0, errorIndex)),
  });
}

function tryDecode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** Returns the canonical name for a label such as GBK or latin1. */
function resolveLabel(label: string): string {
  try {
    const { encoding } = new TextDecoder(label);
    return encoding === "gbk" ? "gb18030" : encoding;
  } catch {
    throw new ImportError("UnknownEncoding", { detail: label });
  }
}

async function detectEncoding(bytes: Uint8Array): Promise<string> {
  const { detect } = await import("jschardet");
  const sample = bytes.includes(0) ? bytes : extractNonAsciiWords(bytes);
  const name = detect(sample, { detectEncodings: Object.keys(DETECTABLE_ENCODINGS) }).encoding?.toLowerCase();
  const encoding = DETECTABLE_ENCODINGS[name ?? ""];
  if (!encoding) throw new ImportError("NotText");
  // jschardet reports both byte order marks as "utf-16", and TextDecoder needs the byte order.
  return name === "utf-16" && bytes[0] === 0xfe ? "utf-16be" : encoding;
}

/**
 * Returns the distinct words that contain a non-ASCII byte. jschardet scores only the first 16 KB, against
 * models of prose, so on a whole table of numbers or repeated labels it reads GBK as Big5 or Windows-1252.
 */
function extractNonAsciiWords(bytes: Uint8Array): Uint8Array {
  const words = new Map<string, Uint8Array>();
  // Digits and all bytes above the semicolon can be part of a multi-byte character.
  const isWordByte = (byte = 0) => byte > 0x3b || (byte >= 0x30 && byte <= 0x39);
  let remainingBytes = MAX_SAMPLE_BYTES;
  for (let index = 0; index < bytes.length && remainingBytes > 0; index++) {
    if ((bytes[index] ?? 0) < 0x80) continue;
    let start = index;
    while (isWordByte(bytes[start - 1])) start--;
    while (isWordByte(bytes[index])) index++;
    const word = bytes.subarray(start, Math.min(index, start + remainingBytes));
    words.set(word.join(), word);
    remainingBytes -= word.length;
  }
  return Uint8Array.from([...words.values()].flatMap((word) => [0x20, ...word]));
}
