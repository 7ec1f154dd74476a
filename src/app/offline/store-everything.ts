import type { Notices } from '../notices';
import { needsNoNetwork } from './register';
import type { Errand } from './release';

/** A plain message goes by itself, so on a slow network it is said again. */
const REPEAT_MILLISECONDS = 5000;
const NOT_ALLOWED =
  'This page may not be stored, as over plain HTTP or in a private window. Export › Web page saves a copy that needs no network.';

/** Stores even the parts that would wait for their first use, and says when the network can go. */
export async function storeEverything(notices: Notices): Promise<void> {
  const say = (tone: 'info' | 'warning', text: string): void => notices.show({ topic: 'offline', tone, text });
  const sayBusy = (): void => say('info', 'Storing all of Flockwright in this browser…');
  const timer = setInterval(sayBusy, REPEAT_MILLISECONDS);
  try {
    if (needsNoNetwork()) return say('info', 'This copy of Flockwright already needs no network.');
    sayBusy();
    const worker = await newestWorker();
    if (worker && (await ask(worker, 'everything')))
      say('info', 'All of Flockwright is stored. This address now opens with no network.');
    else say('warning', 'Some of Flockwright could not be stored. Check the network, reload, and try again.');
  } catch {
    say('warning', NOT_ALLOWED);
  } finally {
    clearInterval(timer);
  }
}

/** Waits for one that is being installed. Undefined if that fails. */
async function newestWorker(): Promise<ServiceWorker | undefined> {
  const { serviceWorker } = navigator;
  // Registering again would wait behind the browser's look for a new release, which it is in no hurry over.
  const known = serviceWorker.controller ? await serviceWorker.getRegistration() : undefined;
  const { installing, waiting, active } = known ?? (await serviceWorker.register('service-worker.js'));
  const worker = (installing ?? waiting ?? active)!;
  while (worker.state !== 'activated' && worker.state !== 'redundant')
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
  return worker.state === 'activated' ? worker : undefined;
}

function ask(worker: ServiceWorker, errand: Errand): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(errand, [port2]);
  port1.start();
  return new Promise((answer) => port1.addEventListener('message', ({ data }) => answer(data === true)));
}
