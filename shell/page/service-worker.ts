// Keeps one build of the site for offline use. A later build takes over once the tabs of this one are closed.
import type { SiteFile } from "./site-files.ts";

/** shell/build/site.ts defines these at bundle time. */
declare const SITE_FILES: SiteFile[];
declare const BUILD_HASH: string;

// TypeScript's "webworker" library cannot be combined with "dom".
interface ExtendableEvent {
  waitUntil(promise: Promise<unknown>): void;
}
interface FetchEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  oninstall: (event: ExtendableEvent) => void;
  onactivate: (event: ExtendableEvent) => void;
  onfetch: (event: FetchEvent) => void;
};

const { scope } = self.registration;
// One origin may host several copies.
const cachePrefix = `coppice ${scope} `;
const cacheName = cachePrefix + BUILD_HASH;

function createVerifiedRequest({ name, sha256 }: SiteFile): Request {
  const bytes = (sha256.match(/../g) ?? []).map((digits) => Number.parseInt(digits, 16));
  return new Request(name, { integrity: `sha256-${btoa(String.fromCharCode(...bytes))}` });
}

async function cacheSite(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request(scope, { cache: "no-cache" }), ...SITE_FILES.map(createVerifiedRequest)]);
}

async function deleteEarlierBuilds(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
}

const findCached = (url: string) => caches.match(url, { cacheName, ignoreVary: true });

self.oninstall = (event) => event.waitUntil(cacheSite());
self.onactivate = (event) => event.waitUntil(Promise.all([deleteEarlierBuilds(), self.clients.claim()]));
self.onfetch = (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (url === scope || url === `${scope}index.html`) {
    // The network comes first, so that an updated site is used at once.
    event.respondWith(fetch(event.request).catch(async () => (await findCached(scope)) ?? Response.error()));
  } else if (SITE_FILES.some(({ name }) => url === scope + name)) {
    event.respondWith(findCached(url).then((response) => response ?? fetch(event.request)));
  }
};
