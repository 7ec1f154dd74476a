import { node, graph, wire } from './graphs';
import { boxTriangles, meshFile, quad, type Corner, type Triangle } from './meshes';

/** Solid stairs that rise along x from `low` to `high`, or fall if `from` is beyond `to`. */
export function stairs(from: number, to: number, [z0, z1]: [number, number], low: number, high: number): Triangle[] {
  const count = Math.round((high - low) / 0.17);
  return Array.from({ length: count }, (_, step) => {
    const [a, b] = [step, step + 1].map((edge) => from + ((to - from) * edge) / count) as [number, number];
    return boxTriangles([Math.min(a, b), low, z0], [Math.max(a, b), low + ((high - low) * (step + 1)) / count, z1]);
  }).flat();
}

/** A deck at 3 m from x = -5 to 5, with stairs up from x = -11 and a bare ramp down to x = 14. */
export const BRIDGE: Triangle[] = [
  ...stairs(-11, -5, [-1.5, 1.5], 0, 3),
  ...boxTriangles([-5, 2.7, -1.5], [5, 3, 1.5]),
  ...quad([5, 3, -1.5], [5, 3, 1.5], [14, 0, 1.5], [14, 0, -1.5]),
];

/** A slab at 3 m over all of -8 to 8, with stairs outside it that rise from x = -14. */
export const TWO_FLOORS: Triangle[] = [...boxTriangles([-8, 2.8, -8], [8, 3, 8]), ...stairs(-14, -8, [5, 8], 0, 3)];

/** Floating treads that go twice round a post and end at 6 m, on a landing along x. */
export const SPIRAL: Triangle[] = [
  ...Array.from({ length: 36 }, (_, step) => {
    const at = (radius: number, edge: number, y: number): Corner => {
      const angle = ((step + edge) / 18) * 2 * Math.PI;
      return [Math.cos(angle) * radius, y, Math.sin(angle) * radius];
    };
    const y = (step + 1) / 6;
    return [
      ...quad(at(0.2, 0, y), at(0.2, 1, y), at(2, 1, y), at(2, 0, y)),
      ...quad(at(0.2, 0, y - 1 / 6), at(0.2, 0, y), at(2, 0, y), at(2, 0, y - 1 / 6)),
    ];
  }).flat(),
  ...boxTriangles([-0.2, 0, -0.2], [0.2, 8, 0.2]),
  ...boxTriangles([0.2, 5.9, 0], [8, 6, 1.5]),
];

/** A wall across the world at x = 0, with a door of this width. */
export function wallWithDoor(width: number): Triangle[] {
  return [
    ...boxTriangles([-0.05, 0, -20], [0.05, 3, -width / 2]),
    ...boxTriangles([-0.05, 0, width / 2], [0.05, 3, 20]),
  ];
}

/** The heights of all the triangles above and below a point of the map. */
export function heightsAt(triangles: readonly Triangle[], x: number, z: number): number[] {
  return triangles.flatMap(([a, b, c]) => {
    const area = (b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2]);
    const u = ((x - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (z - a[2])) / area;
    const v = ((b[0] - a[0]) * (z - a[2]) - (x - a[0]) * (b[2] - a[2])) / area;
    return Math.min(u, v, 1 - u - v) > -1e-3 ? [a[1] + u * (b[1] - a[1]) + v * (c[1] - a[1])] : [];
  });
}

export const PEOPLE = { body: 'walker', movement: 'walk', size: 1.75, minSpeed: 0, maxSpeed: 2 };
export const LEVEL_WORLD = { world: { size: [32, 12, 24], edges: 'bounce' }, timeStep: 0.05 };

/** People whom a Level Planner leads through a mesh, as a crowd unless `people` gives another steering. */
export function levelGraph(
  triangles: readonly Triangle[],
  { from, to, planner = {}, people = {}, nodes = {}, ...rest },
) {
  return graph(
    {
      level: node('mesh', { file: meshFile(triangles) }),
      start: node('spawn-box', { centre: from, size: [3, 0, 3] }),
      goal: node('goal', { position: to }),
      planner: node('level-planner', { goals: wire('goal'), obstacles: wire('level'), ...planner }),
      crowd: node('least-effort', { goal: wire('planner.waypoint') }),
      people: node('species', { ...PEOPLE, count: 8, spawn: wire('start'), steering: wire('crowd'), ...people }),
      ...nodes,
    },
    { ...LEVEL_WORLD, ...rest },
  );
}

export function placesIn(simulation, species = 0): number[][] {
  const { positions } = simulation.agents(species);
  return Array.from({ length: positions.length / 3 }, (_, agent) => [...positions.subarray(agent * 3, agent * 3 + 3)]);
}

export function arrivalsIn(simulation): number[] {
  const table = simulation.table(0);
  const column = table.schema.columns.find(({ role, name }) => role === 'event' && name === 'arrived');
  return Array.from(table.livingRowsById(), (row) => table.get(row, column));
}
