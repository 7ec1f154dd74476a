import { defineNode, input, self } from '../../src/sdk';
import { weightInput, metresInput } from '../shared/inputs';

export default defineNode({
  type: 'vortex',
  title: 'Vortex',
  help: 'Swirls agents round an axis, in a ring. Seen from the tip of the axis, they go anticlockwise.',
  formula:
    'weight × (maxSpeed × unit(tangent + 2 × inwards × (r − radius) / radius) − v) + mass × (tangential speed)² / r inwards',
  keywords: ['swirl', 'orbit', 'circle', 'tornado', 'whirlpool', 'mill'],
  inputs: {
    centre: input.vector([0, 15, 0], { unit: 'm', isPlace: true }),
    axis: input.vector([0, 1, 0]),
    radius: metresInput(12, 60, 'Of the ring that agents are drawn to.'),
    weight: weightInput(1.5),
  },
  outputs: { force: 'vec3' },
  build({ centre, axis, radius, weight }, context) {
    if (centre.varies === 0) context.show({ kind: 'target', position: centre });
    const pole = axis.unit();
    const offset = self.position.sub(centre).mul(self.freedom);
    const out = offset.sub(pole.mul(offset.dot(pole)));
    const [outwards, ring] = [out.unit(), radius.max(0.1)];
    const tangent = pole.cross(outwards);
    const desired = tangent
      .sub(outwards.mul(out.length().sub(ring).div(ring).mul(2)))
      .unit()
      .mul(self.maxSpeed);
    // Without the pull that going round takes, the ring would be wider the faster they go.
    const round = self.velocity.dot(tangent);
    const inwards = round.mul(round).div(out.length().max(ring)).mul(self.mass).mul(weight.saturate());
    return { force: desired.sub(self.velocity).mul(weight).sub(outwards.mul(inwards)) };
  },
});
