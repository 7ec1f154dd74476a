import { bool, Random, self, STATUS, vec3 } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Life, Motion, SpeciesDescription } from '../../../src/sdk';
import { anywhereIn } from './placement';
import { firstFacing } from './pose';

type Cycle = Pick<SpeciesDescription, 'spawn' | 'initial' | 'next'>;
type Moving = Motion & Readonly<Record<'facingX' | 'facingZ' | 'bank' | 'phase' | 'status', Float>>;

/** A body that finds no room in so many steps appears all the same, so that a count is never starved. */
const MOST_WAITS = 8;

/**
 * Adds birth and death to a species. Absent agents wait spread through the world, where they slow no search down.
 * A birth takes two steps: the agent moves to its start, still unborn, and then appears with its memory set there.
 * While it `lacksRoom` it tries other places, and its phase is how far it is through that wait.
 */
export function withLife(
  { spawn, initial, next }: Cycle & { readonly next: Moving },
  life: Life,
  places: Float,
  lacksRoom: Bool | undefined,
  context: BuildContext,
): Cycle {
  const isAbsent = self.status.le(STATUS.absent);
  const isUnborn = self.status.eq(STATUS.unborn);
  const retries = lacksRoom?.and(isUnborn).and(self.phase.lt(1)) ?? bool(false);
  const appears = isUnborn.and(retries.not());
  const isReplaced = life.isAwaited?.(places).and(life.death).and(isAbsent.not());
  const isBorn = self.status.eq(STATUS.absent).and(life.birth(places));
  const isCalled = (isReplaced?.or(isBorn) ?? isBorn).or(retries);
  const waited = isUnborn.select(self.phase.add(1 / MOST_WAITS), 0);
  const isOut = isAbsent.or(life.death);
  const waiting = anywhereIn(Random.byAgent(`${context.key} waiting`)).mul(self.freedom);
  const facing = firstFacing();
  return {
    spawn: { ...spawn, position: life.startsAlive.select(spawn.position, waiting) },
    initial: { ...initial, status: life.startsAlive.select(STATUS.normal, STATUS.absent) },
    next: {
      position: isOut.select(appears.select(self.position, isCalled.select(spawn.position, waiting)), next.position),
      velocity: isOut.select(appears.select(self.velocity, isCalled.select(spawn.velocity, vec3(0))), next.velocity),
      facingX: isOut.select(facing.facingX, next.facingX),
      facingZ: isOut.select(facing.facingZ, next.facingZ),
      bank: isOut.select(0, next.bank),
      phase: lacksRoom ? isOut.select(appears.select(initial.phase as Float, waited), next.phase) : next.phase,
      status: isOut.select(appears.select(STATUS.normal, isCalled.select(STATUS.unborn, STATUS.absent)), next.status),
    },
  };
}
