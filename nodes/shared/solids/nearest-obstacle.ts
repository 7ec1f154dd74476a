import { float, vec3, type MotionRule, type self } from '../../../src/sdk';
import { FAR } from './kernel-solid';

/** The nearest of the surfaces that a species' rules steer round, as its traits. */
export function nearestObstacle(
  rules: readonly MotionRule[],
): Pick<typeof self, 'obstacleNormal' | 'obstacleRoom' | 'obstacleDepth' | 'obstacleDistance'> {
  return rules
    .flatMap(({ nearest }) => nearest ?? [])
    .reduce(
      ({ obstacleNormal, obstacleRoom, obstacleDepth, obstacleDistance }, { normal, room, depth, distance }) => ({
        obstacleNormal: room.lt(obstacleRoom).select(normal, obstacleNormal),
        obstacleDepth: room.lt(obstacleRoom).select(depth, obstacleDepth),
        obstacleDistance: room.lt(obstacleRoom).select(distance, obstacleDistance),
        obstacleRoom: room.min(obstacleRoom),
      }),
      { obstacleNormal: vec3(0), obstacleRoom: float(FAR), obstacleDepth: float(FAR), obstacleDistance: float(FAR) },
    );
}
