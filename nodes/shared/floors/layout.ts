// A floor as kernels read it. The first three tables are cell tables (see `cell-lists.ts`) with no list of every entry.
//
// table    The surface's triangles near each cell: [ax, az, bx, bz], [cx, cz, lowest, highest], [triangle, is home, step].
//          The heights are those of the floor under that triangle, near that cell. Every cell lists one of the home island.
//          The third lane of a cell's row is 1 near floors that lie over each other.
//          The header's third row is [stride, headroom, slack in height, the lowest height of the home island].
// heights  The level's own triangles that feet may stand on: [ax, az, bx, bz], [cx, cz], [ay, by, cy].
// edges    The edges of the floor near each cell, with the floor on their left: [ax, az, bx, bz], [lowest, highest]. The
//          header's third row is [the reach of the lists, 0, headroom].
// spots    Points spread evenly over the home island, and in the fourth lane the distance between them.

export const TRIANGLE_ROWS = 3;
export const EDGE_ROWS = 2;
export const MOST_LISTED = 2 ** 14;

/** In choosing the floor nearest a point: what a metre aside counts as, and a metre of a drop beyond a walker's height. */
export const ASIDE = 2;
export const FALLING = 0.05;
/** In heights of a walker: what it adds that a floor far above or below is not of the home island. */
export const STRAYING = 4;

// A planner's table has an entry for each agent (see `census-table.ts`): [id, course], the goal that it was planned for,
// the agent's own spot, the gap to leave at each bend (negative where that is passed on its right, and 0 for no bend), and
// then a row for each bend and for the point that follows the last.

export const BENDS_AHEAD = 3;
export const ROUTE_ROWS = 5 + BENDS_AHEAD;
export const COURSE = { bent: 0, straight: 1, stranded: 2 } as const;
