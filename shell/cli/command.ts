import { readFile } from "node:fs/promises";
import { getSystemErrorMap, type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { InputError } from "../api/errors.ts";

export interface Command {
  summary: string;
  help: string;
  run(args: string[]): Promise<void>;
}

export function parseCommandLine<const Options extends ParseArgsOptionsConfig>(
  args: string[],
  options: Options,
) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new InputError((error as Error).message);
  }
}

export function getSinglePath(positionals: string[], name: string): string {
  const [path, ...rest] = positionals;
  if (path === undefined || rest.length > 0) throw new InputError(`Give exactly one ${name}; see --help.`);
  return path;
}

export async function readInput(path: string): Promise<Uint8Array> {
  try {
    return await readFile(path);
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${path}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}.`);
  }
}

/** `bytes` is a view of the engine's memory that is valid only during the call, hence the copy. */
export function writeStdout(bytes: Uint8Array): void {
  process.stdout.write(bytes.slice());
}
