import { Random, self, STATUS, vec3 } from '../../../src/sdk';
import type { BuildContext, Float, Life, Motion, SpeciesDescription } from '../../../src/sdk';
import { anywhereIn } from './placement';
import { firstFacing } from './pose';

type Cycle = Pick<SpeciesDescription, 'spawn' | 'initial' | 'next'>;
type Moving = Motion & Readonly<Record<'facingX' | 'facingZ' | 'bank' | 'phase' | 'status', Float>>;

/**
 * Adds birth and death to a species. Absent agents wait spread through the world, where they slow no search down.
 * A birth takes two steps: the agent moves to its start, still absent, and then appears with its memory set there.
 */
export function withLife(
  { spawn, initial, next }: Cycle & { readonly next: Moving },
  life: Life,
  places: Float,
  context: BuildContext,
): Cycle {
  const isAbsent = self.status.eq(STATUS.absent);
  // Nothing draws an absent agent, so its bank is free to mark that it is about to appear.
  const appears = isAbsent.and(self.bank.gt(0));
  const isCalled = isAbsent.and(appears.not()).and(life.birth(places));
  const isOut = isAbsent.or(life.death);
  const waiting = anywhereIn(Random.byAgent(`${context.key} waiting`)).mul(self.freedom);
  const facing = firstFacing();
  context.event('died', life.death);
  return {
    spawn: { ...spawn, position: life.startsAlive.select(spawn.position, waiting) },
    initial: { ...initial, status: life.startsAlive.select(STATUS.normal, STATUS.absent) },
    next: {
      position: isOut.select(appears.select(self.position, isCalled.select(spawn.position, waiting)), next.position),
      velocity: isOut.select(appears.select(self.velocity, isCalled.select(spawn.velocity, vec3(0))), next.velocity),
      facingX: isOut.select(facing.facingX, next.facingX),
      facingZ: isOut.select(facing.facingZ, next.facingZ),
      bank: isOut.select(isCalled.toFloat(), next.bank),
      phase: next.phase,
      status: isOut.select(appears.select(STATUS.normal, STATUS.absent), next.status),
    },
  };
}
