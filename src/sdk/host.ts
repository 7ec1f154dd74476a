// What passes between a node and the program that runs its graph.
import type { Json } from '../document/types';
import type { Scenery } from '../ir/scene';
import { Value, VARIES, type Bool, type Int } from '../ir/value';
import { Literal, type Deferred, type JobResult } from './resources';

/** A value that the host sets while the graph runs. Jobs and scenery receive it. */
export class HostValue<T = unknown> extends Literal<T> {
  constructor(
    name: string,
    /** Stands until the host sets one. */
    readonly fallback: Json,
  ) {
    // No input has such a key, since node ids escape the mark.
    super(`#host ${name}`);
  }
}

/** Something that the player does, at most once a step, and only while it is in the world. */
export class Action {
  /** How many times it was done before this step. */
  readonly count: Int;
  /** Whether it is done on this step. */
  readonly now: Bool;

  constructor(
    /** Follows the key in the editor's hint, as in "F drop food". */
    readonly name: string,
    /** The one of `KEYS` that does it in the editor. */
    readonly key: string,
    /** The input that a node turns it off with, so that the hint leaves it out. */
    readonly switchedBy?: string,
  ) {
    const varies = { varies: VARIES.step };
    this.count = new Value('int', { kind: 'uniform', uniform: { kind: 'actionCount', key: name } }, [], varies);
    this.now = new Value('bool', { kind: 'uniform', uniform: { kind: 'actionNow', key: name } }, [], varies);
  }
}

/** Data that nodes show and a feature draws. Both ends share this object, and with it the data's type. */
export class Overlay<Data> {
  constructor(private readonly name: string) {}

  /** For `context.show`. */
  of(data: Deferred<Data>): Deferred<Scenery> {
    return { kind: 'overlay', name: this.name, data };
  }

  in(scenery: readonly Scenery[]): Data[] {
    return scenery.flatMap((item) => (item.kind === 'overlay' && item.name === this.name ? [item.data as Data] : []));
  }
}

/** The meshes that the player walks on. Each gives a `Footing` (geometry/footing.ts), which it makes when it is first asked. */
export const FOOTINGS = new Overlay<JobResult & { readonly footing: () => unknown }>('footings');
