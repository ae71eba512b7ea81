// The service worker. It keeps one whole release of an edition, so that files always match.
// The build puts FILES, from each path to the hash of its content, before this text. A new release
// thus changes the worker, which fetches the files that changed and only then takes over.
/* global FILES */

const home = self.registration.scope; // also names the cache: other sites may share this origin
const stored = (path) => `${home}${path}?${encodeURIComponent(FILES[path])}`;

async function fill() {
  const cache = await caches.open(home);
  const keep = async (path) => {
    if (await cache.match(stored(path))) return;
    const file = await fetch(home + path, { cache: "no-cache", integrity: FILES[path] });
    // A copy, as a page may not be answered with a response that a host has redirected.
    await cache.put(stored(path), new Response(file.body, file));
  };
  await Promise.all(Object.keys(FILES).map(keep));
  await self.skipWaiting();
}

async function takeOver() {
  const cache = await caches.open(home);
  const current = new Set(Object.keys(FILES).map(stored));
  for (const old of await cache.keys()) if (!current.has(old.url)) await cache.delete(old);
  await self.clients.claim();
}

async function answer(path, request) {
  return (await caches.match(stored(path), { cacheName: home })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const path = address.slice(home.length);
  if (address.startsWith(home) && path in FILES) event.respondWith(answer(path, event.request));
});
