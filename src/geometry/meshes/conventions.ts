import { directionBetween } from '../vectors';

// What kernels need to know of the code beside this, which is fetched only for a graph that has a mesh.

/** What is solid: the closed parts that face outwards, every part with its holes covered, or only the surface. */
export const INSIDES = ['auto', 'solid', 'hollow'] as const;
/** Nearly straight up, and along no edge that a modeller would draw. */
export const SKYWARD = directionBetween([0, 0, 0], [0.0831731, 1, 0.0517219]);
export const LEAF_TRIANGLES = 4;
/** Of a distance grid: the lowest corner and the cells in a metre; then the cells along each axis, and whether anything is solid. */
export const GRID_HEADER_ROWS = 2;
/** A cell's sure distance is a whole number of these parts of a cell. */
export const CELL_PARTS = 32;
