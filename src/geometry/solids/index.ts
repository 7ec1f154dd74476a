import { Box } from './box';
import { Cylinder } from './column';
import type { Pose, Shape } from './shape';
import { Sphere } from './sphere';

export type { Shape };

export const SHAPES = { sphere: Sphere, column: Cylinder, box: Box };

export type SolidSpec = Pose & { readonly shape: keyof typeof SHAPES };

/** A scene's `Solid`, ready to be measured. With `isFlat`, it is measured on the map. */
export function shapeOf(solid: SolidSpec, isFlat = false): Shape {
  return new SHAPES[solid.shape](solid, isFlat);
}
