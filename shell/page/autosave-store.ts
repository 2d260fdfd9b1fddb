// Autosave entries in IndexedDB. The format must stay readable by later releases:
//   work     an AutosaveEntry, whose `project` is a project file without its tables
//   history  by entry id, the `undo` and `redo` of its Snapshot
//   tables   by content hash, the UTF-8 bytes of a value in a project's `tables` object
// Format 1 had no history, and stored a table as a Blob under "SESSION/ID" once per page load.
import { hashContent } from "./content-hash.ts";
import { listTableReferences, type ProjectParts, type Snapshot } from "./project-serializer.ts";

export interface AutosaveEntry extends ProjectParts {
  id: string;
  savedAt: number;
  title: string;
  /** The keys of all tables of the project and its history. */
  tableKeys: string[];
  hasHistory?: boolean;
}

/** Why the work is not being saved; web/views/layout/saved_work_dialog.cpp has a message for each. */
export type SaveFailure = "full" | "denied" | "blocked" | "outdated" | "deleted" | "disabled" | "failed";

const FORMAT_VERSION = 2;
const STORE_NAMES = ["work", "history", "tables"];

function promisifyRequest<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Leaves anything but a readable Blob as it is. */
async function readBlob(table: unknown): Promise<unknown> {
  if (!(table instanceof Blob)) return table;
  return table.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => table,
  );
}

function upgradeSchema(request: IDBOpenDBRequest, oldVersion: number): void {
  const database = request.result;
  if (oldVersion === 0) {
    database.createObjectStore("work", { keyPath: "id" });
    database.createObjectStore("tables");
  }
  database.createObjectStore("history");
  const work = (request.transaction as IDBTransaction).objectStore("work");
  work.createIndex("tableKeys", "tableKeys", { multiEntry: true });
  const entries = work.getAll();
  entries.onsuccess = () => {
    for (const entry of entries.result) {
      if (Array.isArray(entry.tables))
        work.put({ ...entry, tableKeys: entry.tables.map((table?: string[]) => table?.[1]) });
    }
  };
}

export class AutosaveStore {
  readonly #database: IDBDatabase;

  private constructor(database: IDBDatabase) {
    this.#database = database;
  }

  /** Stays pending after `onBlocked`, until the other tabs close. After `onClose` the store is unusable. */
  static async open(onBlocked: () => void, onClose: () => void): Promise<AutosaveStore> {
    const request = indexedDB.open("coppice", FORMAT_VERSION);
    request.onblocked = onBlocked;
    request.onupgradeneeded = ({ oldVersion }) => upgradeSchema(request, oldVersion);
    const database = await promisifyRequest(request);
    database.onclose = onClose;
    database.onversionchange = () => {
      database.close();
      onClose();
    };
    const store = new AutosaveStore(database);
    await store.#migrateTables();
    return store;
  }

