import { Overlay, type BuildContext, type Job } from '../../../src/sdk';
import type { ShapeSource } from './code';
import { roostsOn } from './roosts';

/** For the editor, which shows the points of a selected shape. */
export const SHAPES = new Overlay<{ readonly shape: ShapeSource; readonly isRoost: boolean }>('shape');

export function shown(shape: Job<ShapeSource>, context: BuildContext): Job<ShapeSource> {
  const data = { shape, isRoost: false };
  if (context.isInGame) return shape;
  context.afterwards(() => (data.isRoost = context.speciesAmong().some((species) => roostsOn(species, shape))));
  context.show(SHAPES.of(data));
  return shape;
}
