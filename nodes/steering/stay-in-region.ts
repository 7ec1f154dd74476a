import { defineNode, input, procedure, self, smoothStep, vec3 } from '../../src/sdk';
import type { Float, Vec3 } from '../../src/sdk';
import { metresInput, weightInput } from '../shared/steering/inputs';
import { rightOf, sidewaysTo } from '../shared/agents/pose';
import { nearestOnOutline } from '../shared/maths/outline-distance';

export default defineNode({
  type: 'stay-in-region',
  title: 'Stay in Region',
  help: 'Turns agents back before they leave an outline, and brings back any that are outside it.',
  formula: 'weight × maxSpeed × inwards × how far p + v × lookAhead is into the margin, from 0 to 1',
  keywords: ['contain', 'keep inside', 'fence', 'pasture', 'territory', 'lake', 'outline'],
  inputs: {
    region: input.optional('region', { isNeeded: true }),
    margin: metresInput(3, 20, 'How far inside the outline it starts to turn.'),
    lookAhead: input.amount(0.8, 's', [0, 3], { help: 'It turns this long before it would leave.' }),
    weight: weightInput(3),
  },
  outputs: { force: 'vec3' },
  build({ region, margin, lookAhead, weight }, context) {
    if (!region) return { force: vec3(0) };
    const ahead = self.position.add(self.velocity.mul(lookAhead)).flat();
    const { point, distance } = nearestOnOutline(region, ahead, context);
    const inwards = point.sub(ahead).div(distance);
    // One that cannot stop has to turn, so when head on it is pushed aside too.
    const headOn = self.minSpeed.gt(0).select(inwards.dot(self.heading).neg().max(0), 0);
    const { aside } = procedure((block) => {
      const side = block.variable(sidewaysTo(inwards).flat());
      // The nearer way round may lead into a corner, so when nearly square to the edge it turns to where there is room.
      block.when(headOn.gt(0.6), (square) => {
        const right = rightOf(self.facing);
        const reach = right.mul(self.speed.mul(lookAhead).add(margin));
        const outBy = (place: Vec3): Float => nearestOnOutline(region, place.flat(), context).distance;
        const isLeftRoomier = outBy(self.position.sub(reach)).lt(outBy(self.position.add(reach)).sub(0.01));
        square.set(side, isLeftRoomier.select(right.neg(), right));
      });
      return { aside: block.get(side) };
    });
    const way = inwards.add(aside.mul(headOn.mul(2)));
    return { force: way.mul(smoothStep(margin.neg(), 0, distance).mul(self.maxSpeed).mul(weight)) };
  },
});
