import { float, input, int, Random, saltOf, self, world } from '../../../src/sdk';
import type {
  Bool,
  BuildContext,
  BuiltInputs,
  Float,
  InputSpec,
  LiveJobDefinition,
  Share,
  Vec3,
} from '../../../src/sdk';
import { CENSUS_SECONDS, findEntry, censusTable, type SpeciesCensus } from './census-table';
import { remainder } from '../maths/whole-numbers';

const ALONE = -1;

export function arrivalInputs(within: number, spread: number): Record<'within' | 'spread', InputSpec<Float>> {
  const metres = { unit: 'm', min: 0, range: [0, 20], rate: 'agent' } as const;
  return {
    within: input.float(within, { ...metres, help: 'This near, it has arrived.' }),
    spread: input.float(spread, {
      ...metres,
      help: 'Each agent gets a spot of its own, at most this far from the goal.',
    }),
  };
}

export function groupInputs(groups: number): { groups: InputSpec<Float>; group: InputSpec<Float | undefined> } {
  return {
    groups: input.count(groups, [0, 16], {
      rate: 'constant',
      help: 'How many groups each species is dealt into. A whole group moves on when one member arrives. At 0 each agent is on its own.',
    }),
    group: input.optional('float', { rate: 'agent', help: "Each agent's group, from 0, instead of dealing them." }),
  };
}

/** Spread evenly through a ball, or a disc for agents on the ground, and new for each leg. */
export function spotWithin(spread: Float, key: string, leg: Float = float(0)): Vec3 {
  const random = new Random(world.seed.hash(saltOf(key)).hash(self.salt).hash(self.id.toInt()).hash(leg.toInt()));
  const share = random.fork(3).uniform().log().div(self.freedom.y.add(2)).exp();
  return random.direction().mul(share.mul(spread));
}

/** Each group's leg: that of its foremost member, or the next when none of them can reach its goal. */
function groupLegs({ reports: { group: groups, leg: legs, isStuck } }: SpeciesCensus): number[] {
  const found = new Map<number, { foremost: number; leastNext: number }>();
  groups!.forEach((group, agent) => {
    if (group === ALONE) return;
    const { foremost = 0, leastNext = Infinity } = found.get(group) ?? {};
    const leg = legs![agent]!;
    found.set(group, { foremost: Math.max(foremost, leg), leastNext: Math.min(leastNext, leg + isStuck![agent]!) });
  });
  return [...found]
    .sort(([a], [b]) => a - b)
    .flatMap(([group, { foremost, leastNext }]) => [group, Math.max(foremost, leastNext), 0, 0]);
}

const groupLegsJob: LiveJobDefinition<null, { table: Float32Array }> = {
  name: 'group legs',
  run(_, census, before) {
    const pages = (census?.species ?? []).map((species) => ({ species, entries: groupLegs(species) }));
    const table = censusTable(pages, 1);
    const isSame = before?.table.length === table.length && table.every((value, at) => value === before.table[at]);
    return isSame ? before : { table };
  },
};

export interface Legs {
  /** How many goals the agent, or its group, has left behind. */
  readonly leg: Float;
  /** The same for a whole group, and new for each leg. */
  readonly random: Random;
  readonly settle: (movesOn: Bool, isStuck: Bool) => void;
}

/** Counts the legs of a journey. The rest of a group hear of an arrival at the next census. */
export function countLegs(
  { groups, group: given }: BuiltInputs<ReturnType<typeof groupInputs>>,
  key: string,
  { rank, isOwn }: Share,
  context: BuildContext,
): Legs {
  const dealt = given ? given.floor().max(ALONE) : groups.lt(1).select(ALONE, remainder(rank, groups.floor()));
  const group = isOwn.select(dealt, ALONE);
  const isAlone = group.eq(ALONE);
  const own = context.remember(`${key} leg`, float(0));
  const job = context.liveJob(groupLegsJob, null, CENSUS_SECONDS);
  const { row, isFound } = findEntry(job, group, 1, context);
  const leg = own.value.max(isFound.select(job.row(row).y, 0));
  const member = isAlone.select(int(-1).sub(self.id.toInt()), group.toInt());
  return {
    leg,
    random: new Random(
      world.seed
        .hash(saltOf(`${key} legs`))
        .hash(self.salt)
        .hash(member)
        .hash(leg.toInt()),
    ),
    settle(movesOn, isStuck) {
      const next = leg.add(movesOn.or(isAlone.and(isStuck)).toFloat());
      own.keep(next);
      context.report(job, 'group', group, group);
      context.report(job, 'leg', next);
      context.report(job, 'isStuck', isStuck.toFloat());
    },
  };
}
