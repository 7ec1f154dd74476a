import { self } from '../../../src/sdk';
import type { BuildContext, Literal, SpeciesFacts } from '../../../src/sdk';
import type { Given } from '../agents/roster';
import { valuesBehind } from '../maths/values-behind';

type Roster = Readonly<Record<string, Given>>;

const LEADERS = 'Walk To, Least Effort or a planner';

/** Warns of what single agents were given and their species makes no use of. */
export function checkRoster(roster: Literal<Roster>, species: SpeciesFacts, context: BuildContext): void {
  const { steering, topSpeed, isSpeedFixed } = species;
  const warnOf = (isAtFault: (given: Given) => boolean, says: string): void =>
    context.check<Roster>(roster, 'roster', (all) => sentenceOn(all, isAtFault, says));
  // A memory's next value is known only once every node is built.
  context.afterwards(() => {
    const read = valuesBehind(steering);
    if (!read.has(self.ownGoal))
      warnOf(({ goal }) => goal !== undefined, `a goal, but nothing leads there. Steer the Species with ${LEADERS}.`);
    if (!read.has(self.ownSpeed))
      return warnOf(
        ({ speed }) => speed !== undefined,
        `a preferred speed, which only ${LEADERS} heeds. Use one of those, or give a maxSpeed.`,
      );
    context.check<[Roster, number]>([roster, topSpeed], 'roster', ([all, top]) =>
      sentenceOn(
        all,
        ({ speed = 0, maxSpeed = top }) => Math.fround(speed) > Math.fround(isSpeedFixed ? top : maxSpeed),
        'a preferred speed above the top speed, which holds it back. Raise maxSpeed, in the roster or on the Species.',
      ),
    );
  });
  if (isSpeedFixed)
    warnOf(({ maxSpeed }) => maxSpeed !== undefined, 'a top speed, but a Constant Speed takes its place.');
}

function sentenceOn(roster: Roster, isAtFault: (given: Given) => boolean, says: string): string | undefined {
  const [first, ...more] = Object.keys(roster).filter((id) => isAtFault(roster[id]!));
  if (first === undefined) return undefined;
  return `Agent ${first} ${more.length > 0 ? `and ${more.length} more have` : 'has'} ${says}`;
}
