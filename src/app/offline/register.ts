import { effect, type ReadonlySignal } from '@preact/signals';
import { announceLoadedFiles, hearLoadedFiles } from './loaded-files';
import type { Errand } from './release';

/** So that fetching the rest of the app does not disturb the first seconds of the flock. */
const QUIET_MILLISECONDS = 1000;
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** Has the app stored once it has started, and isolated from the next visit on. Where it cannot, nothing is said. */
export function keepForOffline(isUnderWay: ReadonlySignal<boolean>): void {
  try {
    if (needsNoNetwork()) return;
    const entry = document.querySelector<HTMLScriptElement>('script[type=module][src*="assets/index-"]')!.src;
    navigator.locks.request(entry, { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});
    keepWhatIsUsed();
    if (window !== window.top) return;
    effect(() => {
      if (isUnderWay.value) setTimeout(() => void register().catch(() => {}), QUIET_MILLISECONDS);
    });
  } catch {
    // A page that is not secure has neither locks nor service workers, and a sandboxed one is refused them.
  }
}

export function needsNoNetwork(): boolean {
  if (import.meta.env.MODE !== 'production') return true;
  // The command line's server needs no network, and should not seem to go on once it is stopped.
  return crossOriginIsolated && !navigator.serviceWorker.controller && LOOPBACK.includes(location.hostname);
}

export function isIsolatedOnReload(): boolean {
  // A frame is isolated only with its page, and a sandboxed one may not even ask.
  return import.meta.env.MODE === 'production' && window === window.top && Boolean(navigator.serviceWorker?.controller);
}

function keepWhatIsUsed(): void {
  const loaded = new Set<string>();
  hearLoadedFiles((urls) => {
    for (const url of urls) loaded.add(url);
    send({ loaded: urls });
  });
  navigator.serviceWorker.addEventListener('controllerchange', () => send({ loaded: [...loaded] }));
  announceLoadedFiles();
}

function send(errand: Errand): void {
  navigator.serviceWorker.controller?.postMessage(errand);
}

async function register(): Promise<void> {
  send('drop what no tab uses');
  const registration = await navigator.serviceWorker.register('service-worker.js');
  // A browser looks for a new release by itself, but when it likes.
  if (!registration.installing) await registration.update();
}
