// Keeps the page's document in an entry of SavedWork. Each page load and each opened document gets a new entry
// id, and only a reload reuses one. Two tabs therefore never overwrite each other's entry.
import type { PageController } from "#wasm";
import type { SaveFailure } from "./autosave-store.ts";
import { hashContent } from "./content-hash.ts";
import { StoragePersistence } from "./persistence.ts";
import type { ProjectSerializer, Snapshot } from "./project-serializer.ts";
import { type EntrySummary, getContent, SavedWork } from "./saved-work.ts";
import {
  hashAddressLink,
  isEmbedded,
  loadTabState,
  readShared,
  removeAddressLink,
  SHARED_KEYS,
  saveTabState,
  type TabState,
  writeShared,
} from "./tab-state.ts";

/**
 * Where the document came from. A "blank" page and a "stored" entry need no saving until they change, whereas
 * "unsaved" work counts as modified from the start.
 */
type Origin = "blank" | "stored" | "address" | "import" | "unsaved";

// sessionStorage holds about 5 MB.
const MAX_JOURNAL_TABLE_BYTES = 1e6;

const generateId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

export class Autosave {
  readonly persistence = new StoragePersistence();
  /** Called when the list of entries or the failure has changed. */
  onChange = () => {};

  readonly #page: PageController;
  readonly #serializer: ProjectSerializer;
  readonly #work: SavedWork;
  #tab: TabState = { id: generateId() };
  #origin: Origin = "blank";
  /** The last state that was captured, as JSON and parsed. */
  #state: string | undefined;
  #snapshot: Snapshot | undefined;
  readonly #contentsInFiles = new Set<string>();
  /** The entry of the work on the page was deleted, and must not come back until the work changes. */
  #isDeleted = false;
  #hasCrashed = false;
  #listing: { query: string; entries: EntrySummary[] } | undefined;

