import { defineNode, float, input, self, vec3, type Float } from '../../src/sdk';
import { FIELD_INPUT } from '../shared/fields/deposits';

export default defineNode({
  type: 'read-field',
  title: 'Read Field',
  help: 'A field at a place, as it was after the step before, and the way that it rises there. Wire gradient into Head For to climb it.',
  formula: 'gradient = (∂ value / ∂x, 0, ∂ value / ∂z);  laplacian = ∂² value / ∂x² + ∂² value / ∂z²',
  keywords: ['sample', 'sense', 'smell', 'gradient', 'slope', 'chemotaxis', 'uphill', 'patch'],
  inputs: {
    field: FIELD_INPUT,
    position: input.optional('vec3', { unit: 'm', help: "Unwired, the agent's own." }),
    reading: input.choice(['smooth', 'cell'], {
      help: 'Blended between the middles of cells, or of the one cell that the place lies in, which is faster.',
    }),
  },
  outputs: { value: 'float', gradient: 'vec3', laplacian: 'float' },
  build({ field, position, reading }) {
    if (!field) return { value: float(0), gradient: vec3(0), laplacian: float(0) };
    const { x: perX, z: perZ } = field.cellsPerMetre;
    const cell = field.cellAt(position);
    const place = position ?? self.position;
    const beside = (across: number, down: number): Float => {
      if (reading === 'cell') return field.valueIn(cell, across, down);
      return field.blendAt(place, across, down);
    };
    const value = beside(0, 0);
    const west = beside(-1, 0);
    const east = beside(1, 0);
    const north = beside(0, -1);
    const south = beside(0, 1);
    const curve = (before: Float, after: Float, perMetre: Float): Float =>
      before.sub(value).add(after.sub(value)).mul(perMetre.mul(perMetre));
    return {
      value,
      gradient: vec3(east.sub(west).mul(perX.mul(0.5)), 0, south.sub(north).mul(perZ.mul(0.5))),
      laplacian: curve(west, east, perX).add(curve(north, south, perZ)),
    };
  },
});
