import type { GpuBackend } from '../src/backends/gpu/gpu';
import type { GraphDocument } from '../src/document/types';
import type { Backend } from '../src/ir/executor';
import type { Agents } from '../src/simulation/agents';
import { cpuBackend } from '../src/simulation/cpu';
import { Simulation } from '../src/simulation/simulation';
import { threadsUpTo } from '../src/threads/cores';
import type { Row } from './report';
import type { Contender } from './workload';

export interface Ours extends Contender {
  readonly simulation: Simulation;
}

/** A graph, run as any user's is. */
export function ours(document: GraphDocument, backend: Backend, start?: Agents): Ours {
  const simulation = new Simulation(document, { backend, start: start && new Map([['birds', start]]) });
  return {
    simulation,
    step: () => simulation.step(),
    finish: () => simulation.wait(),
    velocities: () => simulation.agents().velocities,
    dispose: () => simulation.dispose(),
  };
}

/** The same on two threads, once both are at work, and back at its start. Nothing where memory cannot be shared. */
export async function onTwoThreads(document: GraphDocument, start: Agents): Promise<Ours | undefined> {
  const threads = threadsUpTo(2);
  if (!threads) return undefined;
  const contender = ours(document, cpuBackend(threads), start);
  for (let steps = 0; contender.simulation.threads < 2; steps++) {
    if (steps === 200) throw new Error('The second thread did not start.');
    contender.step();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  contender.simulation.restart();
  return contender;
}

/** For steps too short for a page's clock. */
export function batched(contender: Contender, steps: number): Contender {
  return {
    ...contender,
    step() {
      for (let step = 0; step < steps; step++) contender.step();
    },
  };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

export function elapsed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const ROUNDS = 5;
const ROUND_MS = 40;
/** Few enough that the flock has no time to clump, which would change the work. */
const MOST_STEPS_A_ROUND = 4;

/**
 * Milliseconds a step for each contender: the median of rounds that take turns, so that a busy spell on the
 * machine falls on all alike. It disposes of them.
 */
export function race<const Entries extends readonly Contender[]>(
  ...contenders: Entries
): { [Index in keyof Entries]: number } {
  const run = (contender: Contender, steps: number): number =>
    elapsed(() => {
      for (let step = 0; step < steps; step++) contender.step();
      contender.finish();
    }) / steps;
  const lanes = contenders.map((contender) => {
    let warm = run(contender, 1);
    for (let spent = warm, turns = 0; spent < 600 && turns < 8; turns++) spent += warm = run(contender, 1);
    return { contender, steps: Math.min(Math.ceil(ROUND_MS / warm), MOST_STEPS_A_ROUND), times: [] as number[] };
  });
  for (let round = 0; round < ROUNDS; round++)
    for (const { contender, steps, times } of lanes) times.push(run(contender, steps));
  for (const contender of contenders) contender.dispose();
  return lanes.map(({ times }) => median(times)) as { [Index in keyof Entries]: number };
}

/** Steps both once from their common start, and throws unless they compute the same velocities. */
export function checkAgreement(name: string, first: Contender, second: Contender): void {
  const [a, b] = [first, second].map((contender) => (contender.step(), contender.velocities())) as [
    Float32Array,
    Float32Array,
  ];
  // A neighbour exactly on the radius may round either way, so a few agents in 10,000 may differ.
  const misses = a.filter((value, index) => !(Math.abs(value - b[index]!) < 1e-3)).length;
  if (misses > a.length * 5e-4) throw new Error(`${name} differs from the graph in ${misses} of ${a.length} numbers.`);
}

/** Each file in `trials` exports some by name. `gpu` is left out where there is no WebGL2. */
export type Trial = (gpu: GpuBackend | undefined) => Row[] | Promise<Row[]>;
