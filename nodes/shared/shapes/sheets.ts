import type { Frame } from '../../../src/geometry/places/sheet';
import { input, radians, type BuiltInputs, type Deferred } from '../../../src/sdk';

/** Where a text or a picture stands. */
export const SHEET_INPUTS = {
  centre: input.vector([0, 15, 0], { unit: 'm', rate: 'constant', isPlace: true }),
  width: input.amount(44, 'm', [1, 100], {
    rate: 'constant',
    help: 'It keeps its proportions, and is as large as fits into width and height.',
  }),
  height: input.amount(22, 'm', [1, 100], { rate: 'constant' }),
  depth: input.amount(0, 'm', [0, 10], { rate: 'constant', help: 'How thick it is.' }),
  turn: input.float(0, {
    unit: '°',
    range: [-180, 180],
    rate: 'constant',
    help: 'Anticlockwise, seen from above. At 0 it is read from +z.',
  }),
  stance: input.choice(['automatic', 'upright', 'lying'], {
    help: 'Automatic is upright for fliers, and lying for walkers and in 2D.',
  }),
};

export interface SheetInput {
  readonly frame: Frame;
  readonly stance: BuiltInputs<typeof SHEET_INPUTS>['stance'];
  readonly seed: number;
}

export function frameOf({ centre, width, height, depth, turn }: BuiltInputs<typeof SHEET_INPUTS>): Deferred<Frame> {
  return { centre, width, height, depth, yaw: radians(turn) };
}
