// Keeps a copy of the site, so that the game works offline. `web/build` fills in the first two constants.
//
// Every file but the page is in a folder that is named after its contents, so two releases never mix. The page comes from
// the network whenever it can, so a reload gets the new release. The old copy is deleted once no tab is using it.

const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share this origin.
const PREFIX = `driftfire ${worker.registration.scope} `;
/** How long the page may take to arrive before the stored copy is used. */
const PATIENCE_MILLISECONDS = 4000;

async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** A cache takes all of these files or none of them. */
async function storeRelease() {
  const cache = await caches.open(PREFIX + RELEASE);
  await cache.addAll(FILES.map((file) => `${RELEASE}/${file}`));
}

async function deleteOlderReleases() {
  const names = await ownCaches();
  await Promise.all(names.slice(0, names.indexOf(PREFIX + RELEASE)).map((name) => caches.delete(name)));
}

/** Returns the page of the newest release that has been stored. */
async function storedPage() {
  for (const cacheName of (await ownCaches()).reverse()) {
    const page = await caches.match(`${cacheName.slice(PREFIX.length)}/index.html`, { cacheName });
    // A server may have redirected the request, and a page cannot be answered with a redirected response.
    if (page) return new Response(page.body, page);
  }
}

/** @param {Request} request */
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const answer = await Promise.race([fresh.catch(() => undefined), tooLate]);
  return answer?.ok ? answer : ((await storedPage()) ?? fresh);
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOlderReleases().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.replace(/index\.html$/, "");
  const isGamePage = request.mode === "navigate" && path === new URL(worker.registration.scope).pathname;
  event.respondWith(isGamePage ? page(request) : file(request));
});
