import type { GraphDocument } from '../src/document/types';
import { seededRandom } from '../src/geometry/random';
import type { Agents } from '../src/simulation/agents';

/** Jones's model, with a cell a metre wide and a step a second long. Angles are in degrees. */
export const SLIME = { side: 512, reach: 9, feelerAngle: 22.5, turn: 45, speed: 1, amount: 5, spread: 0.2, decay: 0.1 };

export function slimeStart(count: number): Agents {
  const random = seededRandom(count);
  const positions = new Float32Array(count * 3);
  const velocities = new Float32Array(count * 3);
  for (let at = 0; at < count * 3; at += 3) {
    const angle = random() * 2 * Math.PI;
    positions.set([(random() - 0.5) * SLIME.side, 0, (random() - 0.5) * SLIME.side], at);
    velocities.set([Math.cos(angle) * SLIME.speed, 0, Math.sin(angle) * SLIME.speed], at);
  }
  return { ids: new Uint32Array(count).map((_, id) => id), positions, velocities };
}

/** The nodes of the example, with the benchmark's numbers. */
export function slimeGraph(): GraphDocument {
  const { side, reach, feelerAngle, turn, speed, amount, spread, decay } = SLIME;
  const field = { from: 'trail' };
  return {
    flockwright: 1,
    timeStep: 1,
    world: { dimensions: 2, size: [side, 1, side], edges: 'wrap' },
    nodes: {
      trail: { type: 'field', inputs: { spread, decay, resolution: side } },
      lay: { type: 'add-to-field', inputs: { field, amount } },
      follow: { type: 'follow-trail', inputs: { field, distance: reach, angle: feelerAngle, turnRate: turn } },
      pace: { type: 'constant-speed', inputs: { speed } },
      birds: { type: 'species', inputs: { steering: { from: 'follow' }, motion: { from: 'pace' }, body: 'arrow' } },
    },
  };
}
