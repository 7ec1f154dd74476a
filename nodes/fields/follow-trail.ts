import { defineNode, input, radians, Random, self, vec3, world, type Float, type Vec3 } from '../../src/sdk';
import { rightOf } from '../shared/agents/pose';
import { FIELD_INPUT } from '../shared/fields/deposits';

export default defineNode({
  type: 'follow-trail',
  title: 'Follow Trail',
  help: 'Feels a field ahead, to the left and to the right, and turns towards the strongest, as the particles of Jones’s slime mould do. It only turns, so give the species a speed.',
  formula:
    'straight on if ahead is strongest;  either way at random if it is weakest;  otherwise towards the stronger side, by turnRate × Δt',
  keywords: ['physarum', 'slime', 'ant', 'sensor', 'antenna', 'pheromone', 'chemotaxis', 'sniff'],
  inputs: {
    field: FIELD_INPUT,
    distance: input.amount(2, 'm', [0, 10], { rate: 'agent', help: 'How far ahead it feels.' }),
    angle: input.amount(30, '°', [0, 90], { rate: 'agent', help: 'From the middle feeler to each of the others.' }),
    turnRate: input.float(360, { unit: '°/s', range: [0, 3000], rate: 'agent', help: 'Below 0, it shuns the trail.' }),
  },
  outputs: { force: 'vec3' },
  build({ field, distance, angle, turnRate }, context) {
    if (!field) return { force: vec3(0) };
    context.warn(
      'This is less than a cell of the field, so the feelers mostly find the same. Raise it, or the resolution.',
      {
        input: 'distance',
        when: distance.lt(field.cellWidth),
      },
    );
    const level = self.velocity.flat();
    const speed = level.length();
    const ahead = speed.gt(1e-6).select(level.mul(distance.div(speed)), self.facing.mul(distance));
    const middle = self.position.add(ahead.mul(radians(angle).cos()));
    const aside = rightOf(ahead).mul(radians(angle).sin());
    const feel = (place: Vec3): Float => field.valueIn(field.cellAt(place));
    const front = feel(self.position.add(ahead));
    const left = feel(middle.sub(aside));
    const right = feel(middle.add(aside));

    const isTorn = front.lt(left.min(right));
    const goesRight = isTorn.select(Random.byStep(context.key).uniform().lt(0.5), left.lt(right));
    const turn = radians(turnRate).mul(world.timeStep).clamp(-Math.PI, Math.PI);
    const gain = self.mass.div(world.timeStep);
    const sine = turn.sin().mul(gain);
    const force = level.mul(turn.cos().sub(1).mul(gain)).add(rightOf(level).mul(goesRight.select(sine, sine.neg())));
    return { force: front.lt(left.max(right)).select(force, vec3(0)) };
  },
});
