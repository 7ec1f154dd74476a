import { defineNode, float, input, self, vec3, type Float } from '../../src/sdk';
import { metresInput } from '../shared/steering/inputs';
import { quotient } from '../shared/maths/whole-numbers';

export default defineNode({
  type: 'formation',
  title: 'Formation',
  help: "Gives each agent its own place in a pattern, by its id, for Offset Pursuit. The leader's place is left free.",
  formula: 'offset = spacing × the place of this id in the shape',
  keywords: ['wedge', 'vee', 'line', 'column', 'grid', 'ring', 'slots', 'squad'],
  inputs: {
    shape: input.choice(['wedge', 'line', 'column', 'grid', 'ring']),
    spacing: metresInput(3, 10),
    across: input.count(6, [1, 24], { min: 1, help: 'How many stand in a row of the grid, or in each ring.' }),
  },
  outputs: { offset: 'vec3' },
  build({ shape, spacing, across }) {
    const rowsOf = (width: Float): [row: Float, place: Float] => {
      const row = quotient(self.id, width);
      return [row.add(1), self.id.sub(row.mul(width))];
    };
    const width = across.floor().max(1);
    const [pair, side] = rowsOf(float(2));
    const [row, place] = rowsOf(width);
    const abreast = side.mul(-2).add(1).mul(pair);
    const angle = place.div(width).mul(2 * Math.PI);
    const patterns = {
      wedge: vec3(pair.neg(), 0, abreast),
      line: vec3(0, 0, abreast),
      column: vec3(self.id.add(1).neg(), 0, 0),
      grid: vec3(row.neg(), 0, place.sub(width.sub(1).mul(0.5))),
      ring: vec3(angle.cos(), 0, angle.sin()).mul(
        width
          .div(2 * Math.PI)
          .max(1)
          .add(row.sub(1)),
      ),
    };
    return { offset: patterns[shape].mul(spacing) };
  },
});
