// Converts a file's bytes to a serialized table, which a worker can transfer to the page.
import type { Engine } from "../engine.ts";
import { type SplitOptions, splitFile } from "./split-file.ts";

/** Omitted options are detected; see core/data/import_options.h. */
export interface ImportOptions extends SplitOptions {
  header?: boolean;
  missing?: string[];
  decimalComma?: boolean;
  dateOrder?: string;
  transpose?: boolean;
}

export interface ReadRequest {
  bytes: Uint8Array;
  options: ImportOptions;
  /** The serialized training table, if this is a test or validation file. */
  reference?: Uint8Array;
}

/**
 * Returns the table or its import error, for deserialize_table() in core/data/table_serialization.h. Rejects
 * only if memory runs out or a library fails to load, after which `engine` must be discarded.
 */
export async function readTable(
  engine: Engine,
  { bytes, options, reference }: ReadRequest,
): Promise<Uint8Array<ArrayBuffer>> {
  let packed = new Uint8Array();
  engine.readPackedTable(await splitFile(engine, bytes, options), options, reference ?? "", (view) => {
    packed = view.slice();
  });
  return packed;
}
