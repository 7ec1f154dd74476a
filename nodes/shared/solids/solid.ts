import { float, input, type BuildContext, type Literal, type Obstacle, type Solid, type Vec3 } from '../../../src/sdk';

export const SOLID_COLOUR = input.colour('#8b94a7');
export const SOLID_LOOK = input.choice(['solid', 'hidden'], {
  help: 'Hidden, it is neither drawn nor baked, and is still in the way.',
});

/** Shows a solid, and offers it to Avoid. */
export function solidObstacle(
  context: BuildContext,
  shape: Solid['shape'],
  centre: Vec3,
  half: Vec3,
  { colour, look }: { readonly colour: Literal<string>; readonly look: 'solid' | 'hidden' },
  yaw = float(0),
): { obstacle: Obstacle } {
  const solid = { shape, centre, half, yaw };
  if (look === 'solid') context.show({ kind: 'solid', solid, colour });
  return { obstacle: { solids: [solid] } };
}
