import { input, self, world } from '../../../src/sdk';
import type { Bool, BuildContext, BuiltInputs, Deferred, Float, Job, LiveJobDefinition, Vec3 } from '../../../src/sdk';
import { findEntry } from '../routes/census-table';
import { PLACING_CODE, placesDemand, type ShapeSource } from './code';
import type { Taker } from './points';
import type { Seating, SeatingInput } from './seating';
import { limitsOf, standingAt, takerOf } from './takers';

const CENSUS_SECONDS = 0.25;

export const PLACE_INPUTS = {
  shapes: input.many('shape', { isNeeded: true }),
  amount: input.fraction(1, {
    rate: 'agent',
    help: 'At 1 this leads the agent, in place of its steering, its least speed, Flight and Wind. At 0 it lets go. Wire in Keyframes or a mode.',
  }),
  which: input.optional('float', {
    rate: 'agent',
    help: 'The number of the shape, from 0, in the order of the wires. Unwired, they take turns.',
  }),
  every: input.amount(12, 's', [1, 60], {
    rate: 'agent',
    help: 'How long each turn lasts.',
    whenIdle: 'It counts only with several shapes, and nothing wired into which.',
  }),
  seconds: input.amount(0, 's', [0, 20], {
    rate: 'agent',
    help: 'The least time that the way takes. All arrive together, as soon as the one with the longest way can.',
  }),
};

export interface OwnPlace {
  readonly job: Job;
  readonly isGiven: Bool;
  readonly position: Vec3;
  /** Out of the surface there, or zero. */
  readonly out: Vec3;
  /** When it was given, and the longest way of those that were given theirs with it. */
  readonly since: Float;
  readonly longest: Float;
  /** As 0xRRGGBB, or −1. */
  readonly colour: Float;
}

/** To match one agent with a place. */
const SEATING_EFFORT = 40_000;
/** Of the exact matching, which takes up to 300 agents. */
const MATCHING_EFFORT = 3e7;

const seatingJob: LiveJobDefinition<SeatingInput, Seating> = {
  name: 'seating',
  demand({ shapes, species }) {
    const agents = species.reduce((sum, { count }) => sum + count, 0);
    return placesDemand(shapes, agents, SEATING_EFFORT + MATCHING_EFFORT / Math.max(agents, 300));
  },
  run: (given, census, before) => PLACING_CODE.code.seatAgents(given, census, before),
};

/** The node must also report `isLate` to its job. */
export function ownPlace(
  { shapes, amount, which, every }: BuiltInputs<typeof PLACE_INPUTS>,
  context: BuildContext,
  isRoost = false,
): OwnPlace {
  const species: Deferred<Taker>[] = [];
  context.afterwards(() => species.push(...context.speciesAmong().map(takerOf)));
  const given = { shapes: shapes as Job<ShapeSource>[], species, limits: limitsOf(context), isRoost };
  const job = context.liveJob(seatingJob, given, CENSUS_SECONDS);

  const turn = world.time.div(every).floor().add(0.5).div(shapes.length).fract().mul(shapes.length);
  // Keys that hold a whole number may come a hair short of it.
  const chosen = (which ?? turn)
    .add(1e-4)
    .floor()
    .clamp(0, shapes.length - 1);
  const wanted = amount.gt(0).select(which || shapes.length > 1 ? chosen : 0, -1);
  context.report(job, 'wanted', wanted, wanted);

  const { row, isFound } = findEntry(job, self.id, 3, context);
  const { y: since, z: longest, w: colour } = job.row(row);
  const out = job.row(row.add(2)).xyz;
  const position = standingAt(job.row(row.add(1)).xyz, out, 0.5, context);
  return { job, isGiven: isFound.and(amount.gt(0)), position, out, since, longest, colour };
}
