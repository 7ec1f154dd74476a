import { Crowd, init, type Vector3 } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { WALKING } from '../walkers';
import type { Contender, Workload } from '../workload';

/** Of Detour's five kinds of work for an agent, only obstacle avoidance is on. */
const AVOIDANCE_ALONE = 2;
/** One round of about a dozen samples, where its default takes five rounds of 15. */
const COARSE = { adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 1 };

/**
 * Detour's crowd on an empty floor, given velocities so that it plans no paths. It looks at six neighbours and samples
 * velocities, so only its time is compared.
 */
export async function recastCrowd({ count, side, start }: Workload, isCoarse = false): Promise<Contender> {
  await init();
  const edge = side / 2 + 20;
  const floor = [-edge, 0, -edge, -edge, 0, edge, edge, 0, edge, edge, 0, -edge];
  const { navMesh } = generateSoloNavMesh(floor, [0, 1, 2, 0, 2, 3], { cs: 1, ch: 0.2, maxEdgeLen: 0 });
  if (!navMesh) throw new Error('Recast made no navigation mesh.');
  const crowd = new Crowd(navMesh, { maxAgents: count, maxAgentRadius: WALKING.radius });
  if (isCoarse) crowd.raw.setObstacleAvoidanceParams(0, Object.assign(crowd.raw.getObstacleAvoidanceParams(0), COARSE));
  const at = (vectors: Float32Array, index: number): Vector3 => ({
    x: vectors[index * 3]!,
    y: 0,
    z: vectors[index * 3 + 2]!,
  });
  const agents = Array.from({ length: count }, (_, index) => {
    const agent = crowd.addAgent(at(start.positions, index), {
      radius: WALKING.radius,
      height: 1.75,
      maxSpeed: WALKING.maxSpeed,
      collisionQueryRange: WALKING.range,
      updateFlags: AVOIDANCE_ALONE,
    });
    agent.requestMoveVelocity(at(start.velocities, index));
    return agent;
  });
  return {
    step: () => crowd.update(WALKING.timeStep),
    finish() {},
    velocities: () => Float32Array.from(agents.map((agent) => agent.velocity()).flatMap(({ x, y, z }) => [x, y, z])),
    dispose() {
      crowd.destroy();
      navMesh.destroy();
    },
  };
}
