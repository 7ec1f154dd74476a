// The entry of every worker that the page starts.
import { expose, proxy } from 'comlink';
import { announceLoadedFiles } from '../app/offline/loaded-files';
import { fetchingCode } from '../simulation/fetch-code';
import { HeadlessGpu } from './headless-run';
import { Session } from './session';
import { loadTasks, type Tasks } from './tasks';

const api = {
  openSession: (...given: ConstructorParameters<typeof Session>) => proxy(new Session(...given)),
  openHeadless: () => proxy(fetchingCode(new HeadlessGpu())),
  openTasks: async (name: keyof Tasks) => proxy(fetchingCode(await loadTasks(name))),
  /** Holds a lock for as long as this worker lives, so that the page is told the moment that it dies. */
  hold: (name: string) =>
    new Promise<void>((held, refused) => {
      navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
    }),
};

export type WorkerApi = typeof api;

expose(api);
announceLoadedFiles();
