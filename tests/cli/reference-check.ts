// Evaluates one check of a reference case; tests/reference/README.md describes the format.
import { isDeepStrictEqual } from "node:util";

export interface Check {
  path: string;
  is?: unknown;
  within?: number;
  between?: [number, number];
  mentions?: string[];
}

const ABSENT = Symbol("absent");

function resolvePath(value: unknown, [step, ...rest]: string[]): unknown {
  if (step === undefined) return value;
  if (typeof value !== "object" || value === null) return ABSENT;
  if (step === "#") return Object.keys(value).length;
  if (!Array.isArray(value)) {
    return Object.hasOwn(value, step) ? resolvePath(Reflect.get(value, step), rest) : ABSENT;
  }
  if (step === "*") {
    const items = value.map((item) => resolvePath(item, rest));
    return items.includes(ABSENT) ? ABSENT : items;
  }
  const item = /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
  return item === undefined ? ABSENT : resolvePath(item, rest);
}

const formatValue = (value: unknown) => JSON.stringify(value)?.slice(0, 80);

function describeDifference(actual: unknown, expected: unknown, tolerance: number): string | undefined {
  if (expected === "*") return undefined;
  if (Array.isArray(actual) && Array.isArray(expected)) {
    if (actual.length !== expected.length) return `has ${actual.length} items, not ${expected.length}`;
    for (const [index, item] of actual.entries()) {
      const mismatch = describeDifference(item, expected[index], tolerance);
      if (mismatch) return `item ${index} ${mismatch}`;
    }
    return undefined;
  }
  const areNumbers = typeof actual === "number" && typeof expected === "number";
  const isEqual = areNumbers ? Math.abs(actual - expected) <= tolerance : isDeepStrictEqual(actual, expected);
  return isEqual ? undefined : `is ${formatValue(actual)}, not ${formatValue(expected)}`;
}

/** Describes how `output` fails `check`; undefined if it passes. */
export function findMismatch(output: unknown, check: Check): string | undefined {
  const actual = resolvePath(output, check.path.split("/"));
  if (actual === ABSENT) return "is absent";
  if (check.mentions) {
    const words = check.mentions;
    const isFound =
      Array.isArray(actual) && actual.some((item) => words.every((word) => item.includes(word)));
    return isFound ? undefined : `has no item that contains ${words.join(" and ")}`;
  }
  if (!check.between) return describeDifference(actual, check.is, check.within ?? 1e-9);
  const [low, high] = check.between;
  const isInRange = typeof actual === "number" && low <= actual && actual <= high;
  return isInRange ? undefined : `is ${formatValue(actual)}, not from ${low} to ${high}`;
}
