import { self } from '../../../src/sdk';
import type { BuildContext, Census, Job } from '../../../src/sdk';

export const MOVEMENTS = ['fly', 'walk', 'swim'] as const;
export type Movement = (typeof MOVEMENTS)[number];

/** Tells a planner's job how its agents get about. Those of a 2D world walk, unless they swim. */
export function reportMovement(job: Job, context: BuildContext): void {
  const onLand = self.freedom.y.gt(0).select(MOVEMENTS.indexOf('fly'), MOVEMENTS.indexOf('walk'));
  const movement = self.isSwimmer.select(MOVEMENTS.indexOf('swim'), onLand);
  context.report(job, 'movement', movement, movement);
}

/** The movement of some species that was not `planned` for, if there is one. */
export function otherMovement(census: Census | undefined, planned: Movement): Movement | undefined {
  const found = census?.species.flatMap(({ reports }) => MOVEMENTS[reports.movement![0]!] ?? []);
  return found?.find((movement) => movement !== planned);
}
