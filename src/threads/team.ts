// Threads that share out the rows of one WebAssembly call. Whoever is free takes the next chunk, the caller included,
// so a helper that has not started yet, or never does, holds nothing up.

/** The words that the threads talk through. `left` counts the chunks that nobody has taken, and is negative at the end. */
const WORD = {
  left: 0,
  arrived: 1,
  task: 2,
  count: 3,
  chunk: 4,
  argument: 5,
  done: 16,
  failed: 17,
  ended: 32,
} as const;
/** From `ended` on there is a word for each chunk, which is set when that chunk is. */
const MOST_CHUNKS = 8192;

/** Waking a thread takes about this long, so one that has run out of work looks for more before it sleeps. */
const SPIN_MILLISECONDS = 0.3;
const NAP_MILLISECONDS = 20;
/** A chunk that takes this much longer than the rest of its call has lost its thread. */
const LEAST_PATIENCE_MILLISECONDS = 1000;
const PATIENCE_TIMES = 20;

/** An export of the module. It must give the same result if it is run again. */
type Task = (from: number, to: number, thread: number, argument: number) => void;

interface Orders {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly words: Int32Array;
  readonly thread: number;
  readonly word: typeof WORD;
  readonly spin: number;
}

// These two are sent to the helpers as text, so that a game's bundler has no file to find. They name nothing outside them.

function takeChunks(
  words: Int32Array,
  word: typeof WORD,
  tasks: readonly Task[],
  thread: number,
  between?: () => void,
): void {
  for (let left = Atomics.load(words, word.left); left > 0; left = Atomics.load(words, word.left)) {
    if (Atomics.compareExchange(words, word.left, left, left - 1) !== left) continue;
    // The call cannot end before this chunk does, so from here its words stand still.
    const count = words[word.count]!;
    const chunk = words[word.chunk]!;
    const chunks = Math.ceil(count / chunk);
    const from = (chunks - left) * chunk;
    tasks[words[word.task]!]!(from, Math.min(from + chunk, count), thread, words[word.argument]!);
    Atomics.store(words, word.ended + chunks - left, 1);
    if (Atomics.add(words, word.done, 1) + 1 === chunks) Atomics.notify(words, word.done);
    between?.();
  }
}

function help({ module, memory, words, thread, word, spin }: Orders, take: typeof takeChunks): void {
  try {
    const tasks = Object.values(new WebAssembly.Instance(module, { host: { memory } }).exports) as Task[];
    Atomics.add(words, word.arrived, 1);
    while (Atomics.load(words, word.left) >= 0) {
      take(words, word, tasks, thread);
      const until = performance.now() + spin;
      while (Atomics.load(words, word.left) === 0 && performance.now() < until);
      Atomics.wait(words, word.left, 0);
    }
  } catch {
    Atomics.store(words, word.failed, 1);
  }
}

interface Helper {
  terminate(): unknown;
}

function startHelper(orders: Orders): Helper {
  const run = `(${String(help)})(orders, ${String(takeChunks)})`;
  if (typeof Worker === 'function') {
    const url = URL.createObjectURL(
      new Blob([`onmessage = ({ data: orders }) => ${run}`], { type: 'text/javascript' }),
    );
    const worker = new Worker(url);
    URL.revokeObjectURL(url);
    // Or a page that forbids it would hear of it as an error of the thread that asked.
    worker.addEventListener('error', (event) => event.preventDefault());
    worker.postMessage(orders);
    return worker;
  }
  const threads = process.getBuiltinModule('node:worker_threads');
  const source = `const orders = process.getBuiltinModule('node:worker_threads').workerData; ${run}`;
  const worker = new threads.Worker(source, { eval: true, workerData: orders, execArgv: [] }).on('error', () => {});
  worker.unref();
  return worker;
}

export class Team {
  private readonly words = new Int32Array(new SharedArrayBuffer((WORD.ended + MOST_CHUNKS) * 4));
  private readonly helpers: Helper[] = [];
  /** A page's own thread may not sleep. */
  private readonly maySleep = typeof document === 'undefined';

  /** `size` counts the calling thread. */
  constructor(
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    readonly size: number,
  ) {
    const orders = { module, memory, words: this.words, word: WORD, spin: SPIN_MILLISECONDS };
    try {
      for (let thread = 1; thread < size; thread++) this.helpers.push(startHelper({ ...orders, thread }));
    } catch {
      // The system has no more threads to give, and those that started are enough.
    }
  }

  /** How many threads have started, with the calling one. */
  get working(): number {
    return 1 + Atomics.load(this.words, WORD.arrived);
  }

  /**
   * Runs one of the module's exports for `count` rows. False means that a thread was lost, and some rows with it.
   * `reached` is told now and then, on the calling thread, up to which row all are done.
   */
  run(
    tasks: readonly Task[],
    task: number,
    count: number,
    chunk: number,
    argument: number,
    reached?: (row: number) => void,
  ): boolean {
    const { words } = this;
    const chunks = Math.ceil(count / chunk);
    if (chunks > MOST_CHUNKS) throw new RangeError(`${chunks} chunks are too many.`);
    words.fill(0, WORD.ended, WORD.ended + chunks);
    let ended = 0;
    const report = (): void => {
      while (ended < chunks && Atomics.load(words, WORD.ended + ended)) ended++;
      reached!(Math.min(ended * chunk, count));
    };
    const began = performance.now();
    words[WORD.task] = task;
    words[WORD.count] = count;
    words[WORD.chunk] = chunk;
    words[WORD.argument] = argument;
    words[WORD.done] = 0;
    Atomics.store(words, WORD.left, chunks);
    Atomics.notify(words, WORD.left);
    takeChunks(words, WORD, tasks, 0, reached && report);
    const idleFrom = performance.now();
    const patience = LEAST_PATIENCE_MILLISECONDS + PATIENCE_TIMES * (idleFrom - began);
    for (let done = Atomics.load(words, WORD.done); done < chunks; done = Atomics.load(words, WORD.done)) {
      const waited = performance.now() - idleFrom;
      if (waited > patience || Atomics.load(words, WORD.failed)) return false;
      if (waited > SPIN_MILLISECONDS && this.maySleep) Atomics.wait(words, WORD.done, done, NAP_MILLISECONDS);
    }
    return true;
  }

  dispose(): void {
    Atomics.store(this.words, WORD.left, -1);
    Atomics.notify(this.words, WORD.left);
    for (const helper of this.helpers) helper.terminate();
  }
}
