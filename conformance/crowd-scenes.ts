import type { GraphDocument, GraphNode, Json, Pair } from '../src/document/types';
import { from } from '../src/sdk';
import { Simulation } from '../src/simulation/simulation';

// The set-ups of the crowd checks, each run to its end. They use the nodes' defaults wherever the source names no value.

export const TIME_STEP = 0.05;
const PERSON = { body: 'walker', movement: 'walk', size: 1.75, maxSpeed: 2 };
export const RADIUS = 1.75 / 8;

export const node = (type: string, inputs: Record<string, Json> = {}): GraphNode => ({ type, inputs });
export const wall = (...line: Pair[]): GraphNode => node('wall', { line, thickness: 0.02 });

export interface SetUp {
  readonly seed?: number;
  readonly timeStep?: number;
  readonly radius?: number;
  /** The length along x of a world that wraps. */
  readonly loop?: number;
}

export type Walker = 'least-effort' | 'pedestrian';

export function walking(nodes: GraphDocument['nodes'], starts: readonly Pair[], setUp: SetUp = {}): Simulation {
  const { seed = 1, timeStep = TIME_STEP, radius = 0, loop } = setUp;
  const roster = Object.fromEntries(starts.map(([x, z], id) => [id, { start: [x, 0, z], velocity: [0, 0, 0] }]));
  return new Simulation({
    flockwright: 1,
    seed,
    timeStep,
    world: { dimensions: 2, size: [loop ?? 100, 10, 100], edges: loop ? 'wrap' : 'open' },
    nodes: {
      self: node('self'),
      at: node('split', { vector: from('self.position') }),
      each: node('individuals', { roster }),
      people: node('species', {
        ...PERSON,
        radius,
        count: starts.length,
        steering: from('walk'),
        individuals: from('each'),
      }),
      ...nodes,
    },
  });
}

/** Steps until `isOver` says so, and gives the steps taken, or Infinity. */
export function runUntil(
  run: Simulation,
  most: number,
  isOver: (places: Pair[], velocities: Float32Array) => boolean,
): number {
  try {
    while (run.steps < most) {
      run.step();
      const { ids, positions, velocities } = run.agents();
      const places = Array.from(ids, (_, at): Pair => [positions[at * 3]!, positions[at * 3 + 2]!]);
      if (isOver(places, velocities)) return run.steps;
    }
    return Infinity;
  } finally {
    run.dispose();
  }
}

export function rows(count: number, across: number, [x, z]: Pair, [apartX, apartZ]: Pair): Pair[] {
  return Array.from({ length: count }, (_, id) => [x + Math.floor(id / across) * apartX, z + (id % across) * apartZ]);
}

/** RVO2's circle. It ends when everyone is within a radius of their goal. `overlap` is a fraction of agent-steps. */
export function circleSwap(seed: number): { steps: number; overlap: number } {
  const count = 250;
  const ring = 200;
  const radius = 1.5;
  const run = new Simulation({
    flockwright: 1,
    seed,
    timeStep: 0.25,
    world: { dimensions: 2, size: [420, 10, 420], edges: 'open' },
    nodes: {
      ring: node('spawn-ring', { radius: ring, places: count, jitter: 1e-3 }),
      wanted: node('walk-to', { goal: from('ring.opposite'), speed: 1 }),
      safe: node('orca', { velocity: from('wanted'), range: 15, nearest: 10, horizon: 10, patience: 0 }),
      agents: node('species', { count, radius, maxSpeed: 2, spawn: from('ring'), steering: from('safe') }),
    },
  });
  const goals = Array.from({ length: count }, (_, id) => (id / count) * 2 * Math.PI + Math.PI);
  const tooNear = (0.9 * 2 * radius) ** 2;
  let overlapping = 0;
  const steps = runUntil(run, 10_000, (places) => {
    for (const place of places)
      overlapping += +places.some((it) => it !== place && (it[0] - place[0]) ** 2 + (it[1] - place[1]) ** 2 < tooNear);
    return places.every(
      ([x, z], id) => Math.hypot(x - Math.cos(goals[id]!) * ring, z - Math.sin(goals[id]!) * ring) <= radius,
    );
  });
  return { steps, overlap: overlapping / (run.steps * count) };
}

/** RiMEA test 1: one person walks 40 m of a corridor 2 m wide. The energy is in J/kg a metre. */
export function loneWalker(walker: Walker = 'least-effort'): { seconds: number; energy: number } {
  const nodes = {
    left: wall([-1, -1], [45, -1]),
    right: wall([-1, 1], [45, 1]),
    walk: node(walker, { goal: [40.5, 0, 0], obstacles: from('left', 'right') }),
  };
  let energy = 0;
  let reached = 0;
  const steps = runUntil(walking(nodes, [[0, 0]]), 2000, ([place], velocity) => {
    energy += (2.23 + 1.26 * Math.hypot(...velocity) ** 2) * TIME_STEP;
    return (reached = place![0]) >= 40;
  });
  return { seconds: steps * TIME_STEP, energy: energy / reached };
}

/** RiMEA test 6: 20 people round a corner of a corridor 2 m wide. `clearance` is the least from a body to a wall. */
export function roundTheCorner(walker: Walker = 'least-effort'): { seconds: number; clearance: number } {
  const nodes = {
    inner: wall([0, 2], [10, 2], [10, 30]),
    outer: wall([0, 2], [0, 0], [12, 0], [12, 30]),
    hasTurned: node('greater-than', { a: from('at.x'), b: 10.1 }),
    goal: node('select', { condition: from('hasTurned'), yes: [11, 0, 29], no: [11.2, 0, 1.5] }),
    walk: node(walker, { goal: from('goal'), obstacles: from('inner', 'outer') }),
  };
  let clearance = Infinity;
  const steps = runUntil(walking(nodes, rows(20, 3, [0.5, 0.4], [0.85, 0.6])), 2000, (places) => {
    for (const [x, z] of places) {
      const toInner = x < 10 && z > 2 ? -1 : Math.hypot(Math.max(x - 10, 0), Math.max(2 - z, 0));
      clearance = Math.min(clearance, Math.min(x, z, 12 - x, toInner) - RADIUS);
    }
    return places.every(([, z]) => z > 12);
  });
  return { seconds: steps * TIME_STEP, clearance };
}
