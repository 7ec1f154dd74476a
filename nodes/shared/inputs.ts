import { input, type Float, type InputSpec } from '../../src/sdk';

export const NEIGHBOURS_INPUT = input.optional('neighbours', { help: 'Unwired, those of its own species within 4 m.' });

export function weightInput(value: number, most = 10): InputSpec<Float> {
  return input.float(value, { range: [0, most], help: 'How strongly this rule counts.' });
}
