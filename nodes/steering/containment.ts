import { defineNode, input, self, smoothStep } from '../../src/sdk';
import type { Float, Vec3 } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';
import { sidewaysTo } from '../shared/agents/pose';

export default defineNode({
  type: 'containment',
  title: 'Containment',
  help: 'Turns agents back before they leave a box or a sphere.',
  formula: 'weight × the way back inside from p + v × lookAhead, turned aside for agents that cannot stop',
  keywords: ['bounds', 'boundary', 'keep inside', 'fence', 'tank', 'cage', 'edge'],
  inputs: {
    shape: input.choice(['box', 'sphere']),
    centre: input.vector([0, 15, 0], { unit: 'm', isPlace: true }),
    size: input.vector([50, 22, 50], {
      unit: 'm',
      min: 0,
      help: 'From side to side. Unequal sides make the sphere an ellipsoid.',
    }),
    lookAhead: input.amount(0.8, 's', [0, 3], { help: 'It turns this long before it would leave.' }),
    weight: weightInput(6, 30, '/s²'),
  },
  sizes: { size: 'across' },
  outputs: { force: 'vec3' },
  build({ shape, centre, size, lookAhead, weight }) {
    const half = size.mul(0.5).max(1e-3);
    const ahead = self.position.add(self.velocity.mul(lookAhead)).sub(centre).mul(self.freedom);
    const inside = shape === 'box' ? inBox(ahead, half, lookAhead) : ahead.div(half).limit(1).mul(half);
    const back = inside.sub(ahead);
    const headOn = self.minSpeed.gt(0).select(back.dot(self.heading).neg().max(0), 0);
    // When nearly head on it is turned aside: along the wall of a box, and for the centre of a sphere.
    const squareness = smoothStep(0.7, 0.9, back.unit().dot(self.heading).neg());
    const home = centre.sub(self.position).mul(self.freedom).unit();
    const aside = sidewaysTo(shape === 'box' ? back.unit() : home).mul(squareness);
    return { force: back.add(aside.mul(headOn)).mul(weight) };
  },
});

/** The nearest point of a box. Its corners are rounded for one that cannot stop, which has no room to turn in them. */
function inBox(point: Vec3, half: Vec3, lookAhead: Float): Vec3 {
  const level = half.x.min(half.z);
  const narrowest = self.freedom.y.gt(0).select(level.min(half.y), level);
  const rounding = self.minSpeed.mul(lookAhead).min(narrowest);
  const core = half.sub(rounding).max(0);
  const inCore = point.clamp(core.neg(), core);
  return inCore.add(point.sub(inCore).limit(rounding));
}
