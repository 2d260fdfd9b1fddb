// Validates the tables and reading options that a program passes.
import { isRecordList } from "../import/records.ts";
import type { TableSource } from "../import/split-file.ts";
import type { Table } from "./coppice.d.ts";
import { InputError } from "./errors.ts";

export function makeTableSource(name: string, table: Table): TableSource {
  if (typeof table === "string") return new TextEncoder().encode(table);
  if (table instanceof Uint8Array || isRecordList(table)) return table;
  throw new InputError(`${name} must be text, a Uint8Array, or a list with one object for each row.`);
}

export function checkDateOrder(option: string, value: string | undefined): string | undefined {
  if (value === undefined || ["dmy", "mdy", "ymd"].includes(value)) return value;
  throw new InputError(`${option} must be dmy, mdy or ymd, but it is ${value}.`);
}
