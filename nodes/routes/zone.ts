import { defineNode, input } from '../../src/sdk';
import { outlineInput } from '../shared/maths/outline-distance';
import { ZONES } from '../shared/routes/overlays';

export default defineNode({
  type: 'zone',
  title: 'Zone',
  help: 'A part of the map that a Grid Planner keeps walkers out of, or makes dearer or cheaper to cross.',
  keywords: ['exclusion', 'keep out', 'no-go', 'cost', 'lawn', 'mud', 'area'],
  inputs: {
    outline: outlineInput([[-6, -6], [6, -6], [6, 6], [-6, 6]]), // prettier-ignore
    region: input.optional('region', { help: "A Region, or a terrain feature's, instead of the outline." }),
    barred: input.bool(true, { rate: 'constant', help: 'No route crosses it.' }),
    cost: input.float(3, {
      min: 0.01,
      range: [0.1, 10],
      rate: 'constant',
      help: 'Unless it is barred, a metre there counts as this many.',
    }),
  },
  outputs: { zone: 'zone' },
  build({ outline, region, barred, cost }, context) {
    const zone = { outline: region?.outline ?? outline, isBarred: barred, cost };
    context.show(ZONES.of(zone));
    return { zone };
  },
});