  listEntries(): Promise<AutosaveEntry[]> {
    return promisifyRequest(this.#database.transaction("work").objectStore("work").getAll());
  }

  /** Returns undefined if there is no entry `id`. */
  async loadSnapshot(id: string): Promise<Snapshot | undefined> {
    const transaction = this.#database.transaction(STORE_NAMES);
    const [entry, history] = await Promise.all(
      ["work", "history"].map((name) => promisifyRequest(transaction.objectStore(name).get(id))),
    );
    return entry && { ...entry, ...history };
  }

  /** Maps a key to bytes, to undefined if the table is missing, or to something else if it is unreadable. */
  async loadTables(keys: string[]): Promise<Map<string, unknown>> {
    const loadTable = (key: string) =>
      promisifyRequest(this.#database.transaction("tables").objectStore("tables").get(key)).then(
        readBlob,
        () => null,
      );
    return new Map(await Promise.all(keys.map(async (key) => [key, await loadTable(key)] as const)));
  }

  /**
   * Writes a snapshot atomically, and deletes the tables that only its previous version used. If another tab
   * has deleted some of its tables, writes nothing and returns their keys. `isUnloading` skips all reads,
   * since their callbacks would never run.
   */
  async writeSnapshot(
    id: string,
    savedAt: number,
    snapshot: Snapshot,
    newTables: Map<string, Uint8Array>,
    isUnloading = false,
  ): Promise<string[]> {
    const { title, project, tables, undo = [], redo = [] } = snapshot;
    const tableKeys = listTableReferences(snapshot);
    const hasHistory = undo.length + redo.length > 0;
    return this.#runTransaction(async (transaction) => {
      const [work, tableStore] = [transaction.objectStore("work"), transaction.objectStore("tables")];
      let previousKeys: string[] = [];
      if (!isUnloading) {
        const [previous, storedKeys] = await Promise.all([
          promisifyRequest(work.get(id)),
          promisifyRequest(tableStore.getAllKeys()),
        ]);
        const missingKeys = tableKeys.filter((key) => !newTables.has(key) && !storedKeys.includes(key));
        if (missingKeys.length > 0) return missingKeys;
        previousKeys = previous?.tableKeys ?? [];
      }
      // Overwriting a table with the same key repairs a damaged copy.
      for (const [key, bytes] of newTables) tableStore.put(bytes, key);
      work.put({ id, savedAt, title, project, tables, tableKeys, hasHistory } satisfies AutosaveEntry);
      transaction.objectStore("history").put({ undo, redo }, id);
      if (isUnloading) transaction.commit();
      else
        await this.#deleteUnusedTables(
          transaction,
          previousKeys.filter((key) => !tableKeys.includes(key)),
        );
      return [];
    });
  }

  /** Also deletes every table that no entry uses. */
  deleteEntries(ids: string[]): Promise<void> {
    return this.#runTransaction(async (transaction) => {
      for (const id of ids) for (const name of ["work", "history"]) transaction.objectStore(name).delete(id);
      await this.#deleteUnusedTables(
        transaction,
        await promisifyRequest(transaction.objectStore("tables").getAllKeys()),
      );
    });
  }

  async #deleteUnusedTables(transaction: IDBTransaction, keys: IDBValidKey[]): Promise<void> {
    const index = transaction.objectStore("work").index("tableKeys");
    const deleteIfUnused = async (key: IDBValidKey) => {
      if ((await promisifyRequest(index.count(key))) === 0) transaction.objectStore("tables").delete(key);
    };
    await Promise.all(keys.map(deleteIfUnused));
  }

  /** Resolves once the transaction has committed. */
  async #runTransaction<Result>(run: (transaction: IDBTransaction) => Promise<Result>): Promise<Result> {
    const transaction = this.#database.transaction(STORE_NAMES, "readwrite");
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    // The transaction's error has priority: its other requests only report that it was aborted.
    const running = run(transaction);
    await Promise.allSettled([running, committed]);
    await committed;
    return running;
  }

  /** An upgrade transaction cannot wait for a Blob, so each table is converted afterwards, atomically. */
  async #migrateTables(): Promise<void> {
    const keys = await promisifyRequest(
      this.#database.transaction("tables").objectStore("tables").getAllKeys(),
    );
    for (const oldKey of keys.map(String).filter((key) => key.includes("/"))) {
      const bytes = (await this.loadTables([oldKey])).get(oldKey);
      if (!(bytes instanceof Uint8Array)) continue;
      const newKey = hashContent(bytes);
      const convertKey = (key: string) => (key === oldKey ? newKey : key);
      const converting = this.#runTransaction(async (transaction) => {
        const [work, tableStore] = [transaction.objectStore("work"), transaction.objectStore("tables")];
        const entries: AutosaveEntry[] = await promisifyRequest(work.index("tableKeys").getAll(oldKey));
        if (entries.length > 0) tableStore.put(bytes, newKey);
        tableStore.delete(oldKey);
        for (const entry of entries) {
          const tables = entry.tables.map(([name, key]) => [name, convertKey(key)]);
          work.put({ ...entry, tables, tableKeys: entry.tableKeys.map(convertKey) });
        }
      });
      // Without space for the copy, the Blob stays readable and the next page load tries again.
      await converting.catch(() => {});
    }
  }
}
