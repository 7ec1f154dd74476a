import { bool, int, Random, self, STATUS, vec3 } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Life, Motion, SpeciesDescription, Vec3 } from '../../../src/sdk';
import type { nameOthers } from '../neighbours/other-party';
import type { Births, Breeding } from './births';
import { anywhereIn } from './placement';
import { firstFacing } from './pose';

type Cycle = Pick<SpeciesDescription, 'spawn' | 'initial' | 'next'>;
type Moving = Motion & Readonly<Record<'facingX' | 'facingZ' | 'bank' | 'phase' | 'status', Float>>;

/** All of a species' rules of birth and death, taken together. */
export interface Lives {
  readonly startsAlive: Bool;
  readonly death: Bool;
  /** Whether a new agent is sent to the spawn region in this row. */
  readonly isCalled: Bool;
  /** Where the living give birth. */
  readonly births: Births | undefined;
}

/** A body that finds no room in so many steps appears all the same, so that a count is never starved. */
const MOST_WAITS = 8;

const isAbsent = self.status.le(STATUS.absent);
const isUnborn = self.status.eq(STATUS.unborn);

export const CHILDLESS: Births['traits'] = { birthRule: int(0), isRelieved: bool(false) };

function anyOf(conditions: readonly Bool[]): Bool {
  return conditions.reduce((any, holds) => any.or(holds));
}

/** An agent is born by any rule and dies by any, so the order of the wires does not count. */
export function livesOf(wired: readonly Life[], count: Float, context: BuildContext): Lives | undefined {
  const rules = [...new Set(wired)];
  if (rules.length === 0) return undefined;
  const deaths = rules.map((rule) => rule.death);
  const death = anyOf(deaths);
  const blame = rules.find((rule) => rule.blame)?.blame as typeof nameOthers | undefined;
  blame?.('died', deaths, context);
  // The id of an agent that a game has added is never used again.
  const isGuest = context.isInGame ? context.record('guest').value.gt(0) : undefined;
  const unlessGuest = (condition: Bool): Bool => (isGuest ? condition.and(isGuest.not()) : condition);
  const isEmpty = unlessGuest(self.status.eq(STATUS.absent));
  const isDue = anyOf(rules.map((rule) => rule.birth(count)));
  const waits = rules.flatMap((rule) => rule.isAwaited?.(count) ?? []);
  if (waits.length > 1)
    context.warn(
      'Emitters take turns at the same places, so their rates do not add up. Use one, at the sum of the rates.',
      {
        input: 'life',
      },
    );
  const isAwaited = waits.length > 0 ? unlessGuest(anyOf(waits).and(isAbsent.not())) : undefined;
  const breeding = rules.flatMap((rule) => (rule.breeding as Breeding | undefined) ?? []);
  const isReplaced = isAwaited?.and(death).and(self.isRelieved.not());
  const isCalled = isReplaced?.or(isEmpty.and(isDue)) ?? isEmpty.and(isDue);
  const births = breeding[0]?.arrange(
    breeding,
    { count, isFree: isEmpty.and(isDue.not()), deaths, isAwaited, isCalled },
    context,
  );
  return { startsAlive: startOf(rules), death, isCalled: births?.isCalled ?? isCalled, births };
}

/** The most that any rule asks for. Those that were left at their defaults count only if all were. */
function startOf(rules: readonly Life[]): Bool {
  const byAny = anyOf(rules.map(({ startsAlive }) => startsAlive));
  if (rules.length === 1) return byAny;
  const isSaid = ({ isStartUnsaid }: Life): Bool => isStartUnsaid?.not() ?? bool(true);
  return anyOf(rules.map(isSaid)).select(anyOf(rules.map((rule) => isSaid(rule).and(rule.startsAlive))), byAny);
}

/**
 * Adds birth and death to a species. Absent agents wait spread through the world, where they slow no search down.
 * A birth takes two steps: the agent moves to its start, still unborn, and then appears with its memory set there.
 * A child starts where its parent is, and its `next` is a move to one side.
 * While it `lacksRoom` it tries other places, and its phase is how far it is through that wait.
 */
export function withLife(
  { spawn, initial, next }: Cycle & { readonly next: Moving },
  { startsAlive, death, isCalled: isSpawned, births }: Lives,
  lacksRoom: Bool | undefined,
  context: BuildContext,
): Cycle {
  const retries = lacksRoom?.and(isUnborn).and(self.phase.lt(1)) ?? bool(false);
  const appears = isUnborn.and(retries.not());
  const isCalled = isSpawned.or(retries);
  const waited = isUnborn.select(self.phase.add(1 / MOST_WAITS), 0);
  const isOut = isAbsent.or(death);
  const waiting = anywhereIn(Random.byAgent(`${context.key} waiting`)).mul(self.freedom);
  const facing = firstFacing();
  const whileOut = (part: keyof Motion, idle: Vec3): Vec3 => {
    const usual = appears.select(self[part], isCalled.select(spawn[part], idle));
    if (!births) return usual;
    const stepsAside = lacksRoom ? births.isChild.and(retries) : births.isChild;
    return stepsAside.select(next[part], births.isFilled.select(births.parent[part], usual));
  };
  const isComing = births?.isFilled.or(isCalled) ?? isCalled;
  return {
    spawn: { ...spawn, position: startsAlive.select(spawn.position, waiting) },
    initial: { ...initial, status: startsAlive.select(STATUS.normal, STATUS.absent) },
    next: {
      position: isOut.select(whileOut('position', waiting), next.position),
      velocity: isOut.select(whileOut('velocity', vec3(0)), next.velocity),
      facingX: isOut.select(facing.facingX, next.facingX),
      facingZ: isOut.select(facing.facingZ, next.facingZ),
      bank: isOut.select(0, next.bank),
      phase: lacksRoom ? isOut.select(appears.select(initial.phase as Float, waited), next.phase) : next.phase,
      status: isOut.select(appears.select(STATUS.normal, isComing.select(STATUS.unborn, STATUS.absent)), next.status),
    },
  };
}
