import { input, saltOf, type BuildContext, type Float, type InputSpec, type Int } from '../../../src/sdk';

export function falloffInput(metres: number): InputSpec<Float> {
  return input.amount(metres, 'm', [0, 50], { rate: 'sample', help: 'The width of the fade outside it.' });
}

export const CURVED_INPUT = input.bool(false, {
  rate: 'constant',
  starter: true,
  help: 'Joins the points with a smooth curve.',
});

export const VARIATION_INPUT = input.float(1, {
  integer: true,
  range: [1, 20],
  rate: 'constant',
  help: 'Each number gives another shape.',
});

/** The seed of a feature's noise. */
export function seedOf(variation: Float, { key }: BuildContext): Int {
  return saltOf(key).hash(variation.toInt());
}

export const CENTRE_INPUT = input.vector([0, 0, 0], {
  unit: 'm',
  rate: 'constant',
  isPlace: true,
  help: 'Its height does not count.',
});

export function shareInput(value: number, help: string): InputSpec<Float> {
  return input.fraction(value, { rate: 'constant', help });
}
