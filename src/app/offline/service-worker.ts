// Gives a static host's pages the isolation that threads need, and keeps one release's files for use with no network.
// It is built as a classic script beside index.html, so it may import only types.
import type { Errand, Release } from './release';

// TypeScript cannot hold a page's types and a service worker's in one program.
interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface ErrandEvent extends ExtendableEvent {
  readonly data: Errand;
  readonly ports: readonly MessagePort[];
}

interface FetchEvent {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate', listener: (event: ExtendableEvent) => void): void;
  addEventListener(type: 'message', listener: (event: ErrandEvent) => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
};
/** The build fills it in, so this file changes with each release, which is how a browser comes to install it again. */
declare const THIS_RELEASE: Release;

const release = THIS_RELEASE;
const home = self.registration.scope;
/** Caches belong to the origin, which may hold other copies of the app, and other apps. */
const PREFIX = `flockwright ${home} `;
const CACHE = PREFIX + release.version;
/** A file of any release: a page that is newer than this worker needs the headers too. */
const ASSET = /^assets\/[^/]+-[\w-]{8}\.(js|css|webp|svg|wasm)$/;
const OUR_PAGE = 'data-build="production"';
/** Export > Web page puts the graph into a copy of it. Its name holds no hash. */
const SINGLE_FILE = 'flockwright.html';
const OUR_SINGLE_FILE = 'data-build="single-file"';

self.addEventListener('install', (event) => event.waitUntil(store().then(() => self.skipWaiting())));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim().then(dropUnused)));
self.addEventListener('message', (event) => event.waitUntil(run(event)));
self.addEventListener('fetch', (event) => {
  const { method, mode, url } = event.request;
  if (method !== 'GET' || !url.startsWith(home)) return;
  const path = url.slice(home.length).replace(/[?#].*/, '');
  if (ASSET.test(path)) event.respondWith(asset(event.request).then(isolated));
  else if (mode === 'navigate' && (path === '' || path === 'index.html')) event.respondWith(page(event.request));
  else if (mode !== 'navigate' && path === SINGLE_FILE) event.respondWith(newestOrStored(event.request, home + path));
});

async function run({ data, ports }: ErrandEvent): Promise<void> {
  if (data === 'drop what no tab uses') return dropUnused();
  const isComplete = await storeParts((_, first) => data === 'everything' || data.loaded.includes(home + first));
  ports[0]?.postMessage(isComplete);
}

/** All or nothing. The host may change release meanwhile. */
async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(release.files.map((file) => storeFile(cache, file)));
  const response = await fetch(home, { cache: 'no-cache' });
  const index = response.ok ? response : await fetch(`${home}index.html`, { cache: 'no-cache' });
  if (!(await index.clone().text()).includes(release.entry)) throw new Error('The host has another release');
  await cache.put(home, index);
  await storeParts(async (name) => (await stored(markOf(name))) !== undefined);
}

async function storeFile(cache: Cache, file: string): Promise<void> {
  const url = home + file;
  if (await cache.match(url, { ignoreVary: true })) return;
  const isPage = file === SINGLE_FILE;
  const response = isPage ? await fetch(url, { cache: 'no-cache' }) : ((await stored(url)) ?? (await fetch(url)));
  // Some hosts answer for a missing file with a page.
  const isOurs = isPage
    ? (await response.clone().text()).includes(OUR_SINGLE_FILE)
    : !response.headers.get('Content-Type')?.includes('html');
  if (!response.ok || !isOurs) throw new Error(`No ${file}`);
  await cache.put(url, response);
}

/** Says whether all that are wanted are now stored. */
async function storeParts(isWanted: (name: string, first: string) => boolean | Promise<boolean>): Promise<boolean> {
  const cache = await caches.open(CACHE);
  // Parts share files.
  const wanted = new Set<string>();
  for (const [name, files] of Object.entries(release.parts)) {
    if (!(await isWanted(name, files[0]!))) continue;
    await cache.put(markOf(name), new Response());
    for (const file of files) wanted.add(file);
  }
  const outcomes = await Promise.allSettled([...wanted].map((file) => storeFile(cache, file)));
  return outcomes.every(({ status }) => status === 'fulfilled');
}

/** The address of an empty entry, which tells the next release that this part is wanted. */
function markOf(name: string): string {
  return `${home}wanted/${encodeURIComponent(name)}`;
}

/** From the network, past the browser's own cache. What is stored is only for a host that does not answer. */
async function newestOrStored(request: Request, url: string): Promise<Response> {
  const response = await fetch(request, { cache: 'no-cache' }).catch(() => Response.error());
  if (response.type !== 'error' && response.status < 500) return response;
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined)) ?? response;
}

async function page(request: Request): Promise<Response> {
  const response = await newestOrStored(request, home);
  const text = response.ok ? await response.clone().text() : '';
  // A host's own change to the page, such as its title, makes no new release.
  if (text.includes(release.entry))
    await caches
      .open(CACHE)
      .then((cache) => cache.put(home, response.clone()))
      .catch(() => {});
  // A sign-in page, or another site that has taken this one's place, may need what isolation forbids.
  const isOurs = text.includes(OUR_PAGE);
  return isOurs ? isolated(response) : response;
}

async function asset(request: Request): Promise<Response> {
  return (await stored(request.url)) ?? fetch(request);
}

/** A file's name holds its hash, so any release's copy will do. */
function stored(url: string): Promise<Response | undefined> {
  return caches.match(url, { ignoreVary: true }).catch(() => undefined);
}

function isolated(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

/** An open tab may yet ask for more of its release, so it holds a lock that is named after its entry's address. */
async function dropUnused(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // One of them is being filled.
  if (self.registration.installing ?? self.registration.waiting) return;
  const { held = [] } = await navigator.locks.query();
  const entries = held.flatMap(({ name }) => (name?.startsWith(home) ? [name] : []));
  for (const cacheName of others) {
    const found = await Promise.all(entries.map((entry) => caches.match(entry, { cacheName, ignoreVary: true })));
    if (!found.some(Boolean)) await caches.delete(cacheName);
  }
}
