import { library } from '../../nodes';
import { surfaceAt } from '../ir/scene';
import { heedsNoHeightIn } from '../sdk/on-foot';
import type { Simulation } from '../simulation/simulation';
import type { PlacedScenery, StillScene } from '../viewport/types';

/** A run's scene as it is drawn. Heights mean nothing to walkers, so what is marked for them lies on the ground. */
export function groundedScene(simulation: Simulation): StillScene {
  const { species, document } = simulation;
  const scene = simulation.scene();
  const isGrounded = species.length > 0 && species.every(({ look }) => look.grounded && !look.onFloors);
  const servesWalkers = heedsNoHeightIn(document, library);
  const scenery = scene.scenery.map((item): PlacedScenery => {
    if (!['target', 'path', 'spawn'].includes(item.kind) || !(isGrounded || servesWalkers(item.path[0]))) return item;
    if (item.kind !== 'target') return { ...item, isOnFoot: true };
    const [x, , z] = item.position;
    return { ...item, position: [x, surfaceAt(scene.ground, x, z), z], isOnFoot: true };
  });
  return { ...scene, scenery, isGrounded };
}
