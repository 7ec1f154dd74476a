import { seededRandom } from '../src/geometry/random';
import type { GraphDocument, GraphNode } from '../src/document/types';
import type { Agents } from '../src/simulation/agents';

/** The three rules in a cube with bouncing edges, which every contender can do. */
export const RULES = {
  radius: 4,
  distance: 2,
  separation: 6,
  alignment: 2,
  cohesion: 1,
  maxSpeed: 8,
  timeStep: 0.02,
} as const;
export const NEIGHBOURS = 20;

export interface Workload {
  readonly count: number;
  /** The cube spans ±side/2 in x and z, and 0 to side in y. */
  readonly side: number;
  readonly start: Agents;
}

export interface Contender {
  step(): void;
  /** Waits until the steps so far are really done. */
  finish(): void;
  /** Three numbers an agent, in order of id. */
  velocities(): Float32Array;
  dispose(): void;
}

export { seededRandom };

/** Agents spread evenly, so that one away from the walls has this many neighbours on average. */
export function workloadOf(count: number, neighbours = NEIGHBOURS): Workload {
  const side = Math.fround(Math.cbrt((count * (4 / 3) * Math.PI * RULES.radius ** 3) / neighbours));
  const random = seededRandom(count);
  const positions = Float32Array.from(
    { length: count * 3 },
    (_, index) => (random() - (index % 3 === 1 ? 0 : 0.5)) * side,
  );
  const velocities = Float32Array.from({ length: count * 3 }, () => (random() - 0.5) * RULES.maxSpeed);
  return { count, side, start: { ids: Uint32Array.from({ length: count }, (_, id) => id), positions, velocities } };
}

export function threeRules(
  { count, side }: Pick<Workload, 'count' | 'side'>,
  extra: Record<string, GraphNode> = {},
  forces: string[] = [],
): GraphDocument {
  const neighbours = { from: 'near' };
  return {
    flockwright: 1,
    timeStep: RULES.timeStep,
    world: { size: [side, side, side], edges: 'bounce' },
    nodes: {
      near: { type: 'neighbours', inputs: { radius: RULES.radius } },
      apart: { type: 'separation', inputs: { neighbours, distance: RULES.distance, weight: RULES.separation } },
      align: { type: 'alignment', inputs: { neighbours, weight: RULES.alignment } },
      gather: { type: 'cohesion', inputs: { neighbours, weight: RULES.cohesion } },
      birds: {
        type: 'species',
        inputs: { count, maxSpeed: RULES.maxSpeed, steering: { from: ['apart', 'align', 'gather', ...forces] } },
      },
      ...extra,
    },
  };
}