  constructor(page: PageController, serializer: ProjectSerializer) {
    this.#page = page;
    this.#serializer = serializer;
    this.#work = new SavedWork(serializer, {
      onChange: () => this.#notifyChange(),
      onStored: (id, snapshot) => this.#handleStored(id, snapshot),
      onRefresh: () => this.#detectDeletion(),
    });
    page.markUnmodified();
    addEventListener("beforeunload", (event) => {
      if (this.#hasCrashed) return;
      this.#capture();
      this.#work.writeOnUnload();
      if (this.#hasUnsavedWork()) event.preventDefault();
    });
    addEventListener("pagehide", () => this.#handlePageHide());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#updateTab({}));
    // A hidden tab draws no frames, and may be discarded without an event.
    document.addEventListener("visibilitychange", () => document.hidden && void this.save());
    addEventListener("storage", ({ key }) => {
      if (key === SHARED_KEYS.isDisabled) this.#applyEnabled(!readShared(key));
      if (key === SHARED_KEYS.deletionId) void this.#work.refresh();
    });
  }

  /** Restores this tab's work or, in a new tab, the latest. Returns whether to open the address's link too. */
  async restore(): Promise<boolean> {
    const previous = loadTabState();
    const link = hashAddressLink();
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const isNewLink =
      link !== undefined && !isEmbedded && (link !== previous?.link || navigation?.type === "navigate");
    const canRestore = this.#work.isEnabled && !previous?.isUnstable;
    this.#updateTab(canRestore ? { source: previous?.source, link: previous?.link } : {});

    const initialId = this.#tab.id;
    const isBlocked = await new Promise<boolean>((resolve) =>
      this.#work.connect(() => resolve(true)).then(() => resolve(false)),
    );
    if (previous?.isUnstable && !isNewLink) {
      writeShared(SHARED_KEYS.latestEntry, "");
      removeAddressLink();
      this.#page.reportPreviousCrash();
      return false;
    }
    if (!canRestore) return true;
    if (isBlocked && !previous?.journal) {
      void this.#work.connect().then(async () => {
        const isUntouched = link === undefined ? this.#tab.id === initialId : this.#origin === "address";
        if (!isNewLink && isUntouched && !this.#snapshot?.isModified)
          await this.#restoreEntry(previous, link);
        this.#notifyChange();
      });
      return true;
    }
    // The work is restored under a new link too, so that it stays on the page if the link is invalid.
    return !(await this.#restoreEntry(previous, isNewLink ? undefined : link)) || isNewLink;
  }

  getFailure(): SaveFailure | undefined {
    if (!this.#work.isEnabled) return "disabled";
    return this.#work.failure ?? (this.#isDeleted ? "deleted" : undefined);
  }

  /** Returns the entries whose title contains `query`, newest first, except duplicates and this page's. */
  listEntries(query: string): EntrySummary[] {
    if (this.#listing?.query === query) return this.#listing.entries;
    const others = this.#listOtherEntries();
    const contents = new Set(others.filter((entry) => entry.hasHistory).map((entry) => entry.content));
    const entries = others.filter(({ title, content, hasHistory }) => {
      const isDuplicate = !hasHistory && contents.has(content);
      contents.add(content);
      return !isDuplicate && title.toLowerCase().includes(query.toLowerCase());
    });
    this.#listing = { query, entries };
    return entries;
  }

  refreshEntries(): Promise<void> {
    return this.#work.refresh();
  }

  async openEntry(id: string): Promise<void> {
    const pending = this.#work.pending.get(id);
    if (pending) {
      this.replaceDocument(() => this.#serializer.openSnapshot(pending) !== "failed", "unsaved");
    } else if ((await this.#openStored(id)) === "complete") {
      this.#setLatestEntry(id);
    } else {
      await this.#work.refresh();
    }
  }

  /** Deletes entry `id` with its unlisted duplicates or, by default, all entries but this page's. */
  async deleteEntries(id?: string): Promise<void> {
    const others = this.#listOtherEntries();
    const content = others.find((entry) => entry.id === id)?.content;
    const entries = others.filter(
      (entry) => id === undefined || entry.id === id || (entry.content === content && !entry.hasHistory),
    );
    await this.#work.deleteEntries(entries.map((entry) => entry.id));
    writeShared(SHARED_KEYS.deletionId, generateId());
  }

  setEnabled(isEnabled: boolean): void {
    writeShared(SHARED_KEYS.isDisabled, isEnabled ? "" : "true");
    if (!isEnabled) writeShared(SHARED_KEYS.latestEntry, "");
    this.#applyEnabled(isEnabled);
  }

  /** Captures the present document and calls `replace`. If that returns true, starts a new entry. */
  replaceDocument(replace: () => boolean, origin: Origin = "import"): boolean {
    this.#capture();
    this.#updateTab({ isUnstable: true });
    if (!replace()) return false;
    this.#page.markUnmodified();
    this.#origin = origin;
    this.#state = undefined;
    this.#isDeleted = false;
    this.#tab = { id: generateId(), isUnstable: true };
    this.#updateTab({ link: origin === "address" ? hashAddressLink() : undefined });
    if (origin === "blank") writeShared(SHARED_KEYS.latestEntry, "");
    if (origin !== "address" && origin !== "stored") removeAddressLink();
    this.#listing = undefined;
    return true;
  }

  /** Call when the page is idle, which shows that its document does not crash it. */
  markStable(): void {
    if (this.#tab.isUnstable && !this.#hasCrashed) this.#updateTab({ isUnstable: false });
  }

  /** After a crash, keeps a reload or a new tab from restoring the state that caused it. */
  detach(): void {
    this.#hasCrashed = true;
    this.#updateTab({ isUnstable: true });
    writeShared(SHARED_KEYS.latestEntry, "");
  }

  /** Calls `saveFile`, after which the present state no longer counts as unsaved. */
  async trackFileSave(saveFile: () => Promise<boolean>): Promise<void> {
    this.#capture();
    const snapshot = this.#snapshot;
    if ((await saveFile()) && snapshot) this.#contentsInFiles.add(getContent(snapshot));
  }

  /** Resolves once the present state is stored, or has failed to be. */
  save(): Promise<void> {
    if (this.#hasCrashed) return Promise.resolve();
    this.#capture();
    return this.#work.write();
  }

  /** Makes the archived documents and any change pending. Synchronous, so that no timing can lose them. */
  #capture(): void {
    const pending = this.#work.pending;
    const savedAt = Date.now();
    for (const snapshot of JSON.parse(this.#page.takeArchivedDocuments()) as Snapshot[]) {
      // Archiving the same document again reuses its entry. Table ids are unique only within a page load.
      pending.set(`${performance.timeOrigin}-${hashContent(getContent(snapshot))}`, {
        ...snapshot,
        savedAt: savedAt - 1,
      });
      this.#listing = undefined;
    }
    const state = this.#page.serializeAutosaveState();
    const snapshot = JSON.parse(state);
    snapshot.isModified ||= this.#origin === "unsaved";
    this.#snapshot = snapshot;
    if (state !== this.#state) {
      this.#state = state;
      const needsSaving = this.#origin === "import" || (this.#origin === "address" && !isEmbedded);
      if (snapshot.isModified || needsSaving) {
        pending.set(this.#tab.id, { ...snapshot, savedAt });
        this.#setLatestEntry(this.#tab.id);
        this.#setDeleted(false);
      }
    }
    this.#serializer.retainTables([...pending.values(), snapshot]);
  }

  #hasUnsavedWork(): boolean {
    const unsaved = new Map<string, Snapshot>(this.#work.pending);
    if (this.#isDeleted && this.#snapshot) unsaved.set(this.#tab.id, this.#snapshot);
    return [...unsaved].some(([id, snapshot]) => {
      // An unmodified document that has been replaced, or is in the address, is still in its file or link.
      if (snapshot.isModified === false && (id !== this.#tab.id || this.#origin === "address")) return false;
      return !this.#contentsInFiles.has(getContent(snapshot));
    });
  }

  #handlePageHide(): void {
    if (this.#hasCrashed) return;
    this.#capture();
    this.#work.writeOnUnload();
    const state = { ...this.#tab, isReleased: true, isUnstable: false };
    saveTabState(state);
    if (!this.#snapshot || !this.#work.isEnabled || !(this.#isDeleted || this.#work.pending.has(state.id)))
      return;
    const { snapshot, newTables } = this.#serializer.toStoredForm(this.#snapshot);
    const tables = [...newTables]
      .filter(([, bytes]) => bytes.length <= MAX_JOURNAL_TABLE_BYTES)
      .map(([key, bytes]): [string, string] => [key, new TextDecoder().decode(bytes)]);
    if (!saveTabState({ ...state, journal: { snapshot, tables } }))
      saveTabState({ ...state, journal: { snapshot, tables: [] } });
  }

  /** Returns whether a document was opened. `link` is the address's link, if the work began there. */
  async #restoreEntry(previous: TabState | undefined, link: string | undefined): Promise<boolean> {
    if (!previous) {
      if (isEmbedded && link) return false;
      const id = readShared(SHARED_KEYS.latestEntry) ?? this.#work.listEntries()[0]?.id ?? "";
      writeShared(SHARED_KEYS.latestEntry, id);
      return this.#work.isStored(id) && (await this.#openStored(id, true)) !== "failed";
    }
    const id = this.#work.isStored(previous.id) ? previous.id : previous.source;
    if (!previous.journal && !(id && this.#work.isStored(id))) {
      if (id && !this.#work.failure) {
        this.#page.reportLostEntry();
        this.#updateTab({ source: undefined });
      }
      return false;
    }
    const result = await this.#openStored(id, true, previous.journal);
    if (result === "failed") this.#updateTab({ source: undefined });
    // A partly opened document gets a new entry, so that the original keeps its references.
    this.#updateTab({ link, ...(result === "complete" && previous.isReleased && { id: previous.id }) });
    if (result === "complete" && previous.journal) {
      this.#origin = "unsaved";
      this.#updateTab({ source: undefined });
    }
    return result !== "failed";
  }

  /** Opens `journal`, or else the stored entry `id`, and shows any error on the page. */
  async #openStored(id = "", isRestoring = false, journal?: TabState["journal"]) {
    let result = "failed" as ReturnType<ProjectSerializer["openSnapshot"]>;
    try {
      const stored = journal?.snapshot ?? (await this.#work.loadSnapshot(id));
      if (!stored) return result;
      const tables = await this.#work.loadTables(stored);
      for (const [key, json] of journal?.tables ?? []) tables.set(key, new TextEncoder().encode(json));
      const openSnapshot = () => {
        result = this.#serializer.openSnapshot(this.#serializer.fromStoredForm(stored, tables));
        return result !== "failed";
      };
      if (!this.replaceDocument(openSnapshot, "stored")) return result;
      if (!isRestoring) removeAddressLink();
      if (this.#work.isEnabled && this.#work.isStored(id)) this.#updateTab({ source: id });
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      const title = this.#work.listEntries().find((entry) => entry.id === id)?.title;
      this.#page.reportUnreadableEntry(title ?? "", String(error));
    }
    return result;
  }

  #handleStored(id: string, snapshot: Snapshot): void {
    this.#listing = undefined;
    const isCurrent = id === this.#tab.id;
    const isModified = isCurrent && this.#snapshot?.isModified;
    if (isCurrent) this.#updateTab({ source: id });
    // The link no longer describes the page.
    if (isModified) removeAddressLink();
    if (isModified || snapshot.tables.length > 0) this.persistence.requestSilently();
  }

  #detectDeletion(): void {
    const { id, source } = this.#tab;
    if (!source || this.#work.isStored(source) || (this.#origin === "blank" && source !== id)) return;
    this.#serializer.markMissing();
    this.#updateTab({ source: undefined });
    this.#setDeleted(!this.#work.pending.has(id));
  }

  #applyEnabled(isEnabled: boolean): void {
    this.#work.isEnabled = isEnabled;
    // What is already stored becomes earlier work, where it can be deleted.
    if (!isEnabled) {
      this.#work.pending.delete(this.#tab.id);
      if (this.#tab.source) this.#origin = "import";
      this.#updateTab({ id: generateId(), source: undefined });
    }
    this.#state = undefined;
    void this.#work.retry();
    this.#notifyChange();
  }

  #listOtherEntries(): EntrySummary[] {
    return this.#work.listEntries().filter(({ id }) => id !== this.#tab.id && id !== this.#tab.source);
  }

  #setLatestEntry(id: string): void {
    if (this.#work.isEnabled) writeShared(SHARED_KEYS.latestEntry, id);
  }

  #setDeleted(isDeleted: boolean): void {
    if (isDeleted === this.#isDeleted) return;
    this.#isDeleted = isDeleted;
    this.#notifyChange();
  }

  #updateTab(changes: Partial<TabState>): void {
    this.#tab = { ...this.#tab, ...changes };
    saveTabState(this.#tab);
  }

  #notifyChange(): void {
    this.#listing = undefined;
    this.onChange();
  }
}
