import { bool, defineNode, input, type Goal } from '../../src/sdk';
import { arrivalInputs, countLegs, groupInputs, spotWithin } from '../shared/routes/goals';
import { polylineJob } from '../shared/maths/polyline';
import { remainder } from '../shared/maths/whole-numbers';

export default defineNode({
  type: 'waypoints',
  title: 'Waypoints',
  help: 'Goals to visit in order. A planner finds the way from each to the next, and reports "arrived" at every one.',
  keywords: ['goal', 'tour', 'patrol', 'stops', 'errands', 'checkpoints'],
  inputs: {
    points: input.points([[-20, 10, -15], [20, 10, -15], [0, 10, 20]], { unit: 'm', min: 1 }), // prettier-ignore
    loop: input.bool(false, { rate: 'agent', starter: true, help: 'Starts again after the last.' }),
    ...arrivalInputs(1, 0),
    ...groupInputs(0),
  },
  outputs: { goal: 'goal' },
  build(inputs, own) {
    const { points, loop, within, spread } = inputs;
    const stops = own.job(polylineJob, { points, closed: false, flat: false });
    const count = stops.rowCount.toFloat();
    const pursue: Goal['pursue'] = (context, share) => {
      const { leg, settle } = countLegs(inputs, own.key, share, context);
      const ends = loop.not().or(count.eq(1));
      const isLast = ends.and(leg.ge(count.sub(1)));
      return {
        centre: stops.row(loop.select(remainder(leg, count), leg).toInt()).xyz,
        offset: spotWithin(spread, own.key, leg),
        radius: within,
        isLast,
        isOptional: bool(false),
        settle: (arrived) => settle(arrived.and(isLast.not()), bool(false)),
      };
    };
    return { goal: { pursue } };
  },
});
