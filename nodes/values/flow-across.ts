import { defineNode, float, input, procedure, self, totalOf, vec3, world } from '../../src/sdk';
import type { BuildContext, Float, Job, Vec3 } from '../../src/sdk';
import { ON_MAP } from '../shared/maths/outline-distance';
import { MOST_SEGMENTS, polylineJob } from '../shared/maths/polyline';
import { shortWay } from '../shared/maths/wrap';
import { EVERYBODY_INPUTS, orEverybody } from '../shared/neighbours/totals';

export default defineNode({
  type: 'flow-across',
  role: 'reporter',
  title: 'Flow Across',
  help: 'Counts the agents that cross a line which you draw, such as a doorway. Measures and sweeps get the flow just now, the count, and the mean flow. Its outputs need not be wired.',
  formula: 'mean = (count − 1) / (time of the last crossing − time of the first)',
  keywords: ['measure', 'door', 'throughput', 'gate', 'counter', 'turnstile', 'people a second', 'capacity', 'line'],
  charts: {
    '': { unit: '/s', help: 'How many cross the line a second, just now.' },
    ' count': { unit: '', help: 'How many have crossed the line.' },
    ' mean': { unit: '/s', help: 'How many crossed a second, from the first crossing to the latest.' },
  },
  inputs: {
    line: input.outline([[0, -5], [0, 5]], { unit: 'm', min: 2 }), // prettier-ignore
    name: input.text('flow', { help: 'The title of its chart, and its column in a table.' }),
    way: input.choice(['either', 'leftwards', 'rightwards'], {
      help: 'Which crossings count, as seen from above along the line from its first point.',
    }),
    over: input.amount(5, 's', [0.5, 30], { rate: 'constant', help: 'The flow just now is smoothed over this long.' }),
    ...EVERYBODY_INPUTS,
  },
  outputs: { flow: 'float', count: 'float', mean: 'float' },
  build({ line, name, way, over, species, where }, context) {
    context.show({ kind: 'outline', outline: line, isOpen: true, measures: true });
    const crossing = crossingOf(context.job(polylineJob, { points: line, closed: false, flat: true }), context);
    const counted = { either: eitherWay, leftwards: () => oneWay(1), rightwards: () => oneWay(-1) }[way];
    const now = totalOf('sum', orEverybody(species), counted(), where);

    const count = context.rememberForAll('count', 0);
    const flow = context.rememberForAll('flow', 0);
    const first = context.rememberForAll('first', -1);
    const mean = context.rememberForAll('mean', 0);
    const total = count.value.add(now);
    const lately = flow.value.mix(now.div(world.timeStep), world.timeStep.div(over.max(world.timeStep)));
    const began = count.value.gt(0).select(first.value, world.time);
    const overall = now.gt(0).select(total.sub(1).div(world.time.sub(began)), mean.value);
    count.keep(total);
    flow.keep(lately);
    first.keep(began);
    mean.keep(overall);

    const title = name.trim() || 'flow';
    context.expose(title, lately, orEverybody(species), 'shared');
    context.expose(`${title} count`, total, orEverybody(species), 'shared');
    context.expose(`${title} mean`, overall, orEverybody(species), 'shared');
    return { flow: lately, count: total, mean: overall };

    /** One who is jostled back over the line takes the crossing back. */
    function eitherWay(): Float {
      const pending = context.remember('last crossing', float(0));
      const crossedAt = context.remember('crossed at', vec3(0));
      const isNear = self.position.sub(crossedAt.value).length().lt(self.size.mul(0.5));
      const isBack = isNear.and(crossing.mul(pending.value).lt(0));
      pending.keep(crossing.eq(0).select(isNear.select(pending.value, 0), isBack.select(0, crossing)));
      crossedAt.keep(crossing.eq(0).select(crossedAt.value, self.position));
      return isBack.select(-1, crossing.abs());
    }

    function oneWay(sign: 1 | -1): Float {
      const each = eitherWay();
      return each.mul(crossing).mul(sign).gt(0).select(each, 0);
    }
  },
});

/** 1 if the agent's last move crossed the line leftwards, −1 if rightwards, and otherwise 0. */
function crossingOf(line: Job, context: BuildContext): Float {
  const before = context.remember('place', self.position);
  before.keep(self.position);
  const shift = self.position.sub(before.value).mul(ON_MAP);
  const move = context.edges === 'wrap' ? shortWay(shift, world.size) : shift;
  const leftOf = (way: Vec3, offset: Vec3): Float => way.cross(offset).y;
  return procedure((block) => {
    const sum = block.variable(float(0));
    block.repeat(line.rowCount.sub(1), MOST_SEGMENTS, (each, index) => {
      const start = line.row(index).xyz;
      const end = line.row(index.add(1)).xyz;
      const sideOf = (point: Vec3): Float => leftOf(end.sub(start), point.sub(start)).gt(0).toFloat();
      const passes = (corner: Vec3): Float => leftOf(move, corner.sub(self.position)).gt(0).toFloat();
      // Where nothing wrapped, this is the very point that the step before ended at, so no crossing is counted twice.
      const from = before.value.add(shift.sub(move));
      const change = sideOf(self.position).sub(sideOf(from));
      each.set(sum, each.get(sum).add(passes(start).eq(passes(end)).select(0, change)));
    });
    return { sum: block.get(sum) };
  }).sum.clamp(-1, 1);
}
