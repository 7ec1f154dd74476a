import { agentsOf } from './graphs';

/** How often an event has happened, to one species or to all. */
export const countOf = (simulation, name, species) =>
  simulation
    .events()
    .filter((event) => event.name === name && (species === undefined || event.species === species))
    .reduce((sum, { count }) => sum + count, 0);

/** Steps for some seconds, and gives every move of every agent as `[from, to]`. */
export function travel(simulation, seconds, name = 'flock') {
  const moves = [];
  let before = agentsOf(simulation, name);
  for (let step = 0; step < Math.round(seconds / simulation.settings.timeStep); step++) {
    simulation.step();
    const now = agentsOf(simulation, name);
    now.forEach(({ p }, index) => moves.push([before[index].p, p]));
    before = now;
  }
  return moves;
}

const turn = (ax, az, bx, bz, cx, cz) => (bx - ax) * (cz - az) - (bz - az) * (cx - ax) > 0;

/** Whether a move crosses a line of `[x, z]` points on the map. */
export function crossesLine([ax, , az], [bx, , bz], points) {
  for (let index = 1; index < points.length; index++) {
    const [cx, cz] = points[index - 1];
    const [dx, dz] = points[index];
    const straddles = turn(cx, cz, dx, dz, ax, az) !== turn(cx, cz, dx, dz, bx, bz);
    if (straddles && turn(ax, az, bx, bz, cx, cz) !== turn(ax, az, bx, bz, dx, dz)) return true;
  }
  return false;
}
