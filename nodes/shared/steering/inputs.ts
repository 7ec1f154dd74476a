import { input, type Float, type InputSpec, type Mover } from '../../../src/sdk';

export const NEIGHBOURS_INPUT = input.optional('neighbours', { help: 'Unwired, those of its own species within 4 m.' });

/** Most weights turn a difference of velocities into a force, and so are rates. */
export function weightInput(value: number, most = 10, scalesAs = '/s'): InputSpec<Float> {
  return input.float(value, { range: [0, most], scalesAs, rate: 'agent', help: 'How strongly this rule counts.' });
}

export function metresInput(value: number, most: number, help?: string): InputSpec<Float> {
  return input.amount(value, 'm', [0, most], { help });
}

export function moverInput(): InputSpec<Mover | undefined> {
  return input.optional('mover', { help: 'From Nearest, Target or Player. Unwired, the player.' });
}
