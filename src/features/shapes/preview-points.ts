import { placesOf } from '../../../nodes/shared/shapes/points';
import { SHAPES } from '../../../nodes/shared/shapes/shown';
import type { Simulation } from '../../simulation/simulation';
import { finish } from '../../simulation/work';

/** Enough to read a word by, and few enough to make while a slider is dragged. */
const POINTS = 600;

/** The x, y and z of some points of each shape that these nodes make, or that is made inside them. */
export function previewPoints(simulation: Simulation, paths: readonly (readonly string[])[]): Float32Array[] {
  const { scenery, world } = simulation.scene();
  const { species } = simulation;
  const isFlat = world.dimensions === 2 || (species.length > 0 && species.every(({ look }) => look.grounded));
  const own = scenery.filter((item) => paths.some((path) => path.every((id, depth) => item.path[depth] === id)));
  return SHAPES.in(own).map(({ shape, isRoost }) => {
    const { positions, count } = finish(placesOf(shape, POINTS, isFlat, isRoost));
    return positions.slice(0, count * 3);
  });
}
