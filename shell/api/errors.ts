/** Invalid input, as opposed to a bug in Coppice. The command line exits with code 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** Engine calls return an error message, or an empty string on success. */
export function throwIfError(errorMessage: string): void {
  if (errorMessage) throw new InputError(errorMessage);
}
