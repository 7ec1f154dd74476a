import type { Answer, Request } from './protocol';

/** A browser's `Worker` or Node's, spelt so that a project with the types of only one still compiles. */
export interface AnyWorker {
  postMessage(message: never, transfer: never): void;
  terminate(): unknown;
}

type NodeWorker = Pick<MessagePort, 'postMessage'> & {
  on<T>(event: string, listener: (value: T) => void): void;
  ref(): void;
  unref(): void;
};

export interface Connection {
  readonly send: (request: Request) => void;
  readonly close: () => void;
}

/** The build puts it beside this file. */
const THREAD = 'worker-thread.js';

export function startWorker(): AnyWorker {
  const here = import.meta.url;
  if (typeof Worker === 'undefined') {
    const threads = process.getBuiltinModule('node:worker_threads');
    return new threads.Worker(new URL(THREAD, here), { execArgv: [] });
  }
  // A worker's own script cannot come from another site, such as a CDN, but what it imports can.
  if (here.startsWith('http') && new URL(here).origin !== location.origin) {
    const script = new Blob([`import ${JSON.stringify(new URL(THREAD, here))};`], { type: 'text/javascript' });
    return new Worker(URL.createObjectURL(script), { type: 'module' });
  }
  // A game's bundler knows this very form. Ours must leave it, and drops the comment that says so.
  return new Worker(new URL(/* @vite-ignore */ './worker-thread.js', import.meta.url), { type: 'module' });
}

export function connect(worker: AnyWorker, hear: (answer: Answer) => void, lose: (reason: string) => void): Connection {
  const close = (): void => void worker.terminate();
  if ('addEventListener' in worker) {
    const own = worker as Worker;
    own.addEventListener('message', ({ data }) => hear(data as Answer));
    own.addEventListener('messageerror', () => lose('its answer could not be read'));
    own.addEventListener('error', ({ message }) => lose(message || 'its script could not be loaded'));
    return { send: (request) => own.postMessage(request, [...request.spare]), close };
  }
  const thread = worker as unknown as NodeWorker;
  thread.on('message', (answer: Answer) => {
    // While nothing waits for it, it does not keep the program running.
    thread.unref();
    hear(answer);
  });
  thread.on('error', ({ message }: Error) => lose(message));
  thread.on('exit', () => lose('it was ended'));
  const send = (request: Request): void => {
    thread.ref();
    thread.postMessage(request, [...request.spare]);
  };
  return { send, close };
}
