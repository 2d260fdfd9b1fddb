import type { Engine } from "../engine.ts";

/** The name of an ImportErrorCode; see core/import/import_error.h. */
type ImportErrorName = keyof Engine["ImportErrorCode"];

/** Aborts an import. splitFile() catches it and returns it as a value. */
export class ImportError extends Error {
  readonly codeName: ImportErrorName;
  readonly line: number;
  readonly detail: string;

  constructor(codeName: ImportErrorName, { line = 1, detail = "" } = {}) {
    super(codeName);
    this.codeName = codeName;
    this.line = line;
    this.detail = detail;
  }
}
