// The entry of `flockwright/worker`. Every name here is public, and is kept for good.
import { didYouMean, fail, quote } from '../../document/problems';
import type { AgentEvent } from '../events';
import { withLookUp, type FieldValues } from '../field-values';
import type { Flock } from '../flock';
import { refuseStandIn, type GraphSource } from '../graph-source';
import type { FlockOptions } from '../load';
import { Caller } from './caller';
import { startWorker, type AnyWorker } from './connection';
import type { FlockAgents } from '../sight';
import type { Frame, Opened } from './protocol';

export { GraphError } from '../../document/problems';

export interface WorkerFlockOptions extends Pick<FlockOptions, 'seed' | 'threads'> {
  /** A worker whose file calls `serveFlock`, for a graph with nodes of your own. */
  readonly worker?: AnyWorker;
}

/** What is read at once, as it was when the worker last answered. */
type AtOnce = 'time' | 'steps' | 'timeStep' | 'world' | 'species' | 'fields' | 'agents';

type Later<Member> = [Member] extends [(...args: infer Args) => infer Result]
  ? (...args: Args) => Promise<Awaited<Result>>
  : Promise<Member>;

/**
 * A `Flock` in a worker. Calls run in the order that they were made in, and give promises. The arrays of `agents` go back
 * to the worker once newer ones have come, so copy what must last. Calls of `advance` that come while the worker is busy
 * add up into one. An error rejects its call, and once the worker has died every call is rejected.
 */
export type WorkerFlock = Pick<Flock, AtOnce> & {
  readonly [Name in Exclude<keyof Flock, AtOnce>]: Later<Flock[Name]>;
};

/** As `loadFlock`, in a worker of its own, which `dispose` ends. */
export async function loadFlockInWorker(graph: GraphSource, options: WorkerFlockOptions = {}): Promise<WorkerFlock> {
  const { worker, ...rest } = options;
  refuseStandIn(graph);
  if ('gl' in rest) fail('bad-value', 'A graphics context cannot go to a worker. Leave "gl" out, or use loadFlock.');
  if ('nodes' in rest)
    fail(
      'bad-value',
      'Nodes cannot go to a worker. Give them to serveFlock in a file of your own, and pass its "worker".',
    );
  const caller = new Caller(worker ?? startWorker());
  try {
    const opened = (await caller.call('open', [graph, rest])) as Opened;
    if (opened.lock) void navigator.locks.request(opened.lock, () => caller.lose('it was ended'));
    return flockBehind(caller, opened);
  } catch (error) {
    caller.lose('its graph was refused');
    throw error;
  }
}

function agentsIn({ species, agents }: Frame, name = species[0]?.name): FlockAgents {
  const names = species.map((each) => each.name);
  if (name === undefined) fail('bad-value', 'The graph has no species.');
  return (
    agents[names.indexOf(name)] ??
    fail(
      'bad-value',
      `The graph has no species named ${quote(name)}.${didYouMean(name, names) || ` Give one of the ids ${quote(names)}.`}`,
    )
  );
}

function flockBehind(caller: Caller, { methods, getters }: Opened): WorkerFlock {
  const disposed = new Error('This flock has been disposed of.');
  let disposal: Promise<void> | undefined;
  let lastListener = 0;
  const call = (member: string, ...args: unknown[]): Promise<unknown> =>
    disposal ? Promise.reject(disposed) : caller.call(member, args);
  const frame = (): Frame => {
    if (disposal) throw disposed;
    return caller.frame!;
  };
  const flock = {
    ...Object.fromEntries(methods.map((member) => [member, (...args: unknown[]) => call(member, ...args)])),
    agents: (species?: string): FlockAgents => agentsIn(frame(), species),
    field: async (name?: string): Promise<FieldValues> => {
      const { world } = frame();
      return withLookUp((await call('field', name)) as FieldValues, world);
    },
    // An iterator cannot be sent.
    remove: (ids: Iterable<number>, species?: string): Promise<unknown> =>
      call('remove', typeof ids === 'object' && ids?.[Symbol.iterator] ? [...ids] : ids, species),
    async on(name: string, listener: (event: AgentEvent) => void): Promise<() => void> {
      if (typeof listener !== 'function') fail('bad-value', `A listener is a function, not ${quote(listener)}.`);
      const number = ++lastListener;
      caller.listeners.set(number, listener);
      await call('on', name, number);
      return () => void (caller.listeners.delete(number) && call('off', number).catch(() => {}));
    },
    // The calls before it still get their answers.
    dispose(): Promise<void> {
      const end = (): void => caller.end(disposed);
      return (disposal ??= call('dispose').then(end, end));
    },
  };
  for (const name of getters) {
    const get = name in caller.frame! ? (): unknown => frame()[name as keyof Frame] : (): unknown => call(name);
    Object.defineProperty(flock, name, { get });
  }
  return flock as unknown as WorkerFlock;
}
