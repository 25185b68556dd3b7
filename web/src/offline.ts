// The service worker. It keeps the site's files, so that the game opens with no network.

/** The build sets these. Each file that can change has the build's name in its own. */
declare const BUILD: string;
declare const FILES: string[];

const worker = self as unknown as ServiceWorkerGlobalScope;
/** One server may hold several copies of the site. */
const PREFIX = `slideblur ${worker.registration.scope} `;

async function install(): Promise<void> {
  const cache = await caches.open(PREFIX + BUILD);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** The build before this one stays, as a tab that is still open starts its Workers from it. */
async function activate(): Promise<void> {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  const file = address === worker.registration.scope ? `${address}index.html` : address;
  const cache = await caches.open(PREFIX + BUILD);
  const kept = (await cache.match(file)) ?? (await caches.match(file));
  // Some servers redirect index.html to its folder, and a browser refuses such an answer to a visit.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
