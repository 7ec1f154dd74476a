import { input, rgb, self } from '../../../src/sdk';
import type { Bool, Float, Job, JobDefinition, Listed, Triple, Vec3 } from '../../../src/sdk';
import { lastWhere } from '../maths/tables';

/** What one agent can be given. */
export interface Given {
  readonly start?: Triple;
  readonly velocity?: Triple;
  readonly goal?: Triple;
  readonly size?: number;
  readonly speed?: number;
  readonly maxSpeed?: number;
  readonly colour?: string;
  readonly values?: Listed['values'];
}

export const ROSTER_INPUT = input.records<Given>(
  {
    start: input.vector([0, 0, 0], { unit: 'm', help: 'Where it is when the run starts.' }),
    velocity: input.vector([0, 0, 0], { unit: 'm/s', help: 'How it moves when the run starts.' }),
    goal: input.vector([0, 0, 0], { unit: 'm', help: 'It goes here, wherever the others go.' }),
    size: input.amount(1, 'm', [0.1, 5], { min: 0.001, help: 'Its radius grows with it.' }),
    speed: input.amount(1.33, 'm/s', [0, 4], { help: 'The speed that it prefers, up to its top speed.' }),
    maxSpeed: input.amount(2, 'm/s', [0, 10], { help: "Stands in for its Species' top speed." }),
    colour: input.colour('#ffffff'),
    values: input.records({}, { help: 'What it starts with in Memory, Attribute and Modes nodes, by their ids.' }),
  },
  { help: 'By id, any of start, velocity, goal, size, speed, maxSpeed, colour and values.' },
);

// Agents are in order of id, with five rows each. The first is the id, the size and the two speeds, which are −1 where
// not given. The start, the velocity, the goal and the colour follow, each with a 1 after it where it is given.
const ROWS = 5;

export const rosterJob: JobDefinition<{ roster: Readonly<Record<string, Given>> }, { table: Float32Array }> = {
  name: 'roster',
  run({ roster }) {
    const row = (vector: Triple | undefined): number[] => (vector ? [...vector, 1] : [0, 0, 0, 0]);
    const rows = Object.entries(roster)
      .sort(([a], [b]) => Number(a) - Number(b))
      .flatMap(([id, { start, velocity, goal, size = -1, speed = -1, maxSpeed = -1, colour }]) =>
        [Number(id), size, speed, maxSpeed].concat(
          ...[start, velocity, goal, colour === undefined ? colour : rgb(colour)].map(row),
        ),
      );
    return { table: Float32Array.from(rows) };
  },
};

/** One row: the greatest size and the greatest top speed that anyone was given, or 0. */
export const greatestJob: typeof rosterJob = {
  name: 'greatest in the roster',
  run({ roster }) {
    const greatest = (name: 'size' | 'maxSpeed'): number =>
      Object.values(roster).reduce((most, given) => Math.max(most, given[name] ?? 0), 0);
    return { table: Float32Array.of(greatest('size'), greatest('maxSpeed'), 0, 0) };
  },
};

export interface Own<V> {
  readonly isGiven: Bool;
  readonly value: V;
  /** The value where it is given, and otherwise the usual one. */
  or(usual: V): V;
}

export type OwnValues = Record<'start' | 'velocity' | 'goal' | 'colour', Own<Vec3>> &
  Record<'size' | 'speed' | 'maxSpeed', Own<Float>>;

/** Finds the agent in a roster by bisection. */
export function ownValues(roster: Job): OwnValues {
  const count = roster.rowCount.toFloat().div(ROWS).add(0.5).toInt();
  const first = lastWhere(count, (index) => roster.row(index.mul(ROWS)).x.le(self.id)).mul(ROWS);
  const head = roster.row(first);
  const isListed = count.gt(0).and(head.x.eq(self.id));
  const own = <V extends Float | Vec3>(value: V, isSet: Bool): Own<V> => {
    const isGiven = isListed.and(isSet);
    return { isGiven, value, or: (usual) => isGiven.select<V['type']>(value, usual) as V };
  };
  const number = (value: Float): Own<Float> => own(value, value.ge(0));
  const vector = (row: number): Own<Vec3> => own(roster.row(first.add(row)).xyz, roster.row(first.add(row)).w.gt(0));
  return {
    size: number(head.y),
    speed: number(head.z),
    maxSpeed: number(head.w),
    start: vector(1),
    velocity: vector(2),
    goal: vector(3),
    colour: vector(4),
  };
}
