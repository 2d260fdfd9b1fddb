// Rows of cells in the layout of RawTable (core/import/raw_table.h).

import type { ImportLimits } from "#wasm";
import { ImportError } from "./import-error.ts";

/** The `quoted` flag of a cell that is text exactly as given: not trimmed, a number or a missing marker. */
export const LITERAL_CELL = 2;

/** The values of DeclaredRole in core/import/raw_table.h. */
export const DECLARED_ROLES = { feature: 0, target: 1, ignored: 2 } as const;

export interface ColumnDeclaration {
  /** Undefined if the type is to be inferred. */
  isNumeric: boolean | undefined;
  role: (typeof DECLARED_ROLES)[keyof typeof DECLARED_ROLES];
}

export interface Grid {
  /** Every cell in UTF-8, row by row, trimmed and ended by a zero byte. */
  cells: Uint8Array;
  /** Per cell: 1 if it was in quotes, or LITERAL_CELL. */
  quoted: Uint8Array;
  /** Per row: its number of cells. */
  rowWidths: Uint32Array;
  /** Per row: the line on which it starts, from 1. */
  lineNumbers: Uint32Array;
  /** Per column, if the format declares its columns. Row 0 then holds their names. */
  declarations?: ColumnDeclaration[];
}

function ensureCapacity(bytes: Uint8Array, size: number): Uint8Array {
  if (size <= bytes.length) return bytes;
  const grown = new Uint8Array(2 * size);
  grown.set(bytes);
  return grown;
}

export class GridBuilder {
  readonly #limits: ImportLimits;
  readonly #encoder = new TextEncoder();
  #cells: Uint8Array;
  #byteCount = 0;
  #rowWidths: number[] = [];
  #lineNumbers: number[] = [];
  #quoted: Uint8Array = new Uint8Array(1024);
  #cellCount = 0;
  #nonEmptyRowCount = 0;

  constructor(limits: ImportLimits, expectedByteCount = 0) {
    // Unused capacity is never touched, so it takes no memory.
    this.#cells = new Uint8Array(Math.ceil(1.25 * expectedByteCount) + 1024);
    this.#limits = limits;
  }

  /** `cells` must not contain NUL. If `quoted` is omitted, no cell was quoted. */
  add(cells: string[], line: number, quoted?: Uint8Array): void {
    const trimmed = cells.map((cell, column) => (quoted?.[column] === LITERAL_CELL ? cell : cell.trim()));
    const columnCount = trimmed.findLastIndex((cell) => cell !== "") + 1;
    if (columnCount > this.#limits.maxColumns)
      throw new ImportError("TooManyColumns", { line, detail: String(columnCount) });
    if (columnCount > 0) this.#nonEmptyRowCount++;
    if (
      this.#nonEmptyRowCount > this.#limits.maxNonEmptyRows ||
      this.#rowWidths.length === this.#limits.maxLines
    )
      throw new ImportError("TooManyRows");

    const end = this.#cellCount + cells.length;
    this.#quoted = ensureCapacity(this.#quoted, end);
    if (quoted) this.#quoted.set(quoted, this.#cellCount);
    this.#cellCount = end;
    trimmed.push("");
    const row = trimmed.join("\0");
    this.#cells = ensureCapacity(this.#cells, this.#byteCount + 3 * row.length);
    this.#byteCount += this.#encoder.encodeInto(row, this.#cells.subarray(this.#byteCount)).written;
    this.#rowWidths.push(cells.length);
    this.#lineNumbers.push(line);
  }

  finish(): Grid {
    return {
      cells: this.#cells.subarray(0, this.#byteCount),
      quoted: this.#quoted.subarray(0, this.#cellCount),
      rowWidths: Uint32Array.from(this.#rowWidths),
      lineNumbers: Uint32Array.from(this.#lineNumbers),
    };
  }
}
