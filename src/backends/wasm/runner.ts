import { assemble, type WasmFunction } from './assembler';
import type { Heap } from './memory';

export type Exported = (...args: number[]) => void;

/** Is told up to which row a task is done. */
export type Reached = (row: number) => void;

/** Threads that run one module. src/threads/team.ts says how. */
export interface Team {
  readonly size: number;
  readonly working: number;
  run(
    tasks: readonly Exported[],
    task: number,
    count: number,
    chunk: number,
    argument: number,
    reached?: Reached,
  ): boolean;
  dispose(): void;
}

export interface Threads {
  readonly most: number;
  /** Shares every call from the first step on, whatever it costs. */
  readonly isForced?: boolean;
  team(module: WebAssembly.Module, memory: WebAssembly.Memory, size: number): Team;
}

/** One function, as it is run over many rows. */
export interface Task {
  readonly index: number;
  readonly argument: number;
  /** A chunk is a multiple of these rows, and at most `mostRows`. */
  readonly leastRows: number;
  /** The engine swaps in optimised code only between calls, so a big flock takes several even on one thread. */
  readonly mostRows: number;
  /** What it last took, as if on one thread. */
  milliseconds: number;
}

/** A call that is shorter than this is over before another thread has woken. */
const PAYING_CALL_MILLISECONDS = 0.15;
/** A step pays for threads when its longer calls come to this. */
const PAYING_STEP_MILLISECONDS = 0.6;
/** They start once such steps have taken about what starting them costs. */
const STARTING_MILLISECONDS = 30;
/** The first steps are slow for any flock, while its code is compiled. */
const LEAST_PAYING_STEPS = 3;
/** So that threads end at about the same time. */
const CHUNKS_A_THREAD = 16;

/** Calls a module's functions, on as many threads as pay. Rows are independent, so the bits are the same on any number. */
export class Runner {
  private module!: WebAssembly.Module;
  private exported: readonly Exported[] = [];
  private readonly indices: ReadonlyMap<string, number>;
  private team: Team | undefined;
  private sharable = 0;
  private paying = { steps: 0, milliseconds: 0 };

  constructor(
    private readonly functions: readonly WasmFunction[],
    private readonly heap: Heap,
    private threads: Threads | undefined,
  ) {
    this.indices = new Map(functions.map(({ name }, index) => [name, index]));
    this.instantiate(false);
  }

  get working(): number {
    return this.team?.working ?? 1;
  }

  indexOf(name: string): number {
    return this.indices.get(name)!;
  }

  task(name: string, leastRows: number, mostRows: number, argument = 0): Task {
    return { index: this.indexOf(name), argument, leastRows, mostRows, milliseconds: 0 };
  }

  call(index: number, first = 0, second = 0, third = 0): void {
    this.exported[index]!(first, second, third);
  }

  /** `reached` lets work that must keep the rows' order go on while other threads still run theirs. */
  run(task: Task, count: number, reached?: Reached): void {
    const { team, threads } = this;
    const { index, argument, leastRows, mostRows } = task;
    if (!threads || count <= leastRows) return this.runAlone(task, count);
    const began = performance.now();
    const isShared = team !== undefined && (threads.isForced || task.milliseconds > PAYING_CALL_MILLISECONDS);
    if (isShared) {
      const chunk = Math.min(mostRows, Math.ceil(count / team.size / CHUNKS_A_THREAD / leastRows) * leastRows);
      if (!team.run(this.exported, index, count, chunk, argument, reached)) this.recover(task, count);
    } else this.runAlone(task, count);
    task.milliseconds = (performance.now() - began) * (isShared ? team.working : 1);
    if (task.milliseconds > PAYING_CALL_MILLISECONDS) this.sharable += task.milliseconds;
  }

  /** Call it before each step, when the heap may still be moved. */
  muster(): void {
    const { threads, heap, paying, sharable } = this;
    if (!threads) return;
    this.sharable = 0;
    if (!this.team) {
      const pays = sharable > PAYING_STEP_MILLISECONDS;
      paying.steps = pays ? paying.steps + 1 : 0;
      paying.milliseconds = paying.steps > 1 ? paying.milliseconds + sharable : 0;
      const isDue = paying.steps >= LEAST_PAYING_STEPS && paying.milliseconds > STARTING_MILLISECONDS;
      if (!isDue && !threads.isForced) return;
      try {
        heap.share(threads.most);
      } catch (error) {
        // A phone may not have the addresses that shared memory sets aside.
        if (!(error instanceof RangeError)) throw error;
        return this.goAlone();
      }
      this.instantiate(true);
    }
    if (this.team?.size === heap.threads) return;
    this.team?.dispose();
    this.team = threads.team(this.module, heap.memory, heap.threads);
  }

  dispose(): void {
    this.team?.dispose();
    this.team = undefined;
    this.threads = undefined;
  }

  private runAlone({ index, argument, mostRows }: Task, count: number): void {
    const body = this.exported[index]!;
    for (let row = 0; row < count; row += mostRows) body(row, Math.min(row + mostRows, count), 0, argument);
  }

  /** No task writes what it reads, so it can be done again. */
  private recover(task: Task, count: number): void {
    this.goAlone();
    this.runAlone(task, count);
  }

  /** In other memory, since a thread that seems dead may yet wake and write. */
  private goAlone(): void {
    this.dispose();
    this.heap.unshare();
    this.instantiate(false);
  }

  private instantiate(isShared: boolean): void {
    this.module = new WebAssembly.Module(assemble(this.functions, isShared));
    const { exports } = new WebAssembly.Instance(this.module, { host: { memory: this.heap.memory } });
    this.exported = Object.values(exports) as Exported[];
  }
}
