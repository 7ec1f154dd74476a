import { expose, proxy } from 'comlink';
import { HeadlessRun } from './headless-run';
import { Session } from './session';

const api = {
  Session,
  openHeadless: (...given: ConstructorParameters<typeof HeadlessRun>) => proxy(new HeadlessRun(...given)),
  ping: () => true,
  /** Holds a lock for as long as this worker lives, so that the page is told the moment that it dies. */
  hold: (name: string) =>
    new Promise<void>((held, refused) => {
      navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
    }),
};

export type WorkerApi = typeof api;

expose(api);
