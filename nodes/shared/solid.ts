import type { BuildContext, Obstacle, Solid, Vec3 } from '../../src/sdk';

/** Shows a solid, and offers it to Avoid. */
export function solidObstacle(
  context: BuildContext,
  shape: Solid['shape'],
  centre: Vec3,
  half: Vec3,
): { obstacle: Obstacle } {
  const solid = { shape, centre, half };
  context.show({ kind: 'solid', solid });
  return { obstacle: { solids: [solid] } };
}
