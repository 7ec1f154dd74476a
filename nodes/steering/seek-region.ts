import { bool, defineNode, input, self, vec3 } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';
import { nearestOnOutline } from '../shared/maths/outline-distance';

export default defineNode({
  type: 'seek-region',
  title: 'Seek Region',
  help: 'Steers for the nearest part of an outline, and lets go once inside it, where it reports "entered".',
  formula: 'weight × (maxSpeed × unit(nearest point − p) − v) on the map, while outside',
  keywords: ['go to', 'goal', 'shelter', 'forest', 'lake', 'outline', 'area'],
  inputs: { region: input.optional('region', { isNeeded: true }), weight: weightInput(1, 5) },
  outputs: { force: 'vec3', inside: 'bool' },
  build({ region, weight }, context) {
    if (!region) return { force: vec3(0), inside: bool(false) };
    const { point, distance } = nearestOnOutline(region, self.position, context);
    const inside = distance.le(0);
    const desired = point.sub(self.position).flat().unit().mul(self.maxSpeed);
    context.event('entered', inside);
    return { force: inside.select(vec3(0), desired.sub(self.velocity.flat()).mul(weight)), inside };
  },
});
