import { GraphError } from '../../document/problems';
import type { AgentEvent } from '../events';
import { connect, type AnyWorker, type Connection } from './connection';
import type { Answer, Call, Failure, Frame, Outcome } from './protocol';

interface Waiting extends Call {
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
}

function errorOf({ name, message, stack, problems }: Failure): Error {
  return problems ? new GraphError(problems) : Object.assign(new Error(message), { name, stack });
}

const isAdvance = ({ member, args: [seconds] }: Call): boolean =>
  member === 'advance' && typeof seconds === 'number' && seconds >= 0;

/** Sends a game's calls to its worker in order, all those of one moment as one message, and keeps the latest frame. */
export class Caller {
  frame: Frame | undefined;
  readonly listeners = new Map<number, (event: AgentEvent) => void>();
  private readonly connection: Connection;
  private unsent: Waiting[] = [];
  private sent: Waiting[] = [];
  /** Those of the frames before the latest, the oldest first. */
  private readonly buffers: ArrayBuffer[] = [];
  private ended: Error | undefined;

  constructor(worker: AnyWorker) {
    this.connection = connect(worker, (answer) => this.hear(answer), this.lose);
  }

  call(member: string, args: readonly unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      // The game may change its arrays before they are sent.
      const call = { member, args: structuredClone(args), resolve, reject };
      this.unsent.push(this.sent.length > 0 && isAdvance(call) ? this.withEarlierAdvance(call) : call);
      queueMicrotask(() => this.send());
    });
  }

  readonly lose = (reason: string): void => this.end(new Error(`The flock’s worker has stopped: ${reason}.`));

  end(error: Error): void {
    if (this.ended) return;
    this.ended = error;
    for (const { reject } of [...this.sent.splice(0), ...this.unsent.splice(0)]) reject(error);
    this.connection.close();
  }

  /** A worker that cannot keep up is given the time in one piece, so that no queue builds up. */
  private withEarlierAdvance(call: Waiting): Waiting {
    const at = this.unsent.findIndex(isAdvance);
    if (at < 0) return call;
    const [earlier] = this.unsent.splice(at, 1);
    earlier!.resolve(0);
    return { ...call, args: [(earlier!.args[0] as number) + (call.args[0] as number)] };
  }

  private send(): void {
    if (this.sent.length > 0 || this.unsent.length === 0) return;
    this.sent = this.unsent.splice(0);
    const calls = this.sent.map(({ member, args }) => ({ member, args }));
    this.connection.send({ calls, spare: this.buffers.splice(0) });
  }

  private hear({ outcomes, frame }: Answer): void {
    if (this.ended) return;
    if (frame) this.show(frame);
    this.sent.splice(0).forEach((call, index) => this.settle(call, outcomes[index]!));
    queueMicrotask(() => this.send());
  }

  private show(frame: Frame): void {
    const before = this.frame;
    if (before) this.buffers.push(before.buffer);
    const species = frame.species.map((each, index) => ({
      ...each,
      look: { model: before?.species[index]?.look.model, ...each.look },
    }));
    this.frame = { ...frame, species };
  }

  /** As in a flock of the game's own thread, a listener that throws stops no other, and fails the call. */
  private settle({ resolve, reject }: Waiting, { result, failure, events }: Outcome): void {
    if (failure) reject(errorOf(failure));
    for (const [listener, event] of events) {
      try {
        this.listeners.get(listener)?.(event);
      } catch (error) {
        reject(error);
      }
    }
    resolve(result);
  }
}
