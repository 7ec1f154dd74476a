// A first visit loads files before there is a service worker to see it, so the page and its workers keep count.

const CHANNEL = 'flockwright files';

/** In the page, and in each worker. */
export function announceLoadedFiles(): void {
  if (import.meta.env.MODE !== 'production') return;
  const channel = new BroadcastChannel(CHANNEL);
  const observer = new PerformanceObserver((list) => channel.postMessage(list.getEntries().map(({ name }) => name)));
  observer.observe({ type: 'resource', buffered: true });
}

export function hearLoadedFiles(listener: (urls: readonly string[]) => void): void {
  new BroadcastChannel(CHANNEL).addEventListener('message', ({ data }) => listener(data as string[]));
}
