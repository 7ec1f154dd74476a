import { GraphError, messageOf } from '../../document/problems';
import type { NodeDefinition } from '../../sdk/node';
import type { AgentEvent } from '../events';
import { Flock } from '../flock';
import { loadFlock, type FlockOptions } from '../load';
import { FrameWriter } from './frames';
import type { Answer, Call, Failure, Opened, Outcome, Request } from './protocol';

/** After these alone the game's poses are still right, so none are sent. */
// prettier-ignore
const LEAVE_POSES = new Set([
  'agent', 'values', 'valueNames', 'near', 'onRay', 'field', 'groundHeight', 'model', 'meshes', 'save', 'snapshot',
  'problems', 'ground', 'parameters', 'on', 'off', 'dispose',
  'order', 'setValue', 'setTarget', 'setObstacles', 'setPlayer', 'setPlayers', 'setKey', 'dropFood',
]);

interface Port {
  addEventListener(type: 'message', listener: (event: { data: Request }) => void): void;
  postMessage(answer: Answer, transfer: ArrayBuffer[]): void;
}

function failureOf(error: unknown): Failure {
  const { name = 'Error', stack } = error instanceof Error ? error : {};
  return { name, stack, message: messageOf(error), problems: error instanceof GraphError ? error.problems : undefined };
}

/** A browser tells nobody when a worker is ended, but it does free the worker's locks. */
function holdLock(): Promise<string | undefined> | undefined {
  const name = `flockwright ${Math.random()}`;
  if (typeof self === 'undefined' || !self.navigator.locks) return undefined;
  return new Promise((resolve) => {
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(undefined));
  });
}

class FlockServer {
  private flock: Flock | undefined;
  private readonly frames = new FrameWriter();
  private readonly stopListening = new Map<number, () => void>();
  private heard: [number, AgentEvent][] = [];

  constructor(private readonly nodes: FlockOptions['nodes']) {}

  async answer({ calls, spare }: Request): Promise<Answer> {
    this.frames.takeBack(spare);
    const outcomes: Outcome[] = [];
    for (const call of calls) {
      this.heard = [];
      const outcome = await this.perform(call).then(
        (result) => ({ result }),
        (error: unknown) => ({ failure: failureOf(error) }),
      );
      outcomes.push({ ...outcome, events: this.heard });
    }
    if (!this.flock || calls.every(({ member }) => LEAVE_POSES.has(member))) return { outcomes };
    try {
      return { outcomes, frame: this.frames.write(this.flock) };
    } catch (error) {
      // A value that cannot run is found only when it is first used.
      const blamed = calls.findLastIndex(({ member }) => !LEAVE_POSES.has(member));
      return { outcomes: outcomes.with(blamed, { failure: failureOf(error), ...outcomes[blamed]! }) };
    }
  }

  private async perform({ member, args }: Call): Promise<unknown> {
    if (member === 'open') return this.open(...(args as Parameters<typeof loadFlock>));
    if (member === 'on') return this.listen(...(args as [string, number]));
    if (member === 'off') return this.stopListening.get(args[0] as number)?.();
    const flock = this.flock!;
    if (member === 'dispose') this.flock = undefined;
    const found: unknown = Reflect.get(flock, member);
    const result: unknown = typeof found === 'function' ? await found.apply(flock, args) : found;
    // A function cannot cross, so the game's side makes this one again.
    return member === 'field' ? { ...(result as object), at: undefined } : result;
  }

  private async open(graph: Parameters<typeof loadFlock>[0], options?: FlockOptions): Promise<Opened> {
    this.flock = await loadFlock(graph, { ...options, nodes: this.nodes });
    const members = Object.entries(Object.getOwnPropertyDescriptors(Flock.prototype));
    return {
      methods: members.filter(([, { value }]) => value).map(([name]) => name),
      getters: members.filter(([, { value }]) => !value).map(([name]) => name),
      lock: await holdLock(),
    };
  }

  private listen(name: string, listener: number): void {
    const stop = this.flock!.on(name, (event) => this.heard.push([listener, event]));
    this.stopListening.set(listener, stop);
  }
}

/** Call it at once in a worker file of your own, to give `loadFlockInWorker` a worker that knows your own nodes. */
export function serveFlock({ nodes }: { readonly nodes?: readonly NodeDefinition[] } = {}): void {
  const isNode = typeof self === 'undefined';
  const port = (isNode ? process.getBuiltinModule('node:worker_threads').parentPort : self) as unknown as Port | null;
  if (!port || typeof document !== 'undefined') throw new Error('serveFlock is for a worker’s own file.');
  const server = new FlockServer(nodes);
  port.addEventListener('message', ({ data }) => {
    server
      .answer(data)
      .then((answer) => port.postMessage(answer, answer.frame ? [answer.frame.buffer] : []))
      .catch((error: unknown) =>
        port.postMessage({ outcomes: data.calls.map(() => ({ failure: failureOf(error), events: [] })) }, []),
      );
  });
}
