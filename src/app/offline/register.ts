import { effect, type ReadonlySignal } from '@preact/signals';

/** So that fetching the rest of the app does not disturb the first seconds of the flock. */
const QUIET_MILLISECONDS = 1000;
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** Has the app stored once it has started, and isolated from the next visit on. Where it cannot, nothing is said. */
export function keepForOffline(isUnderWay: ReadonlySignal<boolean>): void {
  try {
    const { serviceWorker, locks } = navigator;
    // The command line's server needs no network, and should not seem to go on once it is stopped.
    const isOwnServer = crossOriginIsolated && !serviceWorker.controller && LOOPBACK.includes(location.hostname);
    if (import.meta.env.MODE !== 'production' || isOwnServer) return;
    const entry = document.querySelector<HTMLScriptElement>('script[type=module][src*="assets/index-"]')!.src;
    locks.request(entry, { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});
    if (window !== window.top) return;
    effect(() => {
      if (isUnderWay.value) setTimeout(() => void register().catch(() => {}), QUIET_MILLISECONDS);
    });
  } catch {
    // A page that is not secure has neither locks nor service workers, and a sandboxed one is refused them.
  }
}

async function register(): Promise<void> {
  navigator.serviceWorker.controller?.postMessage('drop what no tab uses');
  const registration = await navigator.serviceWorker.register('service-worker.js');
  // A browser looks for a new release by itself, but when it likes.
  if (!registration.installing) await registration.update();
}
