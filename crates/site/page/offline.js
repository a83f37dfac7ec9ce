// The service worker: it keeps one whole build, so that the site works offline.

/** @type {{name: string, files: string[]}} The build puts it here, which is how browsers notice a new one. */
const BUILD = JSON.parse(String(/** @type {any} */ (globalThis).POLYDLE_BUILD));
/** The type check knows the page's globals, and not a service worker's. */
const worker = /** @type {any} */ (self);
const PREFIX = `polydle ${worker.registration.scope} `;

worker.oninstall = (/** @type {any} */ event) => {
  const front = new Request("./", { cache: "reload" });
  const filled = caches.open(PREFIX + BUILD.name).then((cache) => cache.addAll([front, ...BUILD.files]));
  event.waitUntil(filled.then(() => worker.skipWaiting()));
};

// The build before this one stays, for a page that is still loading from it.
worker.onactivate = (/** @type {any} */ event) => {
  const isOlder = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD.name;
  const outdated = caches.keys().then((names) => names.filter(isOlder).slice(0, -1));
  event.waitUntil(outdated.then((names) => Promise.all(names.map((name) => caches.delete(name)))));
};

worker.onfetch = (/** @type {any} */ event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const cacheName = PREFIX + (url.match(/build-\w+(?=\/[^/]+$)/)?.[0] ?? BUILD.name);
  event.respondWith(caches.match(url, { cacheName }).then((kept) => kept ?? fetch(event.request)));
};
