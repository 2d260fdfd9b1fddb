// Converts between the page's document and its stored form. Tables are serialized in chunks, so that a large
// one does not block the main thread.
import type { PageController } from "#wasm";
import { hashContent, hashInSteps } from "./content-hash.ts";

/** A project's JSON without its tables. Each table has an id in the page's memory, or a key in storage. */
export interface ProjectParts {
  project: string;
  tables: [name: string, reference: string][];
}

/** A document and its undo history, nearest state first. */
export interface Snapshot extends ProjectParts {
  title: string;
  /** False while the document is as it was opened. */
  isModified?: boolean;
  undo?: ProjectParts[];
  redo?: ProjectParts[];
}

interface SerializedTable {
  /** The hash of the table's JSON; undefined until serialization ends. */
  key?: string;
  /** The table's JSON, until it is stored. */
  bytes?: Uint8Array<ArrayBuffer>;
  chunks: Uint8Array[];
  /** Set once all chunks are read. */
  hashSteps?: Generator<void, string>;
}

const TIME_SLICE_MS = 8;
// The values of AutosaveSerializer::OpenResult.
const OPEN_RESULTS = ["failed", "partial", "complete"] as const;

export function listTableReferences({ undo = [], redo = [], ...parts }: Snapshot): string[] {
  return [...new Set([parts, ...undo, ...redo].flatMap(({ tables }) => tables.map(([, id]) => id)))];
}

function mapTableReferences(snapshot: Snapshot, convert: (reference: string) => string): Snapshot {
  const mapParts = ({ project, tables }: ProjectParts): ProjectParts => ({
    project,
    tables: tables.map(([name, reference]) => [name, convert(reference)]),
  });
  const { title, undo = [], redo = [] } = snapshot;
  return { title, ...mapParts(snapshot), undo: undo.map(mapParts), redo: redo.map(mapParts) };
}

/** Returns the fragments of a project file. `tableContents[i]` is the JSON of `tables[i]`. */
function assembleProject<Content>({ project, tables }: ProjectParts, tableContents: Content[]) {
  if (tables.length === 0) return [project];
  const entries = tableContents.flatMap((content, index) => [
    `${index > 0 ? "," : ""}${JSON.stringify(tables[index]?.[0])}:`,
    content,
  ]);
  return [project.slice(0, -1), ',"tables":{', ...entries, "}}"];
}

