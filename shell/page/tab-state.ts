// What autosave keeps in Web Storage, which unlike IndexedDB can be written while the page unloads.
import { findFragment } from "../share/link.ts";
import { hashContent } from "./content-hash.ts";
import type { Snapshot } from "./project-serializer.ts";
import { getStartLink } from "./start-link.ts";

/** The state of one tab or frame, which survives a reload. */
export interface TabState {
  /** The entry that this tab writes to. */
  id: string;
  /** The stored entry that has the work on the page, if any. */
  source?: string | undefined;
  /** The hash of the link in the address, if the work began there. */
  link?: string | undefined;
  /** Set on unload. A duplicated tab copies the state of a tab that is still open, so it lacks this. */
  isReleased?: boolean;
  /** Set from opening a document until the page is idle or unloads, and by a crash. */
  isUnstable?: boolean;
  /** Work that was not yet stored on unload, with those of its unstored tables that fit. */
  journal?: { snapshot: Snapshot; tables: [key: string, json: string][] };
}

/** The localStorage keys that all tabs share. */
export const SHARED_KEYS = {
  /** The entry that a new tab opens; empty for none, and absent after format 1. */
  latestEntry: "coppice.latest",
  isDisabled: "coppice.store_nothing",
  /** Changes with each deletion, to notify the other tabs. */
  deletionId: "coppice.deletion",
};

export const isEmbedded = self !== top;

export function hashAddressLink(): string | undefined {
  const fragment = findFragment(getStartLink());
  return fragment && hashContent(fragment);
}

/** A course page reloads its frames from their `src`, so a frame keeps its link. */
export function removeAddressLink(): void {
  if (location.hash && !isEmbedded) history.replaceState(null, "", location.href.replace(/#.*/s, ""));
}

export function readShared(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return "";
  }
}

export function writeShared(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {}
}

/**
 * All frames of a tab share sessionStorage, so a frame's key has its link and its index in the course page.
 * The key without the index serves when the course page has moved the frame.
 */
function listTabKeys(): string[] {
  if (!isEmbedded) return ["coppice.tab"];
  const key = `coppice.frame.${hashAddressLink() ?? ""}`;
  const frameIndex = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(self);
  return [`${key}.${frameIndex}`, key];
}

const tabKeys = listTabKeys();

export function loadTabState(): TabState | undefined {
  try {
    const states = tabKeys.map((key) => JSON.parse(sessionStorage.getItem(key) ?? "null"));
    // Another frame with the same link may own the fallback's entry, so its id is not reused.
    return states[0] ?? (states[1]?.isReleased ? { ...states[1], isReleased: false } : undefined);
  } catch {
    return undefined;
  }
}

/** Returns false if sessionStorage is full or denied. */
export function saveTabState(state: TabState): boolean {
  try {
    for (const key of tabKeys) sessionStorage.setItem(key, JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}
