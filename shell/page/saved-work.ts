// The saved work of this browser: the entries in IndexedDB, and the snapshots that this tab has yet to write.
// A snapshot stays in memory, listed and openable, for as long as storage is full, denied or disabled.
import { type AutosaveEntry, AutosaveStore, type SaveFailure } from "./autosave-store.ts";
import { listTableReferences, type ProjectSerializer, type Snapshot } from "./project-serializer.ts";
import { readShared, SHARED_KEYS } from "./tab-state.ts";

export interface EntrySummary {
  id: string;
  title: string;
  savedAt: number;
  /** Equal for entries with the same document. */
  content: string;
  hasHistory: boolean;
  isPending?: boolean;
}

interface Listeners {
  /** The list or the failure has changed. */
  onChange(): void;
  onStored(id: string, snapshot: Snapshot): void;
  /** The list was read from storage. */
  onRefresh(): void;
}

// A request that is queued behind a blocked one gets no `blocked` event.
const OPEN_TIMEOUT_MS = 3000;
const MIN_RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 15_000;
const FAILURES_BY_ERROR: Record<string, SaveFailure> = {
  QuotaExceededError: "full",
  VersionError: "outdated",
};

export const getContent = ({ project, tables }: Snapshot) => JSON.stringify([project, tables]);

/** Accepts a damaged entry, which must be listed so that it can be deleted. */
function summarizeEntry(
  entry: Snapshot & Pick<AutosaveEntry, "id" | "savedAt" | "hasHistory">,
): EntrySummary {
  return {
    id: entry.id,
    title: String(entry.title ?? ""),
    savedAt: Number(entry.savedAt) || 0,
    content: getContent(entry),
    hasHistory: entry.hasHistory ?? Boolean(entry.undo?.length || entry.redo?.length),
  };
}

export class SavedWork {
  /** By entry id. The snapshots refer to tables by id. */
  readonly pending = new Map<string, Snapshot & { savedAt: number }>();
  isEnabled = !readShared(SHARED_KEYS.isDisabled);
  failure: SaveFailure | undefined;

  readonly #serializer: ProjectSerializer;
  readonly #listeners: Listeners;
  #store: AutosaveStore | undefined;
  #connection: Promise<void> | undefined;
  #stored = new Map<string, EntrySummary>();
  #queue = Promise.resolve();
  #retryTimer: ReturnType<typeof setTimeout> | undefined;
  #retryDelay = MIN_RETRY_DELAY_MS;

  constructor(serializer: ProjectSerializer, listeners: Listeners) {
    this.#serializer = serializer;
    this.#listeners = listeners;
  }

  /** Resolves when the store is open or has failed to open. Stays pending after `onBlocked`. */
  connect(onBlocked?: () => void): Promise<void> {
    this.#connection ??= this.#openStore(onBlocked).then(() => {
      if (!this.#store) this.#connection = undefined;
    });
    return this.#connection;
  }

  async refresh(): Promise<void> {
    const entries = await this.#store?.listEntries().catch(() => undefined);
    if (!entries) return;
    this.#stored = new Map(entries.map((entry) => [entry.id, summarizeEntry(entry)]));
    this.#listeners.onRefresh();
    this.#listeners.onChange();
  }

  isStored(id: string): boolean {
    return this.#stored.has(id);
  }

  /** Returns all entries, newest first. */
  listEntries(): EntrySummary[] {
    const entries = new Map(this.#stored);
    for (const [id, snapshot] of this.pending)
      entries.set(id, { ...summarizeEntry({ ...snapshot, id }), isPending: true });
    return [...entries.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Returns a stored snapshot, which refers to tables by key. */
  async loadSnapshot(id: string): Promise<Snapshot | undefined> {
    return this.#store?.loadSnapshot(id);
  }

  async loadTables(snapshot: Snapshot): Promise<Map<string, unknown>> {
    return this.#store?.loadTables(listTableReferences(snapshot)) ?? new Map();
  }

  /** Resolves once the pending snapshots are written, or have failed. After a failure, only retries write. */
  write(): Promise<void> {
    return this.failure ? this.#queue : this.retry();
  }

  retry(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#writePending());
    return this.#queue;
  }

  /** Starts the transactions for all pending snapshots synchronously, so that they outlive the page. */
  writeOnUnload(): void {
    if (!this.isEnabled || !this.#store) return;
    for (const [id, pending] of this.pending) {
      const { snapshot, newTables } = this.#serializer.toStoredForm(pending);
      this.#store.writeSnapshot(id, pending.savedAt, snapshot, newTables, true).catch(() => {});
    }
  }

  async deleteEntries(ids: string[]): Promise<void> {
    for (const id of ids) this.pending.delete(id);
    await this.#queue;
    await this.#store?.deleteEntries(ids);
    await this.refresh();
    await this.retry();
    this.#listeners.onChange();
  }

  async #openStore(onBlocked?: () => void): Promise<void> {
    const reportBlocked = () => {
      this.#setFailure("blocked");
      onBlocked?.();
    };
    const handleClose = () => {
      this.#store = this.#connection = undefined;
      void this.retry();
    };
    const timer = setTimeout(reportBlocked, OPEN_TIMEOUT_MS);
    try {
      this.#store = await AutosaveStore.open(reportBlocked, handleClose);
      clearTimeout(timer);
      await this.refresh();
      this.#setFailure(undefined);
      if (this.pending.size > 0) setTimeout(() => this.retry());
    } catch (error) {
      clearTimeout(timer);
      this.#setFailure(FAILURES_BY_ERROR[(error as Error)?.name] ?? "denied");
    }
  }

  async #writePending(): Promise<void> {
    if (!this.isEnabled || this.failure === "blocked") return;
    await new Promise<void>((resolve) => this.connect(resolve).then(resolve));
    const store = this.#store;
    if (!store) return;
    let failure: SaveFailure | undefined;
    for (const id of [...this.pending.keys()]) {
      try {
        await this.#writeSnapshot(store, id);
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        failure = FAILURES_BY_ERROR[(error as Error)?.name] ?? "failed";
      }
    }
    this.#setFailure(failure);
  }

  async #writeSnapshot(store: AutosaveStore, id: string): Promise<void> {
    const pending = this.pending.get(id);
    if (!pending) return;
    await this.#serializer.prepareTables(pending);
    if (!this.isEnabled) return;
    if (this.pending.get(id) !== pending) return this.#writeSnapshot(store, id);
    const { snapshot, newTables } = this.#serializer.toStoredForm(pending);
    const missingKeys = await store.writeSnapshot(id, pending.savedAt, snapshot, newTables);
    if (missingKeys.length > 0) {
      this.#serializer.markMissing(missingKeys);
      return this.#writeSnapshot(store, id);
    }
    this.#serializer.markStored([...newTables.keys()]);
    this.#stored.set(id, summarizeEntry({ ...snapshot, id, savedAt: pending.savedAt }));
    if (this.pending.get(id) === pending) this.pending.delete(id);
    this.#listeners.onStored(id, snapshot);
  }

  #setFailure(failure: SaveFailure | undefined): void {
    clearTimeout(this.#retryTimer);
    if (failure) this.#retryTimer = setTimeout(() => this.retry(), this.#retryDelay);
    this.#retryDelay = failure ? Math.min(2 * this.#retryDelay, MAX_RETRY_DELAY_MS) : MIN_RETRY_DELAY_MS;
    if (failure === this.failure) return;
    this.failure = failure;
    this.#listeners.onChange();
  }
}
