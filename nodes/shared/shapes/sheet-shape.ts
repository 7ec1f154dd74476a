import { framed, type Sheet } from '../../../src/geometry/places/sheet';
import type { ShapeSource } from './code';
import type { SheetInput } from './sheets';

const UPRIGHT = 'A shape stands upright, so to agents on the ground it is only a line. Set its stance to lying.';

export function sheetShape(sheet: Sheet, { frame, stance, seed }: SheetInput): ShapeSource {
  return {
    seed,
    samplerFor: (isFlat) => framed(sheet, frame, stance === 'automatic' ? isFlat : stance === 'lying'),
    onGround: stance === 'upright' ? UPRIGHT : undefined,
  };
}