function concatenateChunks(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export class ProjectSerializer {
  readonly #page: PageController;
  /** By table id. The table behind an id is immutable. */
  readonly #tables = new Map<string, SerializedTable>();
  readonly #activeIdLists = new Set<string[]>();

  constructor(page: PageController) {
    this.#page = page;
  }

  /** Frees every table that is neither in `snapshots` nor being serialized. */
  retainTables(snapshots: Snapshot[]): void {
    const ids = new Set([...snapshots.map(listTableReferences), ...this.#activeIdLists].flat());
    for (const id of this.#tables.keys()) if (!ids.has(id)) this.#tables.delete(id);
    this.#page.retainTables([...ids].map(Number));
  }

  /** Returns the document as a project file. */
  async serializeProject(): Promise<Blob> {
    const parts: ProjectParts = JSON.parse(this.#page.serializeFileState());
    const ids = parts.tables.map(([, id]) => id);
    const chunksById = new Map(ids.map((id): [string, Uint8Array[]] => [id, []]));
    await this.#runSliced(ids, (id, deadline) => this.#readChunks(id, chunksById.get(id) ?? [], deadline));
    const contents = ids.map((id) => concatenateChunks(chunksById.get(id) ?? []));
    return new Blob(assembleProject(parts, contents), { type: "application/json" });
  }

  /** Does the work of toStoredForm() in time slices, so that a later call to it is fast. */
  prepareTables(snapshot: Snapshot): Promise<void> {
    return this.#runSliced(listTableReferences(snapshot), (id, deadline) =>
      this.#serializeTable(id, deadline),
    );
  }

  /** Returns `snapshot` with keys for table ids, and by key the tables that are not known to be stored. */
  toStoredForm(snapshot: Snapshot): { snapshot: Snapshot; newTables: Map<string, Uint8Array> } {
    const newTables = new Map<string, Uint8Array>();
    const getKey = (id: string) => {
      this.#serializeTable(id, Number.POSITIVE_INFINITY);
      const { key = "", bytes } = this.#tables.get(id) ?? {};
      if (bytes) newTables.set(key, bytes);
      return key;
    };
    return { snapshot: mapTableReferences(snapshot, getKey), newTables };
  }

  markStored(keys: string[]): void {
    for (const table of this.#tables.values()) if (keys.includes(table.key ?? "")) delete table.bytes;
  }

  /** Makes toStoredForm() return these tables again; by default, all of them. */
  markMissing(keys?: string[]): void {
    for (const [id, { key = "" }] of this.#tables) if (keys?.includes(key) ?? true) this.#tables.delete(id);
  }

  /** The inverse of toStoredForm(). A table that cannot be loaded gets the cause as its id. */
  fromStoredForm(snapshot: Snapshot, tables: Map<string, unknown>): Snapshot {
    const loadTable = (key: string) => {
      const bytes = tables.get(key);
      if (bytes === undefined) return "missing";
      if (!(bytes instanceof Uint8Array)) return "damaged";
      // A format 1 key is "SESSION/ID". It remains only where there was no space to migrate the table.
      const isHashKey = !key.includes("/");
      if (isHashKey && hashContent(bytes) !== key) return "damaged";
      const id = this.#page.loadTable(bytes);
      if (id === 0) return "damaged";
      if (isHashKey) this.#tables.set(String(id), { key, chunks: [] });
      return String(id);
    };
    const ids = new Map(listTableReferences(snapshot).map((key) => [key, loadTable(key)]));
    return mapTableReferences(snapshot, (key) => ids.get(key) ?? "missing");
  }

  /** Replaces the page's document and undo history. `snapshot` refers to tables by id. */
  openSnapshot(snapshot: Snapshot): (typeof OPEN_RESULTS)[number] {
    const { title, undo = [], redo = [] } = snapshot;
    const projects = [...undo.toReversed(), snapshot, ...redo].map((parts) => {
      const placeholders = parts.tables.map(([, id]) => JSON.stringify([{ name: id, values: [0] }]));
      return assembleProject(parts, placeholders).join("");
    });
    return OPEN_RESULTS[this.#page.openSnapshot(projects, undo.length, title)] ?? "failed";
  }

  /** For each id, repeats `runSlice` until it returns true. */
  async #runSliced(ids: string[], runSlice: (id: string, deadline: number) => boolean): Promise<void> {
    this.#activeIdLists.add(ids);
    for (const id of ids) {
      while (!runSlice(id, performance.now() + TIME_SLICE_MS))
        await new Promise((resolve) => setTimeout(resolve));
    }
    this.#activeIdLists.delete(ids);
  }

  /** Appends to `chunks` until `deadline`. Returns whether the table is complete. */
  #readChunks(id: string, chunks: Uint8Array[], deadline: number): boolean {
    do {
      const chunk = this.#page.getTableChunk(Number(id), chunks.length);
      if (chunk.length === 0) return true;
      chunks.push(chunk);
    } while (performance.now() < deadline);
    return false;
  }

  #serializeTable(id: string, deadline: number): boolean {
    const table = this.#tables.get(id) ?? { chunks: [] };
    this.#tables.set(id, table);
    if (table.key) return true;
    if (!table.hashSteps) {
      if (!this.#readChunks(id, table.chunks, deadline)) return false;
      table.bytes = concatenateChunks(table.chunks.splice(0));
      table.hashSteps = hashInSteps(table.bytes);
    }
    do {
      const step = table.hashSteps.next();
      if (step.done) table.key = step.value;
    } while (!table.key && performance.now() < deadline);
    return table.key !== undefined;
  }
}
