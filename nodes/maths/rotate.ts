import { defineNode, input, radians } from '../../src/sdk';

export default defineNode({
  type: 'rotate',
  title: 'Rotate',
  help: 'Turns a vector about an axis: anticlockwise, seen from the tip of the axis.',
  formula: 'v cos θ + (k × v) sin θ + k (k · v)(1 − cos θ), for the unit axis k',
  keywords: ['turn', 'spin', 'yaw', 'angle'],
  inputs: {
    vector: input.vector([1, 0, 0]),
    angle: input.float(90, { unit: '°', range: [-180, 180] }),
    axis: input.vector([0, 1, 0]),
  },
  outputs: { result: 'vec3' },
  build({ vector, angle, axis }) {
    const pole = axis.unit();
    const turn = radians(angle);
    const along = pole.mul(pole.dot(vector));
    return { result: along.add(vector.sub(along).mul(turn.cos())).add(pole.cross(vector).mul(turn.sin())) };
  },
});
