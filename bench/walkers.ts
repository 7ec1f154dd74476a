import type { GraphDocument } from '../src/document/types';
import { seededRandom, type Workload } from './workload';

/** The ORCA node's defaults, and a person's size and speeds. */
export const WALKING = { radius: 0.22, speed: 1.33, maxSpeed: 2, range: 4, timeStep: 0.1 } as const;

/** One walker a square metre, clear of each other, and each bound its own way for good. */
export function walkersOf(count: number): Workload {
  const side = Math.ceil(Math.sqrt(count));
  const random = seededRandom(count);
  const ids = Uint32Array.from({ length: count }, (_, id) => id);
  const shaken = (cell: number): number => cell - side / 2 + 0.25 + random() * 0.5;
  const positions = [...ids].flatMap((id) => [shaken(id % side), 0, shaken(Math.floor(id / side))]);
  const velocities = [...ids].flatMap(() => {
    const angle = random() * 2 * Math.PI;
    return [Math.cos(angle) * WALKING.speed, 0, Math.sin(angle) * WALKING.speed];
  });
  return {
    count,
    side,
    start: { ids, positions: Float32Array.from(positions), velocities: Float32Array.from(velocities) },
  };
}

/** Each keeps wanting the velocity that it started with. With `hasForest`, trees stand all over the floor. */
export function orcaWalkers({ side }: Workload, hasForest = false): GraphDocument {
  const { radius, maxSpeed, range, timeStep } = WALKING;
  const edge = side / 2;
  const outline = [[-edge, -edge], [edge, -edge], [edge, edge], [-edge, edge]]; // prettier-ignore
  const forest = {
    wood: { type: 'forest', inputs: { outline, spacing: 3, treeHeight: 1.5 } },
    land: { type: 'terrain', inputs: { features: { from: 'wood' } } },
  };
  return {
    flockwright: 1,
    timeStep,
    world: { dimensions: 2, size: [side + 40, 10, side + 40], edges: 'bounce' },
    nodes: {
      ...(hasForest && forest),
      self: { type: 'self' },
      wanted: { type: 'memory', inputs: { start: { from: 'self.velocity' } } },
      safe: {
        type: 'orca',
        inputs: { velocity: { from: 'wanted' }, range, obstacles: { from: hasForest ? ['land'] : [] } },
      },
      birds: { type: 'species', inputs: { steering: { from: 'safe' }, radius, maxSpeed, movement: 'walk' } },
    },
  };
}
